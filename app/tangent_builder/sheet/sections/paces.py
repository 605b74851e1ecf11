"""Every pace of every way that the character can move."""

from collections.abc import Iterator
from itertools import groupby

from reportlab.platypus import Flowable

from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.movement import PaceSpeed
from tangent_builder.sheet.layout.columns import Columns, section
from tangent_builder.sheet.layout.rows import HAIRLINE, Row
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text, bold, run_on
from tangent_builder.text import joined, signed


def pace_table(evaluation: Evaluation) -> Iterator[Flowable]:
    modes = [list(found) for _, found in groupby(evaluation.profile.paces(), lambda speed: speed.pace.mode)]
    if not modes:
        return
    most = max(map(len, modes))
    rows = [
        Row([*map(_cell, speeds), *[None] * (most - len(speeds))], pad=1.5, under=HAIRLINE, top=True)
        for speeds in modes
    ]
    yield section(
        "Paces", rows, hint="In feet. Under each, the modifier to fine or quiet work and any check needed."
    )


def paces_in_brief(evaluation: Evaluation) -> Iterator[Text]:
    """Those of the fastest way to move, and of walking."""
    paces = evaluation.profile.paces()
    modes = {"walk", *(each.pace.mode for each in sorted(paces, key=lambda each: -each.feet)[:1])}
    if found := [
        (each.pace.name, f"{each.feet} ft" + (f" ({costs})" if (costs := _costs(each)) else ""))
        for each in paces
        if each.pace.mode in modes
    ]:
        yield Text(SMALL, *run_on(found), "A modifier is to fine or quiet work.")


def _costs(speed: PaceSpeed) -> str:
    return joined(speed.pace.modifier and signed(speed.pace.modifier), speed.pace.check)


def _cell(speed: PaceSpeed) -> Flowable:
    pace, costs = speed.pace, _costs(speed)
    return Columns(
        [Text(TABLE, f"{pace.name} ", bold(str(speed.feet))), *([Text(SMALL, costs)] if costs else [])]
    )
