import mlm
from mlm import cloze
from mlm.classroom import snippets
from mlm.inference.table import DEFAULT_MASKED
from mlm.web.tab import Settings, Tab
from mlm.web.views import render


def answer(settings: Settings) -> str:
    result = mlm.left_only(settings["text"], settings["model"])
    return render("left.answer", result, cloze.parse(settings["text"]), TAB.note_for(settings))


def reveal(settings: Settings) -> str:
    return render("reveal.curve", mlm.reveal(settings["text"], settings["model"], settings["guess"]))


def python(settings: Settings) -> str:
    if settings["code"] == "reveal":
        return render("page.code", snippets.reveal(settings["text"], settings["model"], settings["guess"]))
    return render("page.code", snippets.left_only(settings["text"], settings["model"]))


TAB = Tab(
    "left",
    "Left only",
    "What if the words after the blank were gone?",
    {"text": "", "guess": "", "model": DEFAULT_MASKED, "code": ""},
    {"answer": answer, "reveal": reveal, "python": python},
)
