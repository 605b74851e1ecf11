"""The printed calculator: the chance to hit for each attack, action and range."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.combat.odds.hit_chance import chance_to_land
from tangent_builder.combat.resolution.power import casting_of, chance_to_cast
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.combat import Combat
from tangent_builder.rules import Evaluation
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import attacks
from tangent_builder.sheet.layout.columns import Columns, section, with_next
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, Row
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text, bold
from tangent_builder.sheet.words import DASH, ordinal, shortened, whole_percent
from tangent_builder.text import signed

DEFENSES = (*range(13), 14, 16, 18, 20)
_WIDTHS = (149, 24, 29, *[None] * len(DEFENSES))
_MOST_LETTERS = 600
_DIVIDERS = (2, 3, 8, 13)


def hit_chances(evaluation: Evaluation) -> Iterator[Flowable]:
    rules = evaluation.book.combat
    alike: dict[object, list[Attack]] = {}
    # Untrained kicks too, since the table of mean damage and the form have them.
    for attack in attacks(evaluation.profile, whole_body=True):
        if attack.actions:
            cast = chance_to_cast(evaluation.book, casting_of(attack))
            alike.setdefault(
                (
                    attack.actions,
                    attack.bands,
                    attack.range_penalty,
                    attack.advantage,
                    attack.save and (attack.save.check, attack.save.success),
                    attack.save_crs,
                    cast,
                ),
                [],
            ).append(attack)
    if not alike:
        return
    rows = [row for group in alike.values() for row in _rows(evaluation.book, group)]
    rows[-1].spaceAfter = 4
    with_next(rows[-1])
    hint = "In percent, worked out from every roll of the dice and rounded"
    yield section("Combat calculator: chance to hit", [*rows, _key(rules)], header=_header(), hint=hint)


def _header() -> Flowable:
    over = Row(
        [None, Text(SMALL.bold.centered, "TARGET'S DEFENSE SCORE")], [sum(filter(None, _WIDTHS)), None]
    )
    cells = [
        Text(SMALL, "Attack, action and range"),
        *(Text(SMALL.centered, label) for label in ("Bonus", "Unopp.")),
        *(Text(TABLE.bold.centered, str(defense)) for defense in DEFENSES),
    ]
    return Columns([over, Row(cells, _WIDTHS, gap=0, least=11, under=THIN)])


def _rows(book: Rulebook, alike: list[Attack]) -> Iterator[Row]:
    """Attacks with the same bonuses share their rows, and each bonus has one."""
    names = "  ·  ".join(dict.fromkeys(attack.name for attack in alike))
    names += {1: " (with Advantage)", -1: " (with Disadvantage)"}.get(alike[0].advantage, "")
    first = alike[0]
    if first.save:
        names += f" (by the target's {book.checks[first.save.check].name} bonus, in place of its Defense)"
    if (cast := chance_to_cast(book, casting_of(first))) < 1:
        names += f" (counting a {whole_percent(cast)}% chance to cast it)"
    yield with_next(Row([Text(TABLE.bold, shortened(names, _MOST_LETTERS))], least=12, under=HAIRLINE))
    occasions: dict[int, list[str]] = {}
    for action, band, bonus in sorted(alike[0].strikes(), key=lambda strike: -strike.bonus):
        occasions.setdefault(bonus, []).append(f"{ordinal(action)}\u00a0{band.name}")
    for bonus, labels in occasions.items():
        chances = [
            DASH
            if first.save and defense is None
            else whole_percent(chance_to_land(book, first, bonus, defense))
            for defense in (None, *DEFENSES)
        ]
        cells = [
            Text(SMALL, ", ".join(labels)),
            Text(SMALL.bold.centered, f"CR {first.save_cr_at(bonus)}")
            if first.save
            else Text(TABLE.bold.centered, signed(bonus)),
            *(Text(TABLE.centered, chance) for chance in chances),
        ]
        last = bonus == min(occasions)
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
