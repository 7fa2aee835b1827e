"""The lab's own routes, wherever an owner has put the app."""

from collections.abc import Sequence

from starlette.routing import BaseRoute, Match
from starlette.types import ASGIApp, Receive, Scope, Send


def path_within_app(scope: Scope) -> str:
    """Without the `root_path` that it was launched or mounted under, which a proxy may have taken off already."""
    path: str = scope.get("path", "")
    root = scope.get("root_path", "").rstrip("/")
    return path.removeprefix(root) if f"{path}/".startswith(f"{root}/") else path


class OwnRoutes:
    def __init__(self, app: ASGIApp, routes: Sequence[BaseRoute]) -> None:
        self._app, self._routes = app, routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = (route for route in self._routes if route.matches(scope)[0] == Match.FULL)
        await next(found, self._app)(scope, receive, send)
