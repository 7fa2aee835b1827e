"""How the public surface is read. Each folder here is a release, and its `surface.json` is what `pin.py` wrote then."""

import contextlib
import inspect
import io
import json
import re
from pathlib import Path

from mlm.cli import main

RELEASES = FIRST, SECOND = [Path(__file__).with_name(commit) for commit in ("47b7c9c", "d3e8ad0")]


def released(release, name="surface"):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def each_pinned(part):
    """(release, name) for everything that a release lists under `part`."""
    return [(release, name) for release in RELEASES for name in released(release)[part]]


def short_name(value):
    """For a test's id."""
    return getattr(value, "name", None)


def parameters(function):
    """Each parameter's name and kind, and its default if it has one."""
    return [
        [name, each.kind.name, *([] if each.default is each.empty else [repr(each.default)])]
        for name, each in inspect.signature(function).parameters.items()
    ]


def fields(value, path=""):
    """Every path into some JSON, with the kind of value at its end."""
    if isinstance(value, dict):
        return {found for name, each in value.items() for found in fields(each, f"{path}.{name}")}
    if isinstance(value, list | tuple):
        return {found for each in value for found in fields(each, f"{path}[]")}
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return {path} if value is None else {path, f"{path}: {kind}"}


def printed(*arguments):
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.suppress(SystemExit):
        assert main([*map(str, arguments)]) == 0
    return output.getvalue()


def flags(command):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", printed(command, "--help").partition("\n\n")[0]))


def layout_of(demo):
    """What the page's script is told of each tab: its settings and their rules, its folds and its figures."""
    [layout] = [each.props["layout"] for each in demo.blocks.values() if "layout" in getattr(each, "props", {})]
    return json.loads(layout)["tabs"]
