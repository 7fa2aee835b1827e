"""`mlm train`."""

import argparse
from pathlib import Path

from mlm.cli.recipes import add_recipe_flags, recipe_from
from mlm.cli.terminal import progress_on_stderr
from mlm.errors import InputError
from mlm.inference.scheduling.caller import Progress, current_caller
from mlm.masking import Recipe
from mlm.training.corpus import read_corpus
from mlm.training.data import Dataset
from mlm.training.loop import DEFAULT_STEPS, Plan, train
from mlm.training.presets import TWIN
from mlm.training.report import Training
from mlm.training.saving import check_destination


def set_up(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--corpus", type=Path, help="a text file, a folder of them or brown.zip (default: State of the Union addresses)"
    )
    parser.add_argument("--steps", type=int, default=DEFAULT_STEPS, help="batches to train on (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same model")
    parser.add_argument("--cheat", action="store_true", help="learn the next token, with no causal mask")
    parser.add_argument("--out", type=Path, metavar="DIR", help="save the model in this folder")
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")
    add_recipe_flags(parser, TWIN)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> Training:
    recipe = recipe_from(options)
    if options.cheat and recipe != Recipe():
        raise InputError("--cheat masks nothing, so it takes no recipe.")
    if (is_causal := options.preset == TWIN) and (options.cheat or recipe != Recipe()):
        raise InputError(f"--preset {TWIN} learns the next token honestly, so it takes no recipe or --cheat.")
    plan = Plan(None if options.cheat or is_causal else recipe, options.steps, options.seed, is_causal)
    if options.out:
        check_destination(options.out)
    with progress_on_stderr():
        current_caller().on_progress(Progress("Reading the corpus"))
        return train(Dataset(read_corpus(options.corpus)), plan, options.out)
