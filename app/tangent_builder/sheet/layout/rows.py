"""Things side by side: a row of a table, or a band of a page."""

from collections.abc import Sequence
from copy import copy

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Spacer

from .text import HEADING, SMALL, Text

HAIRLINE, THIN, THICK = 0.4, 0.7, 1.3
UNBOUNDED = 1e9


def set_pen(canvas: Canvas, weight: float) -> None:
    """Hairlines are grey, so that pencil and print stand out from them."""
    canvas.setLineWidth(weight)
    canvas.setStrokeGray(0.55 if weight == HAIRLINE else 0)


def rule(canvas: Canvas, weight: float, x1: float, y1: float, x2: float, y2: float) -> None:
    set_pen(canvas, weight)
    canvas.line(x1, y1, x2, y2)


class Row(Flowable):
    def __init__(
        self,
        cells: Sequence[Flowable | None],
        widths: Sequence[float | None] | None = None,
        *,
        gap: float = 3,
        pad: float = 0,
        least: float = 0,
        under: float = 0,
        dividers: Sequence[int] = (),
        top: bool = False,
        after: float = 0,
    ) -> None:
        """Cells with no width share what the others leave. `least` is a height, `under` a rule's weight,
        and `dividers` are the cells with a hairline to their left."""
        super().__init__()
        self.cells = [cell or Spacer(0, 0) for cell in cells]
        self.widths = widths or [None] * len(cells)
        self.gap, self.pad, self.least, self.under = gap, pad, least, under
        self.dividers, self.top, self.spaceAfter = dividers, top, after

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        spare = width - sum(filter(None, self.widths)) - self.gap * (len(self.cells) - 1)
        self._widths = [fixed or spare / self.widths.count(None) for fixed in self.widths]
        self._heights = [
            cell.wrap(room, UNBOUNDED)[1] for cell, room in zip(self.cells, self._widths, strict=True)
        ]
        self.width, self.height = width, max(max(self._heights) + 2 * self.pad, self.least)
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        self.wrap(width, height)
        room = height - 2 * self.pad
        halves = [
            [cell] if needed <= room else cell.split(cell_width, room)
            for cell, cell_width, needed in zip(self.cells, self._widths, self._heights, strict=True)
        ]
        if height < self.least or not all(halves):
            return []
        first, rest = copy(self), copy(self)
        first.cells = [half[0] for half in halves]
        rest.cells = [half[1] if half[1:] else Spacer(0, 0) for half in halves]
        return [first, rest]

    def draw(self) -> None:
        x = 0.0
        for index, (cell, width, height) in enumerate(
            zip(self.cells, self._widths, self._heights, strict=True)
        ):
            cell.drawOn(
                self.canv, x, self.height - self.pad - height if self.top else (self.height - height) / 2
            )
            if index in self.dividers:
                rule(self.canv, HAIRLINE, x - self.gap / 2, 0, x - self.gap / 2, self.height)
            x += width + self.gap
        if self.under:
            rule(self.canv, self.under, 0, 0, self.width, 0)


def heading(title: str, hint: str = "") -> Row:
    """A section's title over a heavy rule, with a word on how to read it."""
    text = Text(HEADING, title.upper())
    text.wrap(UNBOUNDED, UNBOUNDED)
    widths = [text.lines[0].width + 1, None]
    return Row([text, Text(SMALL.right, hint)], widths, gap=8, pad=1, under=THICK, after=4)
