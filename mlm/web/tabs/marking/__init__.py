import base64
import zlib
from dataclasses import dataclass

from mlm import limits
from mlm.classroom.lessons.guide import read_stops
from mlm.classroom.records import marking
from mlm.classroom.records.checklist import read_checklist
from mlm.classroom.records.marking import HandIn
from mlm.errors import InputError
from mlm.results import Result
from mlm.web.settings import Private, Settings
from mlm.web.tab import Tab
from mlm.wording import keep_start


class Marking(Settings):
    file: Private = ""
    packed: Private = ""  # the file, in gzip and then base64


@dataclass(frozen=True)
class MarkedRow(Result):
    hand_in: HandIn
    cells: dict[str, str | int]


def row(file: str, packed: str) -> MarkedRow:
    """Nothing of the file is kept."""
    try:
        content = zlib.decompressobj(31).decompress(base64.b64decode(packed), limits.MAX_RECORD_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError("The upload arrived damaged. Choose the file again.") from None
    return mark(keep_start(file), content)


def mark(file: str, content: bytes | InputError) -> MarkedRow:
    """`content` is an error if the file could not be read."""
    from mlm.web.tabs import LINKS  # which imports this module

    checklist, questions = read_checklist(LINKS), [stop.question for stop in read_stops(LINKS)]
    marked = (
        marking.mark(file, content, checklist, _replay) if isinstance(content, bytes) else HandIn(file, str(content))
    )
    return MarkedRow(marked, marked.cells(list(checklist), questions))


def _replay(tab_id: str, name: str, given: dict[str, str]) -> Result:
    from mlm.web.replies import ViewRequest  # which imports this module
    from mlm.web.tabs import TABS

    tab = TABS[limits.one_of("Its tab", tab_id, [id_ for id_, each in TABS.items() if "answer" in each.uses])]
    # What a record leaves out had its default, and not the opening example's value.
    return ViewRequest(tab, name, tab.settings.defaults() | given).result()


TAB = Tab(
    "marking",
    "How did the class do?",
    Marking,
    [row],
    has_examples=False,
    is_live=True,
    extras=lambda: {"max_bytes": limits.MAX_RECORD_BYTES},
)
