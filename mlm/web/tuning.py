"""Work that Gradio does for every request and that the lab does not need. See docs/performance.md."""

import asyncio
import os
from weakref import WeakValueDictionary

import gradio as gr
from cachetools import LRUCache
from gradio.state_holder import SessionState, StateHolder
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mlm.web import assets
from mlm.web.gate import Gate

_CACHE_BYTES = 16_000_000


def tune_running(demo: gr.Blocks) -> None:
    demo.app.state_holder = SharedState(demo)
    # Each time that the queue wakes to look for work, it takes a core from the model.
    demo._queue.sleep_when_free = max(demo._queue.sleep_when_free, 0.01)
    demo._queue.progress_update_sleep_when_free = 1  # the lab sends no `gr.Progress`
    if (stack := demo.app.middleware_stack) is not None:
        demo.app.middleware_stack = StaticCache(Gate(stack, demo))  # outside Gradio's compression


def skip_usage_statistics() -> None:
    """Call before building. Gradio would rebuild a pandas summary of past requests after each new one."""
    os.environ.setdefault("GRADIO_ANALYTICS_MAX_EVENTS", "1")
    os.environ.setdefault("GRADIO_ANALYTICS_CACHE_FREQUENCY", str(2**62))


class SharedState(StateHolder):
    """Gradio copies every component for each call. No endpoint here changes one, so one copy serves all."""

    def __init__(self, demo: gr.Blocks) -> None:
        super().__init__()
        self.set_blocks(demo)
        self._state = SessionState(demo)

    def __getitem__(self, session_id: str) -> SessionState:
        return self._state


class StaticCache:
    """Keeps each static file as it was first sent. Gradio would read and compress it for every visitor."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._folders = ("/assets/", "/static/fonts/", "/static/js/", f"/{assets.prefix()}/")
        self._sent: LRUCache[object, list[Message]] = LRUCache(_CACHE_BYTES, _weight)
        self._turns: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        is_plain_get = scope.get("method") == "GET" and not {b"range", b"if-none-match"} & headers.keys()
        if not (is_plain_get and scope["path"].startswith(self._folders)):
            await self._app(scope, receive, send)
            return
        key = scope["path"], *(headers.get(name) for name in (b"accept-encoding", b"origin", b"host"))
        async with self._turns.setdefault(key, asyncio.Lock()):  # a class arrives together; one of them fetches
            if (messages := self._sent.get(key)) is None:
                messages = await self._fetch(scope, receive)
                if messages and messages[0]["status"] == 200 and _weight(messages) < _CACHE_BYTES:
                    self._sent[key] = messages
        for message in messages:
            await send(message)

    async def _fetch(self, scope: Scope, receive: Receive) -> list[Message]:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, keep)
        return messages


def _weight(messages: list[Message]) -> int:
    return sum(2_000 + len(message.get("body", b"")) for message in messages)
