"""`mlm records`: mark a class's lab records."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from mlm import limits
from mlm.classroom.records import marking
from mlm.classroom.records.marking import HandIn
from mlm.cli.files import add_output_flags, destination, output_format, write_csv_row
from mlm.cli.terminal import progress_on_stderr
from mlm.errors import InputError
from mlm.inference.scheduling.caller import Progress, current_caller
from mlm.textfiles import open_binary


def set_up(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a record’s JSON, or a folder of them")
    add_output_flags(parser)
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    from mlm.web.replay import replay  # slow to load, so only the commands that need the tabs import them
    from mlm.web.tabs import LINKS

    found = (sorted(path.rglob("*.json")) or [path] if path.is_dir() else [path] for path in options.files)
    paths, out, rows = list(dict.fromkeys(path for each in found for path in each)), options.out, []
    if out and out.exists() and any(path.exists() and out.samefile(path) for path in paths):
        raise InputError(f"--out names one of the records, {out}. Choose another file.")
    form = output_format(options)
    with destination(out, form == "csv") as stream:
        with progress_on_stderr():
            for done, path in enumerate(paths):
                current_caller().on_progress(Progress(f"Record {done + 1} of {len(paths)}", done / len(paths)))
                rows.append(marking.mark(str(path), _content(path), LINKS, replay))
        marked = list(zip(rows, marking.shared([row.hand_in for row in rows]), strict=True))
        if form == "json":
            listed = [asdict(row.hand_in) | {"shared": shared} for row, shared in marked]
            print(json.dumps({"version": 1, "rows": listed}, ensure_ascii=False, indent=2), file=stream)
        elif form == "csv":
            write_csv_row(rows[0].cells, stream)
            for row, shared in marked:
                write_csv_row((row.cells | {"shared": "\n".join(shared)}).values(), stream)
        else:
            for row, shared in marked:
                print(*map(_printable, _lines(row.hand_in, shared)), sep="\n  ", end="\n\n")
    for failed in (row.hand_in for row in rows if row.hand_in.error and form != "text"):
        print(f"mlm: {failed.file}: {failed.error}", file=sys.stderr)


def _content(path: Path) -> bytes | InputError:
    try:
        with open_binary(path) as file:
            return file.read(limits.MAX_RECORD_BYTES + 1)
    except InputError as error:
        return error


def _lines(one: HandIn, shared: list[str]) -> Iterator[str]:
    yield one.who
    if one.error:
        yield f"Not marked. {one.error}"
        return
    yield f"Ticks: {sum(each.done for each in one.ticks)} of {len(one.ticks)}"
    for each in one.ticks:
        if not each.done:
            yield f"Not done: {each.part} {each.refusal}".rstrip()
        elif each.on_trust:
            yield f"Ticked on trust: {each.part}"
    yield f"Entries recomputed: {one.recomputed} of {one.entries}"
    yield from (f"Not checked. {text}" for text in one.unchecked)
    yield from (f"Look into: {text}" for text in [*one.doubts, *shared])
    yield from (f"Claimed mistake. {text}" for text in one.mistakes)
    yield from (f"Claimed perplexity: {text}" for text in one.perplexities)
    yield from (f"{question} {' Added later: '.join(texts)}" for question, texts in one.answers.items())
    yield from (f"Opened the model answer first: {question}" for question in one.seen_first)
    yield from one.notes


def _printable(text: str) -> str:
    """A student's text must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
