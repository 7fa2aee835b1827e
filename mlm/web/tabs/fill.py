import mlm
from mlm import cloze
from mlm.classroom import snippets
from mlm.classroom.marking import is_confidently_wrong
from mlm.inference.table import DEFAULT_MASKED
from mlm.results import Prediction
from mlm.web.tab import Settings, Tab
from mlm.web.views import render


def _predict(settings: Settings) -> Prediction:
    guesses = [settings["hidden"], settings["guess"]]
    return mlm.fill_mask(settings["text"], settings["model"], settings.number("top_k"), guesses)


def answer(settings: Settings) -> str:
    typed, hidden = cloze.parse(settings["text"]), cloze.clean(settings["hidden"])
    result = _predict(settings)
    [blank, *others] = result.blanks
    is_own = not others and not any(example.settings.get("text") == typed.text for example in TAB.examples)
    found_mistake = is_own and any(is_confidently_wrong(blank, guess) for guess in blank.guesses)
    return render("fill.answer", result, typed, hidden, found_mistake, TAB.note_for(settings))


def details(settings: Settings) -> str:
    return render("fill.details", _predict(settings))


def why(settings: Settings) -> str:
    result = mlm.influence(settings["text"], settings["model"], settings["guess"] or settings["hidden"])
    return render("influence.shaded", result)


def python(settings: Settings) -> str:
    text, model, guess, hidden = (settings[name] for name in ("text", "model", "guess", "hidden"))
    if settings["code"] == "why":
        return render("page.code", snippets.influence(text, model, guess or hidden))
    return render("page.code", snippets.fill_mask(text, model, settings.number("top_k"), [hidden, guess]))


TAB = Tab(
    "fill",
    "Fill the blank",
    "Which word belongs in the blank?",
    {"text": "", "guess": "", "hidden": "", "model": DEFAULT_MASKED, "top_k": "5", "code": ""},
    {"answer": answer, "why": why, "details": details, "python": python},
)
