"""Framed numbers, and places to write in pencil."""

from math import ceil

from reportlab.platypus import Flowable

from .columns import Columns
from .rows import THIN, UNBOUNDED, Row, set_pen
from .text import LARGE, SMALL, Style, Text


class Box(Flowable):
    """A stack of things in a rounded frame."""

    def __init__(self, *items: Flowable, weight: float = THIN, pad: float = 3, least: float = 0) -> None:
        super().__init__()
        self.content, self.weight, self.pad, self.least = Columns(items), weight, pad, least

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.width = width
        self.height = max(self.content.wrap(width - 2 * self.pad, UNBOUNDED)[1] + 2 * self.pad, self.least)
        return self.width, self.height

    def draw(self) -> None:
        set_pen(self.canv, self.weight)
        self.canv.roundRect(0, 0, self.width, self.height, 4)
        self.content.drawOn(self.canv, self.pad, self.height - self.pad - self.content.height)


def tile(label: str, value: str = "", style: Style = LARGE, weight: float = THIN) -> Box:
    """A labelled number; with no value, a place to write one."""
    return Box(Text(SMALL.centered, label.upper()), Text(style.centered, value), weight=weight)


def tiles(*boxes: Flowable, after: float = 0) -> Row:
    return Row(boxes, gap=5, top=True, after=after)


class Ticks(Flowable):
    """Small boxes to cross off, in fives."""

    def __init__(self, count: int, side: float = 8.5, round_: bool = False, crossed: int = 0) -> None:
        super().__init__()
        self.count, self.side, self.round, self.crossed = count, side, round_, crossed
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
            if index < self.crossed:
                self.canv.line(x, y, x + self.side, y + self.side)
                self.canv.line(x, y + self.side, x + self.side, y)
