"""The bundled fonts, and which of them draws each character."""

import unicodedata
from functools import cache
from itertools import groupby

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from ...bundled import FALLBACK_FONTS, RESOURCES

FOLDER = RESOURCES / "fonts"
REGULAR = "DejaVuSansCondensed.ttf"
BOLD = "DejaVuSansCondensed-Bold.ttf"


@cache
def font(file: str) -> TTFont:
    """Loads the font on first use. The canvas knows it by its file name."""
    loaded = TTFont(file, FOLDER / file)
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
        return [(own, text)]
    drawn = (_drawn(character, own) for character in text if not is_invisible(character))
    return [(file, "".join(part for _, part in run)) for file, run in groupby(drawn, lambda pair: pair[0])]


def _drawn(character: str, own: str) -> tuple[str, str]:
    if unicodedata.category(character) != "Cc":
        for file in (own, *FALLBACK_FONTS):
            if font(file).face.charToGlyph.get(ord(character)):
                return file, character
    return own, code_point(character)
