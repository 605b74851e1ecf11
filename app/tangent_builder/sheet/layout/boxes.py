"""Framed numbers, and places to write in pencil."""

from collections.abc import Sequence
from math import ceil

from reportlab.platypus import Flowable

from .columns import Columns
from .rows import HAIRLINE, THIN, UNBOUNDED, Row, heading, rule, set_pen
from .text import LARGE, SMALL, Style, Text

WRITING_HEIGHT = 16


class Box(Flowable):
    """A stack of things in a rounded frame."""

    def __init__(self, *items: Flowable, weight: float = THIN, pad: float = 3) -> None:
        super().__init__()
        self.content, self.weight, self.pad = Columns(items), weight, pad

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.width = width
        self.height = self.content.wrap(width - 2 * self.pad, UNBOUNDED)[1] + 2 * self.pad
        return self.width, self.height

    def draw(self) -> None:
        set_pen(self.canv, self.weight)
        self.canv.roundRect(0, 0, self.width, self.height, 4)
        self.content.drawOn(self.canv, self.pad, self.pad)


def tile(label: str, value: str = "", style: Style = LARGE, weight: float = THIN) -> Box:
    """A labelled number; with no value, a place to write one."""
    return Box(Text(SMALL.centered, label.upper()), Text(style.centered, value), weight=weight)


def tiles(*boxes: Flowable, after: float = 0) -> Row:
    return Row(boxes, gap=5, top=True, after=after)


class Ticks(Flowable):
    """Small boxes to cross off, in fives."""

    def __init__(self, count: int, side: float = 8.5, round_: bool = False) -> None:
        super().__init__()
        self.count, self.side, self.round = count, side, round_
        self.pitch = side + (2 if round_ else 0)
        self.five = 5 * self.pitch + 3

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        fives = max(int((width + 3) // self.five), 1)
        # Whole tens in each row are easier to count.
        self.across = 5 * (fives - fives % 2 or 1)
        self.width, self.height = width, max(ceil(self.count / self.across) * (self.side + 3) - 3, 0)
        return self.width, self.height

    def draw(self) -> None:
        set_pen(self.canv, THIN)
        for index in range(self.count):
            row, column = divmod(index, self.across)
            x = column // 5 * self.five + column % 5 * self.pitch
            y = self.height - self.side - row * (self.side + 3)
            if self.round:
                self.canv.circle(x + self.side / 2, y + self.side / 2, self.side / 2)
            else:
                self.canv.rect(x, y, self.side, self.side)


def writing_lines(count: int) -> list[Flowable]:
    return [Row([None], least=WRITING_HEIGHT, under=HAIRLINE) for _ in range(count)]


class RestOfPage(Flowable):
    """Fills what is left of a page: with the first of the offers that fits, then with lines for notes."""

    def __init__(self, offers: Sequence[Flowable] = (), only_on_page: int | None = None) -> None:
        super().__init__()
        self.offers, self.only_on_page = offers, only_on_page

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        wanted = self.only_on_page in (None, self.canv.getPageNumber())
        self.width, self.height = width, max(height, 0) if wanted else 0
        return self.width, self.height

    def draw(self) -> None:
        y = self.height
        for offer in self.offers:
            if (needed := offer.wrap(self.width, y)[1]) <= y:
                offer.drawOn(self.canv, 0, y - needed)
                y -= needed + offer.getSpaceAfter()
                break
        title = heading("Notes")
        y -= title.wrap(self.width, y)[1]
        if y >= WRITING_HEIGHT:
            title.drawOn(self.canv, 0, y)
            while (y := y - WRITING_HEIGHT) >= 0:
                rule(self.canv, HAIRLINE, 0, y, self.width, y)
