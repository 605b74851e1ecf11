"""Ways to win room on a crowded leaf. The type stays as large, and no word is lost."""

from dataclasses import replace
from itertools import groupby

from reportlab.platypus import Flowable

from .columns import Columns
from .lines import Span
from .rows import Row
from .text import SMALL, Text

_GAP, _GAP_INSIDE = 5, 2
_SMALL_LEADING = 8
_ROW_HEIGHT = 13
_BULLET = Span("  •\u00a0")


def close_up(flowable: Flowable, gap: float = _GAP) -> Flowable:
    """With less space after it and between its lines. It must not have been wrapped."""
    flowable.spaceAfter = min(flowable.getSpaceAfter(), gap)
    if isinstance(flowable, Text) and flowable.style.size == SMALL.size:
        flowable.style = replace(flowable.style, leading=_SMALL_LEADING)
    elif isinstance(flowable, Row):
        flowable.least = min(flowable.least, _ROW_HEIGHT)
        for cell in flowable.cells:
            close_up(cell, _GAP_INSIDE)
    elif isinstance(flowable, Columns):
        for item in (*flowable.banner, *flowable.items):
            close_up(item, _GAP_INSIDE)
    return flowable


def run_together(flowable: Flowable) -> Flowable:
    """Paragraphs that were set in columns become one, since each would end in a part of a line."""
    if isinstance(flowable, Columns) and flowable.count > 1:
        items: list[Flowable] = []
        for plain, found in groupby(flowable.items, lambda item: isinstance(item, Text)):
            if plain:
                spans = [span for each in found if isinstance(each, Text) for span in (_BULLET, *each.spans)]
                items.append(Text(SMALL, *spans[1:]))
            else:
                items += found
        flowable.items, flowable.count = items, 1
    return flowable
