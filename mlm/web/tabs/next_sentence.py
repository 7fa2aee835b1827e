import mlm
from mlm.classroom import snippets
from mlm.inference.table import DEFAULT_MASKED
from mlm.web.tab import Settings, Tab
from mlm.web.views import render


def answer(settings: Settings) -> str:
    result = mlm.next_sentence(settings["first"], settings["second"], settings["model"])
    return render("next.answer", result, TAB.note_for(settings))


def contrast(settings: Settings) -> str:
    pairs = [(example.label, {**TAB.defaults, **example.settings}) for example in TAB.examples]
    rows = [(label, pair, mlm.next_sentence(pair["first"], pair["second"], settings["model"])) for label, pair in pairs]
    return render("next.contrast", rows)


def python(settings: Settings) -> str:
    return render("page.code", snippets.next_sentence(settings["first"], settings["second"], settings["model"]))


TAB = Tab(
    "next",
    "Next sentence",
    "Does sentence B follow sentence A?",
    {"first": "", "second": "", "model": DEFAULT_MASKED},
    {"answer": answer, "contrast": contrast, "python": python},
    further=True,
)
