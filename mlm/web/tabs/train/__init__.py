from typing import Annotated

from mlm.training.watching import NAMES, TOGETHER, Runs, watch
from mlm.web.settings import Choice, Sentence, Settings
from mlm.web.snippets import Code, snippet
from mlm.web.tab import Tab, one_blank
from mlm.web.tabs.train import beside_bert
from mlm.web.tabs.train.beside_bert import Duel


class Train(Settings):
    text: Sentence = ""
    preset: Annotated[str, Choice("What to train", NAMES | {TOGETHER: "All three", "cheat": "Let it cheat"})] = "bert"


def answer(preset: str) -> Runs:
    return watch(preset)


def duel(text: str, preset: str) -> Duel:
    return beside_bert.duel(text, preset)


def python(text: str, preset: str) -> Code:
    result = duel(text, preset)
    return snippet("train", "duel", result.large.text, result.run.plan, needs="this lab, installed on your own machine")


TAB = Tab(
    "train",
    "Can a tiny BERT learn from scratch in minutes?",
    Train,
    [answer, duel, python],
    figures={"training": answer, "duel": duel},
    takes=one_blank,
    leads=duel,
    keeps_typed=False,
    warms_up=False,
    is_live=True,
    extras=lambda: {"names": NAMES},
)
