"""One question a file: its result, the findings about it, and the function that computes it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from mlm.results import Result

F = TypeVar("F", bound=Callable[..., Result])


@dataclass(frozen=True)
class Experiment:
    function: Callable[..., Result]
    command: str
    help: dict[str, str]  # for the parameters that are its own


EXPERIMENTS: dict[str, Experiment] = {}


def experiment(command: str, /, **help: str) -> Callable[[F], F]:
    """Gives a function an endpoint of its own name, and a command."""

    def register(function: F) -> F:
        EXPERIMENTS[function.__name__] = Experiment(function, command, help)
        return function

    return register
