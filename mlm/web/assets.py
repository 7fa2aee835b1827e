"""The page's styles and scripts, and the vocabulary that its collator draws from."""

import functools
import hashlib
import json
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from mlm.errors import LabError
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_MASKED
from mlm.web import boundary

STATIC = Path(__file__).parent / "static"


@functools.cache
def prefix() -> str:
    """The address changes with the content, so a browser never mixes two releases."""
    content = b"".join(path.read_bytes() for path in sorted(STATIC.rglob("*")) if path.is_file())
    return f"lab/{hashlib.sha256(content + DEFAULT_MASKED.encode()).hexdigest()[:10]}"


def routes() -> list[BaseRoute]:
    return [
        Route(f"/{prefix()}/vocabulary.json", _vocabulary),
        Mount(f"/{prefix()}", StaticFiles(directory=STATIC)),
    ]


def head() -> str:
    styles = [f'<link rel="stylesheet" href="{prefix()}/{path.name}">' for path in sorted(STATIC.glob("*.css"))]
    scripts = [f'<link rel="modulepreload" href="{prefix()}/{path.name}">' for path in sorted(STATIC.glob("*.js"))]
    return "".join(styles + scripts)


def start_script() -> str:
    return f'import(new URL("{prefix()}/main.js", document.baseURI)).then((lab) => lab.start(element));'


async def _vocabulary(_: Request) -> Response:
    try:
        return Response(await boundary.Request(_vocabulary_json).answer, media_type="application/json")
    except LabError as error:
        return JSONResponse({"error": str(error)}, 503)


@functools.cache
def _vocabulary_json() -> str:
    tokenizer = get_model(DEFAULT_MASKED, "masked").tokenizer
    return json.dumps([tokenizer.token(id_) for id_ in tokenizer.ordinary_ids], separators=(",", ":"))
