"""Results and progress in a terminal. Nothing printed here is read as markup."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich import box
from rich import progress as rich_progress
from rich.console import Console
from rich.table import Column, Table

from mlm import results
from mlm.inference.scheduling.caller import Caller, Progress, calling_as


def print_result(result: results.Result) -> None:
    for origin in results.origins(result):
        print(f"Model: {origin.model}{f' at {origin.revision[:7]}' if origin.revision else ''}, on {origin.device}")
    for caption, headings, rows in result.tables():
        cells = [[_cell(value) for value in row] for row in rows]
        if not headings:
            print(f"\n{caption}:", *(cell for row in cells for cell in row))
            continue
        table = Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD, show_edge=False)
        for row in cells:
            table.add_row(*row)
        print(f"\n{caption}")
        Console(markup=False, emoji=False, highlight=False).print(table)
    print("", *(finding.text for finding in result.findings()), sep="\n")
    for note in results.notes(result):
        print("Note:", note)


def _cell(value: str | float | None) -> str:
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 0.00005 else f"{value:.4f}"
    return "-" if value is None else str(value)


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
