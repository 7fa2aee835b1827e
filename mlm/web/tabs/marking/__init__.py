import base64
import zlib

from mlm import limits
from mlm.classroom.records.marking import MarkedRow, mark
from mlm.errors import InputError
from mlm.web.settings import Private, Settings
from mlm.web.tab import Tab
from mlm.wording import keep_start


class Marking(Settings):
    file: Private = ""
    packed: Private = ""  # the file, in gzip and then base64


def row(file: str, packed: str) -> MarkedRow:
    """Nothing of the file is kept."""
    from mlm.web.replay import replay  # both import every tab, and so this one
    from mlm.web.tabs import LINKS

    try:
        content = zlib.decompressobj(31).decompress(base64.b64decode(packed), limits.MAX_RECORD_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError("The upload arrived damaged. Choose the file again.") from None
    return mark(keep_start(file), content, LINKS, replay)


TAB = Tab(
    "marking",
    "How did the class do?",
    Marking,
    [row],
    has_examples=False,
    is_live=True,
    extras=lambda: {"max_bytes": limits.MAX_RECORD_BYTES},
)
