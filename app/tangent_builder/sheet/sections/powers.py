"""Invocations and special abilities, with their numbers."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.reports.describe_devices import amount_kind, device_facts
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.effects.extras import power_results
from tangent_builder.rules.stats.powers.power import Power, essence_cost
from tangent_builder.sheet.layout.columns import section
from tangent_builder.sheet.layout.lines import Span
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, Row
from tangent_builder.sheet.layout.text import BODY, HEADING, SMALL, TABLE, Text, bold
from tangent_builder.sheet.words import DASH

_WIDTHS = (86, 22, 24, 28, 28, 38, None)
_SKILL_FACTS = ("Skill", "Composite of")
_FACTS = ("CR", "Time", "Range", "Area", "Duration", "Resisted by")


def power_list(evaluation: Evaluation) -> Iterator[Flowable]:
    if not evaluation.powers:
        return
    labels = (Text(SMALL.centered, label) for label in ("Rank", "Stage", "Check", "Aim", "Save CR"))
    header = Row([Text(SMALL, "Power"), *labels, Text(SMALL, "Effect")], _WIDTHS, under=THIN)
    costs = ", ".join(
        f"{cost} at CR {cr}" for cr, cost in evaluation.book.numbers.essence_by_cr.items() if cost
    )
    hint = f"Essence cost: {costs}" if evaluation.profile.key_ability_options else ""
    yield section(
        "Powers", [_row(evaluation, power) for power in evaluation.powers], header=header, hint=hint
    )


def _row(evaluation: Evaluation, power: Power) -> Row:
    facts = [("Kind", "Special ability")] if power.special else []
    if invocation := power.invocation:
        shown = _FACTS if power.special else (*_SKILL_FACTS, *_FACTS)
        kind = amount_kind(invocation.damage) if invocation.damage else ""
        facts += [("Dice", f"{power.damage} {kind}".strip()), ("Heals", power.healing)]
        results = power_results(evaluation.book, power)
        said = {label for label, _ in results} | {"Area" for each in power.measures if each.of == "area"}
        facts += results
        facts += [fact for fact in device_facts(evaluation.book, invocation) if fact[0] in set(shown) - said]
        if cost := essence_cost(evaluation.book, power):
            facts.append(("Essence", f"{cost} in a fight"))
    labelled: Iterator[tuple[Span, str]] = (
        (bold(label.replace(" ", "\u00a0")), f"\u00a0{text}  ") for label, text in facts if text
    )
    cells = [
        Text(BODY.bold, power.name),
        *(Text(TABLE.centered, str(number)) for number in (power.rank, power.stage)),
        *(Text(HEADING.centered, stat.signed) for stat in (power.check, power.aim)),
        Text(HEADING.centered, DASH if power.save_cr is None else str(power.save_cr)),
        Text(
            TABLE,
            f"{invocation.summary}  " if invocation else "",
            *(part for pair in labelled for part in pair),
        ),
    ]
    return Row(cells, _WIDTHS, pad=2, under=HAIRLINE, top=True)
