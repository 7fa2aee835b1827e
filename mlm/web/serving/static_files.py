"""The page's styles and scripts, and the vocabulary that its collator draws from."""

import functools
import hashlib
import json
import os
import posixpath
import re
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from mlm.errors import LabError
from mlm.experiments.mask import replacements
from mlm.inference.table import DEFAULT_MASKED
from mlm.web.serving import jobs

WEB = Path(__file__).parents[1]
# They are sent as one sheet, in this order. Of two rules that weigh the same, the later one wins.
STYLES = ("base", "classroom", "controls", "figures", "frame", "grids", "results", "saved", "shading", "variants")
_KEEP = {"Cache-Control": "public, max-age=31536000, immutable"}
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)
# This is in no file, since it has to run where the files do not arrive, as in a <gradio-app> on another site.
_LOADER = """
document.getElementById("lab-unstarted")?.remove();
const notice = element.querySelector("[data-unstarted]");
function explain() {
  if (!notice) return;
  const link = notice.querySelector("a"), source = element.closest("gradio-app")?.getAttribute("src");
  if (source) link.href = new URL(link.getAttribute("href"), source.replace(/[/]?$/, "/"));
  else if (window.__gradio_mode__ === "app" && location.search) link.search = location.search;
  notice.hidden = false;
}
setTimeout(explain, 10000);
import(new URL("%s/static/main.js", document.baseURI))
  .then((lab) => lab.%s)
  .then(() => notice?.remove(), (error) => { explain(); console.error(error); });
"""


@functools.cache
def _files() -> dict[str, bytes]:
    paths = sorted([*WEB.rglob("*.js"), *WEB.glob("tabs/*/style.css")])
    shared_styles = b"\n".join((WEB / f"static/styles/{name}.css").read_bytes() for name in STYLES)
    return {path.relative_to(WEB).as_posix(): path.read_bytes() for path in paths} | {"lab.css": shared_styles}


@functools.cache
def prefix() -> str:
    """The address changes with the content, so a browser never mixes two releases."""
    return f"lab/{hashlib.sha256(b''.join(_files().values()) + DEFAULT_MASKED.encode()).hexdigest()[:10]}"


def tab_file(tab: str, name: str) -> str:
    """Where a tab's script or style sheet is among the lab's files. Empty if it has none."""
    return path if (path := f"tabs/{tab}/{name}") in _files() else ""


@functools.cache
def imports() -> dict[str, list[str]]:
    """What each script imports, as it spells that. The page is told too, so that nothing else has to parse a script."""
    scripts = {name: source.decode() for name, source in _files().items() if name.endswith(".js")}
    return {name: found for name, source in scripts.items() if (found := _IMPORT.findall(source))}


def routes() -> list[BaseRoute]:
    return [Route(f"/{prefix()}/vocabulary.json", _vocabulary), Route(f"/{prefix()}/{{name:path}}", _file)]


def head() -> str:
    return f'<link rel="stylesheet" href="{prefix()}/lab.css">'


@functools.cache
def needed_by(tab: str) -> list[str]:
    """The addresses of all that has to arrive before a tab can show its answer."""
    names = list(filter(None, ["static/main.js", tab_file(tab, "script.js")]))
    for name in names:  # it grows as it is read
        for relative in imports().get(name, []):
            if (found := posixpath.normpath(f"{name}/../{relative}")) not in names:
                names.append(found)
    return [f"{prefix()}/{name}" for name in ["lab.css", tab_file(tab, "style.css"), *names] if name]


def script(entry: str, argument: str) -> str:
    return _LOADER % (prefix(), f"{entry}({argument})")


def direct_address() -> str:
    """The lab's address outside any frame, if the host says what that is."""
    host = os.environ.get("SPACE_HOST", "").split(",")[0].strip()
    return f"https://{host}/" if host else "./"


async def _file(request: Request) -> Response:
    if (name := request.path_params["name"]) not in _files():
        return Response(status_code=404)
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(_files()[name], headers=_KEEP, media_type=kind)


async def _vocabulary(_: Request) -> Response:
    try:
        content = await jobs.Job(_vocabulary_json, None).answer
    except LabError as error:
        return JSONResponse({"error": str(error)}, 503)
    return Response(content, headers=_KEEP, media_type="application/json")


@functools.cache
def _vocabulary_json() -> str:
    return json.dumps(replacements(), separators=(",", ":"))
