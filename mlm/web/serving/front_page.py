"""Adds to the HTML of `/` what has to be there before any script runs. Gradio's `head` is put in by a script."""

import asyncio
import gzip
import re
from collections.abc import Callable
from functools import partial
from urllib.parse import urljoin

import brotli
import gradio as gr
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mlm.web.markup import render
from mlm.web.serving import static_files
from mlm.web.serving.first_view import FirstView
from mlm.web.serving.link_preview import Preview
from mlm.web.serving.routing import path_within_app
from mlm.web.tab import Tab

# Browsers offer Brotli only on a secure address.
_PACKERS: dict[str, Callable[[bytes], bytes]] = {
    "br": partial(brotli.compress, quality=6),
    "gzip": partial(gzip.compress, compresslevel=6),
}
_GRADIOS_PREVIEW = re.compile(rb'<meta\s+(?:property|name)="(?:og|twitter):[^>]*>\s*')


class FrontPage:
    def __init__(self, app: ASGIApp, demo: gr.Blocks, tabs: list[Tab]) -> None:
        self._app, self._demo, self._tabs = app, demo, tabs

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or path_within_app(scope) != "/":
            await self._app(scope, receive, send)
            return
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, keep)
        page = self._edited(b"".join(each.get("body", b"") for each in messages), scope)
        headers = MutableHeaders(scope=messages[0])
        headers.add_vary_header("Accept-Encoding")
        # Gradio compresses its files, but not this page, which describes every tab.
        offered = Headers(scope=scope).get("accept-encoding", "")
        if "content-encoding" not in headers and (name := next((each for each in _PACKERS if each in offered), None)):
            page, headers["content-encoding"] = await asyncio.to_thread(_PACKERS[name], page), name
        headers["content-length"] = str(len(page))
        await send(messages[0])
        await send({"type": "http.response.body", "body": page})

    def _preview(self, scope: Scope) -> bytes:
        # A preview's image needs a whole address, and behind a Space's proxy the request does not say what that is.
        asked_at = urljoin(str(Request(scope).url), f"{scope.get('root_path', '').rstrip('/')}/")
        preview = Preview(
            str(self._demo.title), self._demo.head or "", urljoin(asked_at, static_files.direct_address())
        )
        return render("markup/front.html", "preview", preview.title, preview.tags).encode()

    def _edited(self, page: bytes, scope: Scope) -> bytes:
        before, app, after = page.rpartition(b"<gradio-app")
        if not app or b'"auth_required":true' in before:  # a sign-in form runs none of the lab's scripts
            return page
        query = scope["query_string"].decode("latin-1")
        opening = FirstView(self._tabs, query)
        top, *rest = _GRADIOS_PREVIEW.split(before)
        early = render("markup/front.html", "early", static_files.needed_by(opening.tab_id), opening)
        before = b"".join([top, self._preview(scope), *rest]).replace(b"</head>", f"{early}</head>".encode(), 1)
        return before + render("markup/unstarted.html", "page", query).encode() + app + after
