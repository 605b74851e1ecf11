"""Reading a sheet back, with a library other than the one that wrote it."""

from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet


class Letter(NamedTuple):
    size: float
    left: float
    bottom: float
    right: float
    top: float


def sheet(character, paper="letter", campaign=None):
    return pdfium.PdfDocument(render_sheet(evaluate(character, campaign), paper))


def pages(character, paper="letter", campaign=None):
    """The text of each page, with single spaces."""
    document = sheet(character, paper, campaign)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def text(character):
    return " ".join(pages(character))


def letters(page):
    found = page.get_textpage()
    return [
        Letter(raw.FPDFText_GetFontSize(found, index), *found.get_charbox(index))
        for index in range(found.count_chars())
        if not chr(raw.FPDFText_GetUnicode(found, index)).isspace()
    ]


def fitting_texts(pdf):
    """The text of each page, which must be 7 pt or more and within the margins. Nothing is attached."""
    document = pdfium.PdfDocument(pdf)
    assert b"/EmbeddedFile" not in pdf
    for page in document:
        width, height = page.get_size()
        for each in letters(page):
            assert each.size >= 7
            assert each.left > 34 and each.right < width - 34 and each.bottom > 33 and each.top < height - 20
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]
