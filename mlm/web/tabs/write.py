from collections.abc import Iterator

from mlm.experiments.write import SAMPLED_FROM, write_step_by_step
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED
from mlm.masking import PRESETS
from mlm.web.tab import Settings, Tab
from mlm.web.views import render

_MASKED_IN_TRAINING = PRESETS["bert"].rate * PRESETS["bert"].mask


def answer(settings: Settings) -> Iterator[str]:
    seed = settings.number("seed") if settings["choice"] == "sample" else None
    models = settings["model"], settings["causal_model"]
    for result in write_step_by_step(settings["text"], settings.number("tokens"), seed, *models):
        yield render("write.answer", result, _MASKED_IN_TRAINING, TAB.note_for(settings))


TAB = Tab(
    "write",
    "Can BERT write?",
    "Can BERT write?",
    {
        "text": "",
        "tokens": "12",
        "choice": "greedy",
        "seed": "0",
        "model": DEFAULT_MASKED,
        "causal_model": DEFAULT_CAUSAL,
    },
    {"answer": answer},
    extras={"sampled_from": SAMPLED_FROM},
    further=True,
)
