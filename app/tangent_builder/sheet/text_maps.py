"""Makes emoji and other characters past U+FFFF copy out of the PDF as themselves."""

import re
from typing import Any

from pypdf import PdfWriter

# reportlab writes such a character as five hex digits, where the format calls for two UTF-16 units.
_TOO_LONG = re.compile(rb"<([0-9A-F]{5})>")


def repair_text_maps(writer: PdfWriter) -> None:
    # All pages share one table of fonts.
    resources: Any = writer.pages[0]["/Resources"]
    for font in resources["/Font"].values():
        if reference := font.get_object().get("/ToUnicode"):
            stream = reference.get_object()
            stream.set_data(_TOO_LONG.sub(_as_utf16, stream.get_data()))


def _as_utf16(match: re.Match[bytes]) -> bytes:
    return f"<{chr(int(match[1], 16)).encode('utf-16-be').hex().upper()}>".encode()
