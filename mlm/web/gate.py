"""Turn away the excess at the door. Inside Gradio, even a refusal takes longer than the lab can spare."""

import gradio as gr
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from mlm.errors import BusyError
from mlm.web.boundary import MAX_REQUESTS

_JOINING = ("/gradio_api/call/", "/gradio_api/queue/join")
_SWEEP_ABOVE = 4 * MAX_REQUESTS


class Gate:
    def __init__(self, app: ASGIApp, demo: gr.Blocks) -> None:
        self._app = app
        self._queue = demo._queue
        self._entering = 0  # let in, but not yet known to the queue

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not scope["path"].startswith(_JOINING):
            await self._app(scope, receive, send)
        elif self._entering + len(self._queue.event_ids_to_events) >= MAX_REQUESTS:
            await JSONResponse({"error": str(BusyError())}, 503, {"Retry-After": "5"})(scope, receive, send)
        else:
            self._forget_finished_calls()
            self._entering += 1
            try:
                await self._app(scope, receive, send)
            finally:
                self._entering -= 1

    def _forget_finished_calls(self) -> None:
        """Gradio keeps an entry for every call ever made, and searches them all for each quick answer."""
        calls, streams = self._queue.pending_event_ids_session, self._queue.pending_messages_per_session
        if len(calls) > _SWEEP_ABOVE:
            for session in [session for session, events in calls.items() if not events or session not in streams]:
                del calls[session]
                streams.pop(session, None)
