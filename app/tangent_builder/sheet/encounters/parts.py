"""What the cards and the encounter sheet share: a fighter's lines, and boxes for its wounds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import ceil

from reportlab.platypus import Flowable

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.supplies import Gauge
from tangent_builder.reports.npcs.stat_block import BlockAttack, BlockLine
from tangent_builder.sheet.layout.boxes import Ticks
from tangent_builder.sheet.layout.text import SMALL, Style, Text, bold
from tangent_builder.text import joined

TIGHT = Style(SMALL.size, 8.5)
BOX = 6.5
# Lethal damage is the usual kind, so Health comes first.
_POOLS = ("health", "structure", "vitality", "ap", "essence")
_NO_BREAK = "\u00a0"


def figures(lines: Iterable[BlockLine], style: Style = TIGHT, after: float = 0) -> Text:
    """In one paragraph, where each bold number stays with its label."""
    parts = (
        part
        for line in lines
        for part in (f"{line.label} ".replace(" ", _NO_BREAK), bold(line.text.replace(" / ", "/")), "    ")
    )
    return Text(style, *parts, after=after)


def attack_line(attack: BlockAttack, style: Style = TIGHT) -> Text:
    numbers = f"{attack.strikes.replace(' / ', '/')}  {attack.damage}"
    rest = joined(attack.range, attack.remarks)
    return Text(style, bold(attack.name), f"  {numbers}", rest and f", {rest}")


def pools_of(fighter: CharacterInPlay) -> list[Gauge]:
    """Those that get boxes."""
    return [pool for key in _POOLS if (pool := fighter.pools.get(key)) and pool.full > 0]


def points_per_box(pool: Gauge, most_boxes: int) -> int:
    """A number that is easy to count in."""
    steps: Iterator[int] = (first * 10**zeros for zeros in count() for first in (1, 2, 5))
    return next(each for each in steps if pool.full <= each * most_boxes)


def pool_title(pool: Gauge, most_boxes: int) -> Text:
    each = points_per_box(pool, most_boxes)
    return Text(TIGHT, f"{pool.name} ", bold(f"{pool.full:,}"), f"  ({each:,} a box)" if each > 1 else "")


def pool_boxes(pool: Gauge, most_boxes: int) -> Flowable:
    """A box is crossed once all its points are lost."""
    each = points_per_box(pool, most_boxes)
    boxes = ceil(pool.full / each)
    return Ticks(boxes, BOX, crossed=(pool.full - pool.now) // each if pool.now > 0 else boxes)


def is_one_hit(pools: Sequence[Gauge]) -> bool:
    return [pool.full for pool in pools] == [1]
