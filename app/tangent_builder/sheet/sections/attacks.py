"""Each attack with the bonus of each action, and room to write in weapons."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.sheet.layout.columns import section
from tangent_builder.sheet.layout.fillers import WRITING_HEIGHT
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, Row
from tangent_builder.sheet.layout.text import FIGURE, HEADING, SMALL, TABLE, Text, bold, fitted
from tangent_builder.sheet.words import DASH, ordinal
from tangent_builder.text import either

_LEAST_ROWS, _LEAST_BRIEF_ROWS = 5, 3
_LEAST_ACTIONS = 2
_DAMAGE_WIDTH = 62


def attack_table(evaluation: Evaluation, *, brief: bool = False) -> Iterator[Flowable]:
    least = _LEAST_BRIEF_ROWS if brief else _LEAST_ROWS
    book, (header, *rows) = evaluation.book, attack_rows(evaluation.attacks, least)
    hint = (
        f"d{book.combat.die} + bonus must beat d{book.combat.die} + Defense, or reach "
        f"{book.combat.unopposed_cr} unopposed. Size is counted against a "
        f"{book.sizes[book.numbers.default_size].name} target."
    )
    yield section("Attacks", rows, header=header, hint=hint)


def attack_rows(found: Sequence[Attack], least: int = 0) -> list[Row]:
    """The header first."""
    count = max([_LEAST_ACTIONS, *(len(attack.actions) for attack in found)])
    widths = [100, 20, *[26] * count, _DAMAGE_WIDTH, None, 44]
    labels = ["Rank", *map(ordinal, range(1, count + 1))]
    header = [
        Text(SMALL, "Attack"),
        *(Text(SMALL.centered, label) for label in labels),
        Text(SMALL.centered, "Damage"),
        _inset(Text(SMALL, "Type, range and notes")),
        Text(SMALL.centered, "Ammo"),
    ]
    cells: list[Sequence[Flowable | None]] = [_cells(attack, count) for attack in found]
    cells += [[None] * len(widths)] * max(least - len(found), 0)
    dividers = (2, count + 2, count + 3, count + 4)
    rows = [
        Row(row, widths, least=WRITING_HEIGHT, pad=0.5, under=HAIRLINE, dividers=dividers) for row in cells
    ]
    return [Row(header, widths, under=THIN), *rows]


def _inset(text: Text) -> Row:
    """Clear of the divider at its left."""
    return Row([None, text], [2.5, None], gap=0)


def _cells(attack: Attack, count: int) -> list[Flowable]:
    actions = attack.action_texts or [DASH]
    actions += [""] * (count - len(actions))
    essentials = ", ".join(filter(None, (attack.type_text, attack.range_text)))
    picks = list(dict.fromkeys(each.name for each in attack.counted))
    remarks = ", ".join(filter(None, (attack.remarks, f"with {either(picks, 'and')}" if picks else "")))
    return [
        Text(TABLE.bold, attack.name),
        Text(TABLE.centered, str(attack.rank)),
        *(Text((SMALL.bold if attack.save else FIGURE).centered, bonus) for bonus in actions),
        fitted(attack.damage_text, _DAMAGE_WIDTH, HEADING.centered, TABLE.bold.centered, SMALL.bold.centered),
        _inset(Text(SMALL, bold(essentials), f"  {remarks}" if essentials else remarks)),
        Text(SMALL.right, f"/ {attack.weapon.capacity}" if attack.weapon.capacity else ""),
    ]
