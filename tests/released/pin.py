"""At a release, `python -m tests.released.pin FOLDER` writes its `surface.json`. FOLDER needs a `record.json`."""

import csv
import json
import sys
import tempfile
import textwrap
from dataclasses import asdict
from pathlib import Path

import app
import mlm
import mlm.web
from mlm.experiments import EXPERIMENTS
from mlm.inference.table import MODELS
from tests.released.surface import fields, flags, layout_of, parameters, printed
from tests.test_interfaces import CALLS


def function(name):
    command, positional, options = CALLS[name]
    arguments, call = positional | options, getattr(mlm, name)
    found = sorted(fields(asdict(call(**arguments))))
    return {"command": command, "parameters": parameters(call), "arguments": arguments, "fields": found}


def link(tab):
    rules = {
        name: {kind: rule[kind] for kind in ("options", "range", "flag") if kind in rule}
        for name, rule in tab["rules"].items()
    }
    return {"parameters": rules, "folds": tab["folds"], "figures": list(tab["figures"])}


def training():
    with tempfile.TemporaryDirectory() as folder:
        printed("train", "--steps", 2, "--out", Path(folder, "model"))
        return json.loads(Path(folder, "model/training.json").read_text(encoding="utf-8"))


def surface(release):
    sheet, record = release / "examples/worksheets/lab-sentences.csv", release / "record.json"
    commands = [*(each.command for each in EXPERIMENTS.values()), "worksheet", "records", "train", "serve"]
    masking = {name: getattr(mlm.masking, name) for name in mlm.masking.__all__}
    return {
        "functions": {name: function(name) for name in EXPERIMENTS},
        "masking": {name: parameters(each) for name, each in masking.items() if callable(each)},
        "web": {name: parameters(getattr(mlm.web, name)) for name in mlm.web.__all__},
        "commands": {command: sorted(flags(command)) for command in commands},
        "models": {name: spec.repo for name, spec in MODELS.items()},
        "mask": sorted(fields(json.loads(printed("mask", "The dog barked.", "--json")))),
        "worksheet": sorted(fields(json.loads(printed("worksheet", sheet, "--json")))),
        "worksheet_csv": printed("worksheet", sheet, "--csv").splitlines()[0].split(","),
        "marks": sorted(
            each for each in fields(json.loads(printed("records", record, "--json"))) if ".prints." not in each
        ),
        "marks_csv": next(csv.reader(printed("records", record, "--csv").splitlines())),
        "training": sorted(fields(training())),
        "links": {name: link(tab) for name, tab in layout_of(app.demo).items()},
    }


def as_lines(value, depth):
    """JSON with a line for each thing that is pinned."""
    if not depth or not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    lines = ",\n".join(f"{json.dumps(name)}: {as_lines(each, depth - 1)}" for name, each in value.items())
    return f"{{\n{textwrap.indent(lines, '  ')}\n}}"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "surface.json").write_text(f"{as_lines(surface(folder), 3)}\n", encoding="utf-8")
