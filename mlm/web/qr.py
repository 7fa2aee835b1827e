"""A link as a QR code."""

from dataclasses import dataclass

import segno

from mlm.limits import check_size
from mlm.results import Result

_MAX_QR_BYTES = 2_953  # what the largest QR code holds


@dataclass(frozen=True)
class QrCode(Result):
    picture: str


def qr_code(link: str) -> QrCode:
    content = link.encode(errors="replace")
    check_size("For a QR code, this link", len(content), _MAX_QR_BYTES, "characters")
    return QrCode(
        segno.make_qr(content, error="l").svg_inline(omitsize=True, light="#fff", title="QR code of the link")
    )
