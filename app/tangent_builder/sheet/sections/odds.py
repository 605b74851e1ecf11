"""The printed calculator: the chance to hit for each attack, action and range."""

from collections.abc import Iterator
from fractions import Fraction

from reportlab.platypus import Flowable

from ...combat.attacks import Attack, attacks
from ...combat.odds import hit_chance
from ...rules.evaluation import Evaluation
from ...rules.schema.combat import Combat
from ...rules.stat import signed
from ..layout.columns import Columns, section, with_next
from ..layout.rows import HAIRLINE, THIN, Row
from ..layout.text import SMALL, TABLE, Text, bold
from .words import ordinal

DEFENSES = (*range(13), 14, 16, 18, 20)
_WIDTHS = (84, 19, 46, 24, 29, *[None] * len(DEFENSES))
_DIVIDERS = (4, 5, 10, 15)


def hit_chances(evaluation: Evaluation) -> Iterator[Flowable]:
    rules = evaluation.book.combat
    able = [attack for attack in attacks(evaluation.profile) if attack.actions]
    if not able:
        return
    rows = [row for attack in able for row in _rows(rules, attack)]
    rows[-1].spaceAfter = 4
    with_next(rows[-1])
    hint = "In percent, worked out from every roll of the dice and rounded"
    yield section("Combat calculator: chance to hit", [*rows, _key(rules)], header=_header(), hint=hint)


def percent(chance: Fraction) -> str:
    """Rounded half up, but never to a certainty that it is not."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99" if rounded else "<1"
    return str(rounded)


def _header() -> Flowable:
    over = Row(
        [None, Text(SMALL.bold.centered, "TARGET'S DEFENSE SCORE")], [sum(filter(None, _WIDTHS)), None]
    )
    cells = [
        *(Text(SMALL, label) for label in ("Attack", "Act.", "Range")),
        *(Text(SMALL.centered, label) for label in ("Bonus", "Unopp.")),
        *(Text(TABLE.bold.centered, str(defense)) for defense in DEFENSES),
    ]
    return Columns([over, Row(cells, _WIDTHS, gap=0, least=11, under=THIN)])


def _rows(rules: Combat, attack: Attack) -> Iterator[Row]:
    """The ranges of one action stay on one page, under the attack's name."""
    for action, band, bonus in attack.strikes():
        first, last = band is attack.bands[0], band is attack.bands[-1]
        chances = [percent(hit_chance(rules, bonus, defense)) for defense in (None, *DEFENSES)]
        cells = [
            Text(TABLE.bold, attack.name if first else ""),
            Text(TABLE, ordinal(action) if first else ""),
            Text(TABLE, band.name),
            Text(TABLE.bold.centered, signed(bonus)),
            *(Text(TABLE.centered, chance) for chance in chances),
        ]
        row = Row(cells, _WIDTHS, gap=0, least=11, under=THIN if last else HAIRLINE, dividers=_DIVIDERS)
        yield row if last else with_next(row)


def _key(rules: Combat) -> Text:
    naturals = " and ".join(f"{face} counts {value}" for face, value in sorted(rules.naturals.items()))
    return Text(
        SMALL,
        *(part for band in rules.ranges for part in (bold(band.name), f" {band.summary}.  ")),
        bold("Unopp."),
        f" the target does not defend: reach {rules.unopposed_cr}.  On either side a natural {naturals}.  "
        "Against a defender, each +1 from any other source counts as 1 less Defense.",
    )
