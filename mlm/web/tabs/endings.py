import mlm
from mlm.classroom import snippets
from mlm.experiments.endings import join
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED
from mlm.web.tab import Settings, Tab
from mlm.web.views import render


def answer(settings: Settings) -> str:
    start, first, second = settings["start"], settings["first"], settings["second"]
    result = mlm.endings(first, second, start, settings["model"], settings["causal_model"])
    return render("endings.answer", result, join(start, first, second), TAB.note_for(settings))


def python(settings: Settings) -> str:
    names = "first", "second", "start", "model", "causal_model"
    return render("page.code", snippets.endings(*(settings[name] for name in names)))


TAB = Tab(
    "endings",
    "Two endings",
    "Same start, two endings. Does the answer change?",
    {"start": "", "first": "", "second": "", "model": DEFAULT_MASKED, "causal_model": DEFAULT_CAUSAL},
    {"answer": answer, "python": python},
    further=True,
)
