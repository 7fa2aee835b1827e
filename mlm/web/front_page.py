"""Adds to the HTML of `/` what has to be there before any script runs. Gradio's `head` is put in by a script."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mlm.web.markup import render


class FrontPage:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or scope["path"].removeprefix(scope.get("root_path", "")) not in ("", "/"):
            await self._app(scope, receive, send)
            return
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, keep)
        page = _edited(b"".join(each.get("body", b"") for each in messages), scope["query_string"].decode("latin-1"))
        MutableHeaders(scope=messages[0])["content-length"] = str(len(page))
        await send(messages[0])
        await send({"type": "http.response.body", "body": page})


def _edited(page: bytes, query: str) -> bytes:
    before, app, after = page.rpartition(b"<gradio-app")
    if not app or b'"auth_required":true' in before:  # a sign-in form runs none of the lab's scripts
        return page
    return before + render("markup/unstarted.html", "page", query).encode() + app + after
