"""A real server in its own process, on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import time

import httpx

from tests.plain import ROOT

_SHORT_TRAINING = {"MLM_TRAIN_STEPS": "20"}
# Gradio makes event loops that it never closes, and Python may complain as it collects them.
_NOISE = re.compile(r"(?s)Exception ignored in: <function BaseEventLoop.__del__.*?Invalid file descriptor: -1")


class Server:
    def __init__(self, log, command=(sys.executable, "app.py"), cwd=ROOT, **environment):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        self.log, self._command, self._cwd = log, command, cwd
        self._environment = os.environ | _SHORT_TRAINING | environment
        self._environment |= {"GRADIO_SERVER_PORT": str(port), "PYTHONUNBUFFERED": "1"}

    def __enter__(self):
        with self.log.open("a") as log:
            self._process = subprocess.Popen(
                self._command, cwd=self._cwd, env=self._environment, stdout=log, stderr=log
            )
        for _ in range(1500):
            if self._process.poll() is not None:
                break
            try:
                httpx.get(f"{self.url}/config").raise_for_status()
                return self
            except httpx.HTTPError:
                time.sleep(0.2)
        self.__exit__()
        raise RuntimeError(self.log.read_text())

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    @property
    def faults(self):
        return re.findall(
            r"(?s)(?:Traceback|A request failed|RULE BROKEN).{0,3000}", _NOISE.sub("", self.log.read_text())
        )

    def call(self, endpoint, body, route="call/v2"):
        """The last event of a call, as (name, data)."""
        address = f"{self.url}/gradio_api/{route}/{endpoint}"
        event = httpx.post(address, content=json.dumps(body), headers={"content-type": "application/json"}, timeout=60)
        lines = httpx.get(f"{address}/{event.json()['event_id']}", timeout=600).text.strip().split("\n")
        return lines[-2].removeprefix("event: "), json.loads(lines[-1].removeprefix("data: "))

    def result(self, endpoint, **arguments):
        name, data = self.call(endpoint, arguments)
        assert name == "complete", data
        return data[0]

    def error(self, endpoint, **arguments):
        name, data = self.call(endpoint, arguments)
        assert name == "error", data
        return data["error"]

    def view(self, view, **settings):
        name, data = self.call("view", {"data": [view, settings]}, route="call")
        assert name == "complete", data
        return data[0]
