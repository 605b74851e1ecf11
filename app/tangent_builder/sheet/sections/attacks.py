"""Each attack with the bonus of each action, and room to write in weapons."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable

from ...combat.attacks import Attack, attacks
from ...rules.evaluation import Evaluation
from ...rules.stat import signed
from ..layout.columns import section
from ..layout.fillers import WRITING_HEIGHT
from ..layout.rows import HAIRLINE, THIN, Row
from ..layout.text import BODY, FIGURE, HEADING, SMALL, TABLE, Text
from .words import DASH, ordinal

_LEAST_ROWS = 5
_LEAST_ACTIONS = 3


def attack_table(evaluation: Evaluation) -> Iterator[Flowable]:
    book = evaluation.book
    found = attacks(evaluation.profile)
    count = max(_LEAST_ACTIONS, *(len(attack.actions) for attack in found))
    widths = [118, 24, *[32] * count, 66, None]
    labels = ["Rank", *map(ordinal, range(1, count + 1))]
    header = [
        Text(SMALL, "Attack"),
        *(Text(SMALL.centered, label) for label in labels),
        Text(SMALL.centered, "Damage"),
        Text(SMALL, "Weapon, range, ammunition"),
    ]
    cells: list[Sequence[Flowable | None]] = [_cells(attack, count) for attack in found]
    cells += [[None] * len(widths)] * max(_LEAST_ROWS - len(found), 1)
    dividers = (2, count + 2, count + 3)
    rows = [Row(row, widths, least=WRITING_HEIGHT, under=HAIRLINE, dividers=dividers) for row in cells]
    hint = (
        f"d{book.combat.die} + bonus must beat d{book.combat.die} + Defense, or reach "
        f"{book.combat.unopposed_cr} unopposed. Size is counted against a "
        f"{book.sizes[book.numbers.default_size].name} target."
    )
    yield section("Attacks", rows, header=Row(header, widths, under=THIN), hint=hint)


def _cells(attack: Attack, count: int) -> list[Flowable]:
    actions = [*map(signed, attack.actions)] or [DASH]
    actions += [""] * (count - len(actions))
    notes = [attack.use, attack.strike.why_none or ("" if attack.rank > 0 else "untrained: a full round")]
    dice = attack.dice or "_____"
    return [
        Text(BODY.bold, attack.name),
        Text(TABLE.centered, str(attack.rank)),
        *(Text(FIGURE.centered, bonus) for bonus in actions),
        Text(
            HEADING.centered,
            f"{dice} {attack.damage.signed}" if attack.actions else DASH,
        ),
        Text(SMALL, "; ".join(filter(None, notes))),
    ]
