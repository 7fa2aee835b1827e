import mlm
from mlm import cloze
from mlm.classroom import snippets
from mlm.inference.registry import get_model
from mlm.inference.table import DEFAULT_CAUSAL, DEFAULT_MASKED
from mlm.limits import one_of
from mlm.results import Comparison
from mlm.web.tab import Settings, Tab
from mlm.web.views import render


def _compare(settings: Settings) -> Comparison:
    return mlm.compare(settings["text"], settings["model"], settings["causal_model"], guesses=[settings["guess"]])


def answer(settings: Settings) -> str:
    return render("compare.answer", _compare(settings), cloze.parse(settings["text"]), TAB.note_for(settings))


def visibility(settings: Settings) -> str:
    return render("compare.visibility", mlm.fill_mask(cloze.parse_single(settings["text"]).text, settings["model"]))


def details(settings: Settings) -> str:
    return render("compare.details", _compare(settings))


def _attention_arguments(settings: Settings) -> tuple[str, int, int, bool, str, str]:
    models = get_model(settings["model"], "masked"), get_model(settings["causal_model"], "causal")
    deepest = max(model.network.config.num_hidden_layers for model in models)
    return (
        settings["text"],
        min(settings.number("layer"), deepest),  # the slider may still be where deeper models left it
        settings.number("head"),
        bool(settings["causal_mask"]),
        settings["model"],
        settings["causal_model"],
    )


def attention(settings: Settings) -> str:
    result = mlm.attention(*_attention_arguments(settings))
    return render("attention.heads", result, one_of("step", settings["step"], ("scores", "mask", "weights")))


def python(settings: Settings) -> str:
    if settings["code"] == "attention":
        return render("page.code", snippets.attention(*_attention_arguments(settings)))
    models = settings["model"], settings["causal_model"]
    return render("page.code", snippets.compare(settings["text"], *models, [settings["guess"]]))


TAB = Tab(
    "compare",
    "BERT vs GPT-2",
    "One reads both sides, one only the left. Does it matter?",
    {
        "text": "",
        "guess": "",
        "model": DEFAULT_MASKED,
        "causal_model": DEFAULT_CAUSAL,
        "looks": "causal",
        "layer": "9",
        "head": "10",
        "step": "weights",
        "causal_mask": "",
        "code": "",
    },
    {"answer": answer, "visibility": visibility, "attention": attention, "details": details, "python": python},
)
