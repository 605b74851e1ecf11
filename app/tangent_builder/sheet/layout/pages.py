"""Paper, margins and the running header."""

from io import BytesIO
from threading import Lock
from typing import cast
from zlib import crc32

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageTemplate

from .fonts import REGULAR, font
from .rows import UNBOUNDED
from .text import SMALL, Text

MARGIN = 36
_HEADER_FROM_TOP = 34
_TOP_MARGIN = 42
_NUMBER_WIDTH = 70
# Every PDF cuts its letters from the same open fonts, and a preview is drawn on a thread.
_FONT_FILES = Lock()

# Spelling streams in ASCII makes them a quarter larger, and takes megabytes for a portrait.
rl_config.useA85 = 0


class Pages(Canvas):
    """Each page refers to a form for its number. The forms are drawn last, when the count is known."""

    def number_form(self, page: int) -> str:
        """Its name tells `exchange/sheet_file.py` which page of whose sheet this is."""
        title: str = self._doc.info.title  # type: ignore[attr-defined]
        return f"number{page}of{crc32(title.encode(errors='replace')):x}"

    @property
    def count(self) -> int:
        """Once they are all drawn."""
        return self.getPageNumber() - 1

    def save(self) -> None:
        """Writes nothing out, so that more can be added."""
        for page in range(1, self.count + 1):
            self.beginForm(self.number_form(page), 0, 0, _NUMBER_WIDTH, SMALL.leading)
            number = Text(SMALL.right, f"Page {page} of {self.count}")
            number.wrap(_NUMBER_WIDTH, UNBOUNDED)
            number.drawOn(self, 0, 0)
            self.endForm()

    def pdf(self) -> bytes:
        with _FONT_FILES:
            return cast(bytes, self.getpdfdata())  # type: ignore[no-untyped-call]


def print_pages(story: list[Flowable], size: tuple[float, float], header: Text, title: str) -> Pages:
    """Empties the story as it goes, so that what has been drawn is freed."""
    width, height = size[0] - 2 * MARGIN, size[1] - MARGIN - _TOP_MARGIN
    header.wrap(width - _NUMBER_WIDTH, UNBOUNDED)
    first_line = header.part(slice(1))
    first_line.wrap(header.width, UNBOUNDED)

    def draw_header(canvas: Canvas, _document: BaseDocTemplate) -> None:
        canvas.saveState()
        canvas.translate(MARGIN, size[1] - _HEADER_FROM_TOP)
        first_line.drawOn(canvas, 0, 0)
        canvas.translate(width - _NUMBER_WIDTH, 0)
        canvas.doForm(cast(Pages, canvas).number_form(canvas.getPageNumber()))
        canvas.restoreState()

    frame = Frame(MARGIN, MARGIN, width, height, 0, 0, 0, 0)
    document = BaseDocTemplate(
        BytesIO(),
        pagesize=size,
        pageTemplates=[PageTemplate(frames=[frame], onPage=draw_header)],
        title=title,
        author="",
        subject="Tangent character sheet",
        creator="Tangent Builder",
        initialFontName=font(REGULAR[0]).fontName,
        invariant=True,
    )
    document.build(story, canvasmaker=Pages)
    return cast(Pages, document.canv)
