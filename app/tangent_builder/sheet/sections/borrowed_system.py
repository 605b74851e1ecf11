"""The page for a damage system from another game: its tables, and a worksheet."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.damage_systems import borrowed
from tangent_builder.damage_systems.interface import Table
from tangent_builder.rulebook.damage_system_names import OWN, chosen
from tangent_builder.rules import Evaluation
from tangent_builder.sheet.layout.columns import Columns, section, with_next
from tangent_builder.sheet.layout.fillers import WRITING_HEIGHT, RestOfPage
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, UNBOUNDED, Row
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text, bold

_HITS = 6
_HIT_WIDTHS = (20, 130, 50, 50, 70, None)
_WIDEST_FIXED = 190


def borrowed_system(evaluation: Evaluation, asked: str = "") -> Iterator[Flowable]:
    system_id = chosen(evaluation.campaign.damage_system, asked, evaluation.character.damage_system)
    if system_id == OWN:
        return
    system = borrowed(system_id)
    warning = "This is not a Tangent rule, and changes no number on the other pages."
    about = Text(TABLE, bold(warning), f" {system.summary}")
    yield Columns([about], title=f"Damage system: {system.name}", hint="From another game", after=5)
    yield from map(_table, system.tables())
    yield _worksheet(system.unit)
    yield RestOfPage()


def _table(table: Table) -> Flowable:
    widths = _widths(table)
    header = Row([Text(SMALL.bold, cell) for cell in table.header], widths, gap=10, under=THIN)
    rows = [
        Row([Text(SMALL, cell) for cell in row], widths, gap=10, pad=0.5, under=HAIRLINE, top=True)
        for row in table.rows
    ]
    return Columns([with_next(Text(TABLE.bold, table.title.upper())), with_next(header), *rows], after=6)


def _widths(table: Table) -> list[float | None]:
    """A column of short cells takes what it needs, and the last and the long ones share the rest."""
    needed = [max(map(_width, column)) for column in zip(table.header, *table.rows, strict=True)]
    return [*(None if each > _WIDEST_FIXED else each for each in needed[:-1]), None]


def _width(cell: str) -> float:
    text = Text(SMALL.bold, cell)
    text.wrap(UNBOUNDED, UNBOUNDED)
    return max((line.width for line in text.lines), default=0) + 1


def _worksheet(unit: str) -> Flowable:
    labels = (
        "Hit",
        "Attack, type and place",
        "Damage",
        "Stopped",
        f"{unit.capitalize()} taken",
        "Effects, and what is left",
    )
    header = Row([Text(SMALL, label) for label in labels], _HIT_WIDTHS, under=THIN)
    rows = [
        Row(
            [Text(TABLE, str(hit)), *[None] * (len(labels) - 1)],
            _HIT_WIDTHS,
            least=WRITING_HEIGHT,
            under=HAIRLINE,
            dividers=range(1, len(labels)),
        )
        for hit in range(1, _HITS + 1)
    ]
    return section("Worksheet", rows, header=header, hint="One line for each hit")
