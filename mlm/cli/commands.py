"""The commands and their flags. An experiment's flags come from its function's signature."""

import argparse
import inspect
from collections.abc import Callable
from typing import Any, NoReturn

import mlm
from mlm.cli import reports, training, worksheets
from mlm.cli.recipes import add_recipe_flags, recipe_from
from mlm.errors import InputError, LabError
from mlm.experiments.mask import mask
from mlm.inference.table import DEFAULT_MASKED

_EXPERIMENTS: dict[str, tuple[Callable[..., Any], Callable[[Any], None]]] = {
    "fill": (mlm.fill_mask, reports.prediction),
    "left": (mlm.left_only, reports.left_only),
    "compare": (mlm.compare, reports.comparison),
    "mask": (mask, reports.masked_text),
    "endings": (mlm.endings, reports.endings),
    "reveal": (mlm.reveal, reports.reveal),
    "influence": (mlm.influence, reports.influence),
    "attention": (mlm.attention, reports.attention),
    "draw-loss": (mlm.draw_loss, reports.draw_loss),
    "write": (mlm.write, reports.writing),
    "next": (mlm.next_sentence, reports.next_sentence),
    "score": (mlm.score, reports.score),
    "sentiment": (mlm.sentiment, reports.sentiment),
    "answer": (mlm.answer_question, reports.answer),
}

_PARAMETERS: dict[str, dict[str, Any]] = {
    "text": {"help": "the text, in quotes; write a blank as [MASK] or _"},
    "model": {"help": "a name from the model table, a Hub id or a folder (default: %(default)s)"},
    "causal_model": {"help": "the left-to-right model (default: %(default)s)"},
    "top_k": {"type": int, "help": "how many candidates to list (default: %(default)s)"},
    "guesses": {"action": "append", "default": [], "metavar": "WORD", "help": "a guess to score; may repeat"},
    "seed": {"type": int, "help": "the same seed gives the same result"},
    "first": {"help": "the first sentence, or the first ending"},
    "second": {"help": "the second sentence, or the second ending"},
    "start": {"help": "a start that both sentences share"},
    "guess": {"metavar": "WORD", "help": "follow this word in place of the model's own answer"},
    "layer": {"type": int, "help": "counted from 1"},
    "head": {"type": int, "help": "counted from 1"},
    "causal_mask": {"action": "store_true", "help": "run the masked model with the future hidden"},
    "question": {"help": "a question that the text answers"},
    "length": {"type": int, "help": "how many tokens to write (default: %(default)s)"},
    "method": {"help": "word-l2r (the default) or original for a masked model; causal for a causal one"},
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="mlm", description="Masked LM Lab: how BERT fills a blank, and how GPT-2 differs.")
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, summary: str | None) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    for name, (experiment, report) in _EXPERIMENTS.items():
        _set_up_experiment(add(name, experiment.__doc__), experiment, report)
    worksheet = add("worksheet", "Fill the blank in every sentence of a file.")
    worksheet.add_argument("--model", default=DEFAULT_MASKED, **_PARAMETERS["model"])
    worksheet.add_argument("--top-k", default=5, **_PARAMETERS["top_k"])
    worksheets.set_up(worksheet)
    training.set_up(add("train", "Train a tiny BERT from scratch, and score it on held-out text."))
    _set_up_serve(add("serve", "Serve the lab's page and its HTTP API."))
    return parser


def _set_up_experiment(
    parser: argparse.ArgumentParser, experiment: Callable[..., Any], report: Callable[[Any], None]
) -> None:
    parameters = inspect.signature(experiment).parameters
    for name, parameter in parameters.items():
        if name == "recipe":
            add_recipe_flags(parser)
        elif parameter.default is parameter.empty:
            parser.add_argument(name, **_PARAMETERS[name])
        else:
            flag = "--guess" if name == "guesses" else f"--{name.replace('_', '-')}"
            parser.add_argument(flag, dest=name, **{"default": parameter.default, **_PARAMETERS[name]})
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")

    def run(options: argparse.Namespace) -> object:
        return experiment(**{n: recipe_from(options) if n == "recipe" else getattr(options, n) for n in parameters})

    parser.set_defaults(run=run, show=report)


def _set_up_serve(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    parser.add_argument("--port", type=int, help="default: the first free port from 7860")
    parser.add_argument("--open", action="store_true", help="open the page in a browser")
    parser.add_argument("--share", action="store_true", help="also serve at a public link, through Gradio's tunnel")
    parser.set_defaults(run=_serve)


def _serve(options: argparse.Namespace) -> None:
    from mlm.web.server import build  # gradio is imported for this command alone

    try:
        build().launch(
            server_name=options.host, server_port=options.port, inbrowser=options.open, share=options.share or None
        )
    except (OSError, OverflowError) as error:
        raise LabError(f"The server could not start. Try another --port or --host. ({error})") from error
