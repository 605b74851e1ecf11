"""Invocations and special abilities, with their numbers."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.reports.describe_powers import power_facts, save_figure
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.powers.power import Power
from tangent_builder.sheet.layout.columns import section
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, Row
from tangent_builder.sheet.layout.text import BODY, HEADING, SMALL, TABLE, Text, run_on
from tangent_builder.sheet.words import DASH

_WIDTHS = (86, 22, 24, 28, 28, 38, None)
_IN_COLUMNS = ("Stage", "Check", "Aim", "Save CR")
_BRIEF_WIDTHS = (70, 18, 20, 25, 25, 34, None)


def power_list(evaluation: Evaluation, *, brief: bool = False) -> Iterator[Flowable]:
    if not evaluation.powers:
        return
    labels = (Text(SMALL.centered, label) for label in ("Rank", "Stage", "Check", "Aim", "Save CR"))
    header = Row(
        [Text(SMALL, "Power"), *labels, Text(SMALL, "Effect")],
        _BRIEF_WIDTHS if brief else _WIDTHS,
        under=THIN,
    )
    costs = ", ".join(
        f"{cost} at CR {cr}" for cr, cost in evaluation.book.numbers.essence_by_cr.items() if cost
    )
    hint = f"Essence cost: {costs}" if evaluation.profile.key_ability_options else ""
    yield section(
        "Powers", [_row(evaluation, power, brief) for power in evaluation.powers], header=header, hint=hint
    )


def _row(evaluation: Evaluation, power: Power, brief: bool) -> Row:
    summary = f"{power.invocation.summary}  " if power.invocation else ""
    cells = [
        Text((TABLE if brief else BODY).bold, power.name),
        *(Text(TABLE.centered, str(number)) for number in (power.rank, power.stage)),
        *(Text(HEADING.centered, stat.signed) for stat in (power.check, power.aim)),
        Text(HEADING.centered, save_figure(power) or DASH),
        Text(
            SMALL if brief else TABLE, summary, *run_on(power_facts(evaluation.profile, power, _IN_COLUMNS))
        ),
    ]
    return Row(cells, _BRIEF_WIDTHS if brief else _WIDTHS, pad=1 if brief else 2, under=HAIRLINE, top=True)
