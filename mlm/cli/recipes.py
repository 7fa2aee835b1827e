"""The flags that describe a masking recipe."""

import argparse
from dataclasses import replace

from mlm.masking import PRESETS, Recipe

_MIX = ("mask", "random", "keep")


def add_recipe_flags(parser: argparse.ArgumentParser, *more_presets: str) -> None:
    group = parser.add_argument_group("recipe", "Write a share as 0.15 or as 15%.")
    group.add_argument("--preset", choices=[*PRESETS, *more_presets], default="bert", help="the recipe to start from")
    group.add_argument("--rate", type=share, help="the share of tokens that are selected")
    group.add_argument("--mask", type=share, help="of those, the share that become [MASK]")
    group.add_argument("--random", type=share, help="the share that become a random token")
    group.add_argument("--keep", type=share, help="the share that stay as they are")
    group.add_argument("--whole-word", action="store_true", help="select a word's pieces together")


def recipe_from(options: argparse.Namespace) -> Recipe:
    recipe = PRESETS.get(options.preset, Recipe())
    mix = {name: getattr(options, name) for name in _MIX}
    changes = {name: value or 0 for name, value in mix.items()} if any(v is not None for v in mix.values()) else {}
    rate = recipe.rate if options.rate is None else options.rate
    return replace(recipe, rate=rate, whole_word=options.whole_word, **changes)


def share(text: str) -> float:
    number = text.strip().replace(",", ".")
    return float(number[:-1]) / 100 if number.endswith("%") else float(number)
