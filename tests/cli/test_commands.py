import json
import subprocess
import sys

import pytest

from mlm.cli import main
from tests import plain
from tests.serving import PATIENCE, ROOT

DOG = "The [MASK] wagged its tail and barked."


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [(["fill", DOG, "--guess", "cat"], "0.6138"), (["left", DOG], "[CLS] the [MASK] . [SEP]"), (["compare", DOG], "↵")],
)
def test_a_command_prints_a_readable_table(capsys, arguments, printed):
    assert main(arguments) == 0
    assert printed in capsys.readouterr().out


def test_mask_takes_a_recipe(capsys):
    assert main(["mask", "It wagged.", "--rate", "100%", "--mask", "1", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["inputs"] == ["[CLS]", *["[MASK]"] * 4, "[SEP]"]
    assert result["labels"] == [-100, *plain.tokenizer()("It wagged.").input_ids[1:-1], -100]
    assert main(["mask", "It wagged.", "--rate", "0"]) == 0
    assert "not predicted" in capsys.readouterr().out


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["fill", "no blank"],
        ["fill", DOG, "--top-k", "five"],
        ["fill", DOG, "--model", "bert\nbase"],
        ["fill", DOG, "--model", "./no/such/folder"],
        ["mask", "text", "--mask", "50%", "--keep", "10%"],
        ["mask", "text", "--seed", "-1"],
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, arguments):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert (printed.out, len(printed.err.splitlines())) == ("", 1)


@pytest.mark.slow
def test_the_library_and_commands_load_only_what_they_need():
    script = (
        "import sys, mlm, mlm.cli; assert not {'torch', 'gradio'} & set(sys.modules);"
        "mlm.cli.main(['fill', 'A _.']); assert 'gradio' not in sys.modules"
    )
    finished = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )
    assert (finished.returncode, finished.stderr) == (0, "")


def test_serve_launches_app_py_and_share_passes_through(monkeypatch):
    from mlm.web.lab import Lab

    launches = []
    monkeypatch.setattr(Lab, "launch", lambda lab, **options: launches.append((lab.title, options["share"])))
    assert (main(["serve", "--share"]), main(["serve"])) == (0, 0)
    assert launches == [("Masked LM Lab", True), ("Masked LM Lab", None)]
