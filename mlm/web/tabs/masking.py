import mlm
from mlm.classroom import snippets
from mlm.experiments.mask import tokenize
from mlm.masking import PRESETS, Recipe
from mlm.web.tab import Settings, Tab
from mlm.web.views import render


def recipe_settings(recipe: Recipe) -> dict[str, str]:
    """The controls hold whole percentages, and no share for `keep`: it is whatever is left."""
    return {name: str(round(getattr(recipe, name) * 100)) for name in ("rate", "mask", "random")}


def answer(settings: Settings) -> str:
    """Only the tokens: the browser's own collator makes every draw."""
    row = tokenize(settings["text"])
    return render("masking.answer", row, row.model.tokenizer.tokens(row.ids), TAB.note_for(settings))


def _recipe(settings: Settings) -> Recipe:
    rate, mask, random = (settings.number(name) for name in ("rate", "mask", "random"))
    return Recipe(rate / 100, mask / 100, random / 100, (100 - mask - random) / 100, bool(settings["whole_word"]))


def loss(settings: Settings) -> str:
    return render("draw_loss.losses", mlm.draw_loss(settings["text"], _recipe(settings), settings.number("seed")))


def python(settings: Settings) -> str:
    return render("page.code", snippets.draw_loss(settings["text"], _recipe(settings), settings.number("seed")))


TAB = Tab(
    "masking",
    "Masking",
    "How does BERT get its practice questions?",
    {"text": "", **recipe_settings(PRESETS["bert"]), "whole_word": "", "seed": "0"},
    {"answer": answer, "loss": loss, "python": python},
    extras={"presets": {name: recipe_settings(recipe) for name, recipe in PRESETS.items()}},
)
