"""What a sheet is made of. All text is plain."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tangent_builder.campaign.findings import Step
from tangent_builder.rulebook.places import Place
from tangent_builder.rules.stats.stat import Stat
from tangent_builder.ui.kit.glyphs import Glyph
from tangent_builder.ui.kit.theme import Tone

Shape = Literal["title", "tile", "pair", "row"]
"""Tiles and pairs stand side by side. A title or a row has its line to itself, and may have text under it."""
ATTACK = "attack."
"""Before the key of an attack, to tell it from that of a roll."""


class CellSource(NamedTuple):
    """Where in the builder something is changed."""

    step: Step
    place: Place = ()
    subject: str = ""


class Chip(NamedTuple):
    """A small button in a row."""

    text: str
    name: str
    """Says what it acts on, since the same text stands in many rows."""
    command: Callable[[], object]


class Cell(NamedTuple):
    key: str
    name: str
    figure: str = ""
    shape: Shape = "row"
    note: str = ""
    """A few words after the name."""
    facts: str = ""
    text: str = ""
    stat: Stat | None = None
    """Its sum shows on hover."""
    roll: str = ""
    """The key of what Play rolls for it."""
    source: CellSource | None = None
    tone: Tone = ""
    minor: bool = False
    """Shown only when it is asked for, as an untrained skill is."""
    chips: tuple[Chip, ...] = ()
    remark: str = ""
    """More for the tooltip."""
    picture: str | Glyph = ""
    """A title's portrait, or what stands in for one."""


class Section(NamedTuple):
    key: str
    title: str
    cells: tuple[Cell, ...]
    wide: bool = False
    """It runs across all the columns."""
    tone: Tone = ""
