"""How the public surface is read. `surface.json` is what these functions gave at release 47b7c9c."""

import contextlib
import inspect
import io
import json
import re
from pathlib import Path

from mlm.cli import main

FOLDER = Path(__file__).parent


def released():
    return json.loads((FOLDER / "surface.json").read_text(encoding="utf-8"))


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
