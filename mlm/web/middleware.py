"""The door: it turns away the excess, completes short calls, and notes who is listening for an answer."""

import inspect
import json
import re
from contextlib import suppress
from typing import Any

import gradio as gr
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mlm.errors import BusyError
from mlm.experiments import EXPERIMENTS
from mlm.web import boundary
from mlm.web.listeners import LISTENERS

_CALL = re.compile(r"/gradio_api/(?:queue/join|(?P<route>call/v2|call|run|api)/(?P<name>\w+))/?$")
_STREAM = re.compile(r"/gradio_api/(?:queue/data|call(?:/v2)?/\w+/(?P<event>\w+))$")


class Admission:
    def __init__(self, app: ASGIApp, demo: gr.Blocks) -> None:
        self._app, self._demo = app, demo

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method = scope.get("method")
        if method == "POST" and (call := _CALL.search(scope["path"])):
            await self._admit(call["route"], call["name"], scope, receive, send)
        elif method == "GET" and (stream := _STREAM.search(scope["path"])):
            with LISTENERS.listening(stream["event"] or Request(scope).query_params.get("session_hash", "")):
                await self._app(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _admit(self, route: str | None, name: str | None, scope: Scope, receive: Receive, send: Send) -> None:
        content = await Request(scope, receive).body()
        body = _fields(content)
        index = body.get("fn_index")
        name = name or (self._demo.fns[index].api_name if isinstance(index, int) and index in self._demo.fns else None)
        if name in EXPERIMENTS:
            # Inside Gradio, even a refusal takes longer than the lab can spare. The page hears "busy" in its stream.
            if not boundary.expect_one_more():
                await JSONResponse({"error": str(BusyError())}, 503, {"Retry-After": "5"})(scope, receive, send)
                return
            if route != "call/v2" and isinstance(body.get("data"), list):
                body["data"] = _with_defaults(name, body["data"])
                if route:  # so that the answer's listener is known by the event's id
                    body.pop("session_hash", None)
                content = json.dumps(body).encode()
        unread = [{"type": "http.request", "body": content}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, replay, send)


def _fields(content: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(content), dict):
            return body
    return {}


def _with_defaults(name: str, arguments: list[object]) -> list[object]:
    """Gradio would refuse a short list of arguments, and log it, visitor's text and all."""
    parameters = inspect.signature(EXPERIMENTS[name].function).parameters.values()
    defaults = [None if each.default is each.empty else each.default for each in parameters]
    return [*arguments, *defaults[len(arguments) :]][: len(defaults)]
