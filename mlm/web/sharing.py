"""The one part of sharing that needs the server: drawing a link as a QR code."""

import segno

from mlm.limits import check_size
from mlm.web.views import render

_MAX_BYTES = 2_953  # what the largest QR code holds


def qr_code(link: str) -> str:
    content = link.encode(errors="replace")
    check_size("For a QR code, this link", len(content), _MAX_BYTES, "characters")
    picture = segno.make_qr(content, error="l").svg_inline(omitsize=True, light="#fff", title="QR code of the link")
    return render("share.qr_code", picture)
