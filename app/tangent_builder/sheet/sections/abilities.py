"""Each ability over its check."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rules import Evaluation
from tangent_builder.sheet.layout.boxes import Box, tiles
from tangent_builder.sheet.layout.columns import SECTION_GAP
from tangent_builder.sheet.layout.rows import HAIRLINE, THICK, Row
from tangent_builder.sheet.layout.text import BODY, FIGURE, HUGE, TABLE, Text


def abilities(evaluation: Evaluation) -> Iterator[Flowable]:
    yield tiles(
        *(_card(evaluation, entry) for entry in evaluation.book.abilities.values()), after=SECTION_GAP
    )


def _card(evaluation: Evaluation, ability: Entry) -> Box:
    checks = [
        evaluation.stat(f"check.{check.id}")
        for check in evaluation.book.checks.values()
        if check.ability == ability.id
    ]
    return Box(
        Text(TABLE.bold.centered, ability.name.upper()),
        Row([Text(HUGE.centered, evaluation.stat(f"ability.{ability.id}").signed)], under=HAIRLINE, after=3),
        *(
            Row([Text(BODY, check.name), Text(FIGURE.right, check.signed)], [41, None], gap=0)
            for check in checks
        ),
        weight=THICK,
        pad=5,
    )
