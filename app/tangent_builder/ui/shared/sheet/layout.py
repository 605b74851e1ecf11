"""Where each part of a sheet goes, at any width."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QFontMetrics, QTextLayout, QTextOption

from tangent_builder.ui.kit.theme import font

from .cells import Cell, Chip, Section

GAP, PAD, INSET, HEADING = 8, 6, 6, 22
LINE, TITLE_LINE, PICTURE = 24, 28, 48
SMALL, TITLE = 12, 18
"""Font sizes in pixels."""
_LEAST_COLUMN, _MOST_COLUMNS = 350, 4
_GRIDS = {"tile": (56, 6, 46), "pair": (160, 4, LINE)}
"""The least width, the most across, and the height."""


class Spot(NamedTuple):
    """A cell or one of its chips, in its place."""

    box: QRect
    cell: Cell
    chip: Chip | None = None

    @property
    def key(self) -> tuple[str, int]:
        return self.cell.key, self.cell.chips.index(self.chip) if self.chip else -1


class Page(NamedTuple):
    cards: list[tuple[QRect, Section]]
    spots: list[Spot]
    height: int
    columns: dict[str, int]
    """That of each section, by its key."""


def wrapping() -> QTextOption:
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    return option


@lru_cache(maxsize=4096)
def text_height(text: str, width: int, pixels: int = SMALL, strong: bool = False) -> int:
    if not text:
        return 0
    layout, height = QTextLayout(text.replace("\n", "\u2028"), font(pixels, strong=strong)), 0.0
    layout.setTextOption(wrapping())
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(width, 1))
        height += ceil(line.height())
    layout.endLayout()
    return ceil(height)


@lru_cache(maxsize=4096)
def text_width(text: str, pixels: int = 13, strong: bool = True) -> int:
    return QFontMetrics(font(pixels, strong=strong)).horizontalAdvance(text)


def chip_width(chip: Chip) -> int:
    return text_width(chip.text, SMALL, False) + 18


def figure_width(cell: Cell) -> int:
    return max(text_width(cell.figure) + 12, 32) if cell.figure else 0


def indent(cell: Cell) -> int:
    return INSET + (PICTURE + 10 if cell.picture else 0)


def name_width(cell: Cell, width: int) -> int:
    """What the figure and the chips leave of the first line."""
    return (
        width - indent(cell) - INSET - figure_width(cell) - sum(chip_width(chip) + 4 for chip in cell.chips)
    )


def name_height(cell: Cell, width: int) -> int:
    """A name wraps, where a note is cut short."""
    if cell.shape == "title":
        return max(text_height(cell.name, name_width(cell, width), TITLE, True) + 4, TITLE_LINE)
    if cell.shape == "pair":
        return LINE
    return max(text_height(cell.name, name_width(cell, width), 13, True) + 8, LINE) if cell.name else 0


def column_count(width: int) -> int:
    return min(max((width + GAP) // (_LEAST_COLUMN + GAP), 1), _MOST_COLUMNS)


def lay_out(sections: Sequence[Section], width: int, kept: dict[str, int]) -> Page:
    """Each section goes to the shortest column, unless `kept` has one for it."""
    count = column_count(width)
    narrow, bottoms = (width + GAP) // count - GAP, [0] * count
    cards, spots, columns = [], list[Spot](), {}
    for section in sections:
        column = 0 if section.wide else kept.get(section.key, bottoms.index(min(bottoms)))
        left, top = column * (narrow + GAP), max(bottoms) if section.wide else bottoms[column]
        across = width if section.wide else narrow
        start = top + PAD + (HEADING if section.title else 0)
        placed = list(_place(section.cells, left + PAD, start, across - 2 * PAD))
        end = max((spot.box.bottom() + 1 for spot in placed), default=start) + PAD
        cards.append((QRect(left, top, across, end - top), section))
        spots += placed
        columns[section.key] = column
        for each in range(count) if section.wide else (column,):
            bottoms[each] = end + GAP
    return Page(cards, spots, max(max(bottoms) - GAP, 0), columns)


def _place(cells: Sequence[Cell], left: int, top: int, width: int) -> Iterator[Spot]:
    for shape, run in groupby(cells, lambda cell: cell.shape):
        alike = list(run)
        if shape in _GRIDS:
            least, most, height = _GRIDS[shape]
            across = min(max(width // least, 1), most)
            if shape == "tile":
                across = ceil(len(alike) / ceil(len(alike) / across))  # In even rows.
            gap = GAP if shape == "pair" else 0
            step = (width + gap) // across
            for place, cell in enumerate(alike):
                row, column = divmod(place, across)
                yield Spot(QRect(left + column * step, top + row * height, step - gap, height), cell)
            top += ceil(len(alike) / across) * height + 2
            continue
        for cell in alike:
            room = width - indent(cell) - INSET
            under = text_height(cell.facts, room) + text_height(cell.text, room)
            height = max(name_height(cell, width) + (under and under + 5), PICTURE + 4 if cell.picture else 0)
            yield Spot(QRect(left, top, width, height), cell)
            at = left + indent(cell) + name_width(cell, width)
            for chip in cell.chips:
                yield Spot(QRect(at, top + 2, chip_width(chip), LINE - 4), cell, chip)
                at += chip_width(chip) + 4
            top += height
