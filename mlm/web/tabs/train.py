import mlm
from mlm import cloze
from mlm.classroom import snippets
from mlm.experiments.predicting import PredictionPlan, predict
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_MASKED
from mlm.limits import one_of
from mlm.training.shared import RECIPES, RUNS, Run
from mlm.web.tab import Settings, Tab
from mlm.web.views import render

_TOGETHER = "all"


def _runs(settings: Settings) -> list[Run]:
    preset = one_of("preset", settings["preset"], [*RECIPES, _TOGETHER])
    names = [name for name, recipe in RECIPES.items() if recipe] if preset == _TOGETHER else [preset]
    return [RUNS.watch(name) for name in names]


def _run_to_ask(settings: Settings) -> Run:
    """A model that cheated never saw a blank, so the standard recipe answers in its place."""
    run = _runs(settings)[0]
    return run if run.plan.recipe else RUNS.watch("bert")


def answer(settings: Settings) -> str:
    runs = _runs(settings)
    return render("train.answer", runs, RUNS.runs_ahead_of(runs[0]))


def duel(settings: Settings) -> str:
    typed, run = cloze.parse_single(settings["text"]), _run_to_ask(settings)
    large = mlm.fill_mask(typed.text)
    if run.model is None:
        return render("train.duel_to_come", large, typed)
    [tiny] = predict(PredictionPlan(run.model, typed, len(large.blanks[0].candidates)))
    unknown = [run.model.tokenizer.unknown_spans(part) for part in typed.parts]
    size = get_model(DEFAULT_MASKED, "masked").network.body_parameters
    return render("train.duel", run, tiny, large, typed, unknown, size, TAB.note_for(settings))


def python(settings: Settings) -> str:
    return render("page.code", snippets.tiny_model(settings["text"], _run_to_ask(settings).plan))


TAB = Tab(
    "train",
    "Train a tiny BERT",
    "Can a tiny BERT learn from scratch in two minutes?",
    {"text": "", "preset": "bert"},
    {"answer": answer, "duel": duel, "python": python},
    further=True,
    warms_up=False,
)
