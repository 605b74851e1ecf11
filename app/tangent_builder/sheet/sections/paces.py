"""Every pace of every way that the character can move."""

from collections.abc import Iterator
from itertools import groupby

from reportlab.platypus import Flowable

from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.movement import PaceSpeed
from tangent_builder.sheet.layout.columns import Columns, section
from tangent_builder.sheet.layout.rows import HAIRLINE, Row
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text, bold
from tangent_builder.text import signed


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


def _cell(speed: PaceSpeed) -> Flowable:
    pace = speed.pace
    costs = ", ".join(filter(None, (signed(pace.modifier) if pace.modifier else "", pace.check)))
    return Columns(
        [Text(TABLE, f"{pace.name} ", bold(str(speed.feet))), *([Text(SMALL, costs)] if costs else [])]
    )
