import mlm
from mlm import cloze
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import Prediction
from mlm.web.tab import Settings, Tab
from mlm.web.views import render


def _predict(settings: Settings) -> Prediction:
    guesses = [settings["hidden"], settings["guess"]]
    return mlm.fill_mask(settings["text"], settings["model"], settings.number("top_k"), guesses)


def answer(settings: Settings) -> str:
    typed, hidden = cloze.parse(settings["text"]), cloze.clean(settings["hidden"])
    return render("fill.answer", _predict(settings), typed, hidden, TAB.note_for(settings))


def details(settings: Settings) -> str:
    return render("fill.details", _predict(settings))


def why(settings: Settings) -> str:
    result = mlm.influence(settings["text"], settings["model"], settings["guess"] or settings["hidden"])
    return render("influence.shaded", result)


TAB = Tab(
    "fill",
    "Fill the blank",
    "Which word belongs in the blank?",
    {"text": "", "guess": "", "hidden": "", "model": DEFAULT_MASKED, "top_k": "5"},
    {"answer": answer, "why": why, "details": details},
)
