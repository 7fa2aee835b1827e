"""Tables and progress in a terminal. Nothing printed here is read as markup."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich import progress as rich_progress
from rich.console import Console
from rich.table import Column, Table

from mlm.inference.caller import Caller, Progress, calling_as


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(str, row))
    Console(markup=False, emoji=False, highlight=False).print(table)


@contextmanager
def progress_on_stderr(hidden: bool = False) -> Iterator[None]:
    console = Console(stderr=True)
    columns = rich_progress.TextColumn("{task.description}", markup=False), rich_progress.BarColumn()
    with rich_progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=hidden or not console.is_terminal
    ) as bar:
        task = bar.add_task("Starting", total=1)

        def show(progress: Progress) -> None:
            bar.update(task, description=progress.message, completed=progress.fraction or 0)

        with calling_as(Caller(on_progress=show)):
            yield
