"""Whatever is typed, wherever it is typed, ends in a result or in a message that names the cause."""

import inspect
import json
import re
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mlm
from mlm.cli import main
from mlm.web.api import EXPERIMENTS
from mlm.web.tabs import TABS
from tests.test_interfaces import CALLS

MARKUP = "<img src=x onerror=alert(1)>"
KINDS = [
    "",
    "No blank at all",
    "A [ mask ] barked",
    "snake_case_name is ___.",
    "She flew to <mask> _.",
    "[MASK] dogs bark.",
    "café 🦊 我爱 مرحبا _.",
    "“It’s\u00a0a\u200b [MA\u200bSK]”\r\nhe said.",
    "[CLS] a [SEP] _ <|endoftext|> </s>",
    f"{MARKUP} ${{1+1}} {{{{x}}}} `y` $x$ _",
    f"{MARKUP} ${{1+1}} [SEP] café 🦊\r\n\u200b",
    "\u0301",
    "\u0301 _",
    "word " * 700 + "_.",
    "word " * 700,
    "_ " * 21,
    "a" * 20_001,
]
TEXT_NAMES = ("text", "first", "second", "start", "question", "guess", "sheet")
MESSAGE = re.compile(r"\w+ \w+ .*\.$")  # a sentence, and no bare "Error"
any_text = st.text(st.characters(), max_size=8) | st.sampled_from(["_", " ", "[MASK]", "##s", "<mask>", "[UNK]", "."])
VIEWS = [(tab, view) for tab in TABS for view in tab.views if tab.id != "train" and view != "upload"]


def arguments_with(experiment, text):
    """The experiment's usual call, with `text` in each of its text parameters in turn."""
    _, positional, options = CALLS[experiment.__name__]
    for name in inspect.signature(experiment).parameters:
        if name in TEXT_NAMES or name == "guesses":
            yield positional | options | {name: [text] if name == "guesses" else text}


def outcome(experiment, arguments):
    try:
        return json.loads(json.dumps(asdict(experiment(**arguments)), allow_nan=False))
    except mlm.InputError as error:
        assert MESSAGE.search(str(error))
        return str(error)


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda experiment: experiment.__name__)
@settings(max_examples=20)
@given(st.lists(any_text, max_size=4), st.booleans())
def test_arbitrary_unicode_through_each_experiment(experiment, pieces, has_blank):
    text = "".join(pieces[:2]) + " _ " * has_blank + "".join(pieces[2:])
    for arguments in arguments_with(experiment, text):
        assert outcome(experiment, arguments)


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda experiment: experiment.__name__)
def test_each_kind_through_each_endpoint_and_command(server, capsys, experiment):
    command, positional, _ = CALLS[experiment.__name__]
    for text in KINDS:
        arguments = positional | {next(reversed(positional)): text}
        expected = outcome(experiment, arguments)
        status = main([command, *arguments.values()])
        printed = capsys.readouterr()
        if isinstance(expected, str):
            assert (status, printed.err) == (2, f"mlm: {expected}\n")
            assert server.error(experiment.__name__, **arguments) == expected
        else:
            assert (status, "Model: " in printed.out) == (0, True)
            assert server.result(experiment.__name__, **arguments).keys() == expected.keys()


@pytest.mark.parametrize(("tab", "view"), VIEWS, ids=[f"{tab.id}.{view}" for tab, view in VIEWS])
def test_each_kind_through_each_view(tab, view):
    for name in set(TEXT_NAMES) & set(tab.defaults):
        for text in KINDS:
            try:
                *_, shown = tab.drafts(view, {**tab.opening, name: text})
            except mlm.InputError as error:
                assert MESSAGE.search(str(error))
            else:
                assert not re.search(r"<img|\bnan\b|\binf%|\ufffd|Ġ", shown)
