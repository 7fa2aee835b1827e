from collections.abc import Iterator

from mlm.classroom import snippets
from mlm.experiments.write import SAMPLED_FROM, write_step_by_step
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED
from mlm.masking import PRESETS
from mlm.web.tab import Settings, Tab
from mlm.web.views import render

_MASKED_IN_TRAINING = PRESETS["bert"].rate * PRESETS["bert"].mask


def _arguments(settings: Settings) -> tuple[str, int, int | None, str, str]:
    seed = settings.number("seed") if settings["choice"] == "sample" else None
    return settings["text"], settings.number("tokens"), seed, settings["model"], settings["causal_model"]


def answer(settings: Settings) -> Iterator[str]:
    for result in write_step_by_step(*_arguments(settings)):
        yield render("write.answer", result, _MASKED_IN_TRAINING, TAB.note_for(settings))


def python(settings: Settings) -> str:
    return render("page.code", snippets.write(*_arguments(settings)))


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
    {"answer": answer, "python": python},
    extras={"sampled_from": SAMPLED_FROM},
    further=True,
)
