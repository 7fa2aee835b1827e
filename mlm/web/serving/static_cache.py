"""Keeps each static file compressed. Gradio would read and compress it again for every visitor."""

import asyncio
import gzip
from weakref import WeakValueDictionary

from cachetools import LRUCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mlm.web.serving.routing import path_within_app
from mlm.web.serving.static_files import FOLDER

_CACHE_BYTES = 16_000_000
_FOLDERS = ("/assets/", "/static/fonts/", "/static/js/", f"/{FOLDER}/")


class StaticCache:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._kept: LRUCache[str, tuple[bytes, Headers]] = LRUCache(_CACHE_BYTES, lambda kept: len(kept[0]) + 2_000)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _is_for_a_whole_file(scope):
            await self._app(scope, receive, send)
            return
        path, status = scope["path"], 200
        async with self._turns.setdefault(path, asyncio.Lock()):  # a class arrives together; one of them fetches
            if (kept := self._kept.get(path)) is None:
                status, kept = await self._fetch(scope, receive)
                if status == 200 and len(kept[0]) < _CACHE_BYTES // 4:
                    self._kept[path] = kept
        await Response(kept[0], status, kept[1])(scope, receive, send)

    async def _fetch(self, scope: Scope, receive: Receive) -> tuple[int, tuple[bytes, Headers]]:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, keep)
        body = await asyncio.to_thread(gzip.compress, b"".join(each.get("body", b"") for each in messages), 6)
        headers = MutableHeaders(raw=list(messages[0]["headers"]))
        headers.update({"content-encoding": "gzip", "content-length": str(len(body)), "vary": "Accept-Encoding"})
        return messages[0]["status"], (body, headers)


def _is_for_a_whole_file(scope: Scope) -> bool:
    if scope.get("method") != "GET" or not path_within_app(scope).startswith(_FOLDERS):
        return False
    headers = Headers(scope=scope)
    return "gzip" in headers.get("accept-encoding", "") and "range" not in headers and "if-none-match" not in headers
