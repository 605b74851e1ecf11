"""The bundled fonts, and which of them draws each character."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from typing import Any

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from tangent_builder.bundled import FALLBACK_FONTS, RESOURCES

FOLDER = RESOURCES / "fonts"
# A whole font takes 3.5 MB once it is parsed, and most sheets need only its Latin part. To cut one:
#   pyftsubset FONT.ttf --output-file=FONT-Latin.ttf --name-IDs='*' --notdef-outline --layout-features=
#     --unicodes=20-17F,2010-2027,2190-2193,2212,2264,2265,25B2-25BF
REGULAR = ("DejaVuSansCondensed-Latin.ttf", "DejaVuSansCondensed.ttf")
BOLD = ("DejaVuSansCondensed-Bold-Latin.ttf", "DejaVuSansCondensed-Bold.ttf")
_PAST_FFFF = re.compile("<([0-9A-F]{5})>")


class _Font(TTFont):
    def __init__(self, file: str) -> None:
        super().__init__(file, FOLDER / file)
        # A part has the name of its whole, and reportlab would take them for one font.
        self.face.name = (FOLDER / file).stem.encode()

    def addObjects(self, doc: Any) -> None:
        """Makes emoji copy out of the PDF: reportlab writes five hex digits where UTF-16 is called for."""
        super().addObjects(doc)
        for name, stream in doc.idToObject.items():
            if name.startswith("toUnicodeCMap:"):
                stream.content = _PAST_FFFF.sub(_as_utf16, stream.content)


def _as_utf16(match: re.Match[str]) -> str:
    return f"<{chr(int(match[1], 16)).encode('utf-16-be').hex().upper()}>"


@cache
def font(file: str) -> TTFont:
    """Loads the font on first use. The canvas knows it by its file name."""
    loaded = _Font(file)
    registerFont(loaded)
    return loaded


def code_point(character: str) -> str:
    """What is printed in place of a character that no font has."""
    return f"[U+{ord(character):04X}]"


def is_invisible(character: str) -> bool:
    """Joiners, direction marks and variation selectors steer other characters and have no shape."""
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """The text as pairs of a font and what it draws."""
    own = BOLD if bold else REGULAR
    if text.isascii() and text.isprintable():
        return [(own[0], text)]
    drawn = (_drawn(character, own) for character in text if not is_invisible(character))
    return [(file, "".join(part for _, part in run)) for file, run in groupby(drawn, lambda pair: pair[0])]


def _drawn(character: str, own: tuple[str, ...]) -> tuple[str, str]:
    if unicodedata.category(character) != "Cc":
        for file in (*own, *FALLBACK_FONTS):
            if font(file).face.charToGlyph.get(ord(character)):
                return file, character
    return own[0], code_point(character)
