from mlm import cloze
from mlm.classroom import snippets
from mlm.experiments.score import METHODS, score_together
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED
from mlm.web.tab import Settings, Tab
from mlm.web.views import render


def answer(settings: Settings) -> str:
    texts = [cloze.parse_plain(settings[name], f"The {name} sentence") for name in ("first", "second")]
    masked, causal = get_model(settings["model"], "masked"), get_model(settings["causal_model"], "causal")
    scores = score_together(masked, [(text, method) for method in METHODS["masked"] for text in texts])
    true_scores = score_together(causal, [(text, "causal") for text in texts])
    return render("score.answer", scores[:2], scores[2:], true_scores, TAB.note_for(settings))


def python(settings: Settings) -> str:
    texts = settings["first"], settings["second"]
    return render("page.code", snippets.score(texts, settings["model"], settings["causal_model"]))


TAB = Tab(
    "score",
    "Score sentences",
    "Which sentence does a model find more natural?",
    {"first": "", "second": "", "model": DEFAULT_MASKED, "causal_model": DEFAULT_CAUSAL},
    {"answer": answer, "python": python},
    further=True,
)
