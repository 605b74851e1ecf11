"""The printed calculator: the chance to hit for each attack, action and range."""

from collections.abc import Iterable, Iterator

from reportlab.platypus import Flowable

from tangent_builder.combat.odds.hit_chance import chance_to_land
from tangent_builder.combat.resolution.power import casting_of, chance_to_cast
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.combat import Combat, RangeBand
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
    book = evaluation.book
    # Untrained kicks too, since the table of mean damage and the form have them.
    groups = _alike(book, attacks(evaluation.profile, whole_body=True))
    if not groups:
        return
    rows = [row for group in groups for row in _rows(book, group)]
    rows[-1].spaceAfter = 4
    with_next(rows[-1])
    hint = "In percent, worked out from every roll of the dice and rounded"
    yield section("Combat calculator: chance to hit", [*rows, _key(book.combat)], header=_header(), hint=hint)


def chances_in_brief(evaluation: Evaluation, foot: Flowable) -> Flowable:
    """A row for the first action of each attack, at its usual range."""
    book = evaluation.book
    rows = [
        _chances(book, group[0], group[0].actions[0], _names(book, group, brief=True))
        for group in _alike(book, evaluation.attacks)
    ]
    table = [with_next(_labels("1st action")), *rows] if rows else []
    hint = "Percent to hit, by the target's Defense score or the save that is named"
    return section("Combat calculator", [*table, Row([_key(book.combat)], pad=1.5), foot], hint=hint)


def _alike(book: Rulebook, found: Iterable[Attack]) -> list[list[Attack]]:
    alike: dict[object, list[Attack]] = {}
    for attack in found:
        if attack.actions:
            cast = chance_to_cast(book, casting_of(attack))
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
    return list(alike.values())


def _header() -> Flowable:
    over = Row(
        [None, Text(SMALL.bold.centered, "TARGET'S DEFENSE SCORE")], [sum(filter(None, _WIDTHS)), None]
    )
    return Columns([over, _labels("Attack, action and range")])


def _labels(first: str) -> Row:
    cells = [
        Text(SMALL, first),
        *(Text(SMALL.centered, label) for label in ("Bonus", "Unopp.")),
        *(Text(TABLE.bold.centered, str(defense)) for defense in DEFENSES),
    ]
    return Row(cells, _WIDTHS, gap=0, least=11, under=THIN)


def _names(book: Rulebook, alike: list[Attack], *, brief: bool = False) -> str:
    first = alike[0]
    names = "  ·  ".join(dict.fromkeys(attack.name for attack in alike))
    names += {1: " (with Advantage)", -1: " (with Disadvantage)"}.get(first.advantage, "")
    if first.save:
        check = book.checks[first.save.check].name
        names += f" ({check})" if brief else f" (by the target's {check} bonus, in place of its Defense)"
    if (cast := chance_to_cast(book, casting_of(first))) < 1:
        chance = whole_percent(cast)
        names += f" (cast {chance}%)" if brief else f" (counting a {chance}% chance to cast it)"
    return shortened(names, _MOST_LETTERS)


def _rows(book: Rulebook, alike: list[Attack]) -> Iterator[Row]:
    """Attacks with the same bonuses share their rows, and each bonus has one."""
    yield with_next(Row([Text(TABLE.bold, _names(book, alike))], least=12, under=HAIRLINE))
    occasions: dict[int, list[str]] = {}
    for action, band, bonus in sorted(alike[0].strikes(), key=lambda strike: -strike.bonus):
        occasions.setdefault(bonus, []).append(f"{ordinal(action)}\u00a0{band.name}")
    for bonus, labels in occasions.items():
        last = bonus == min(occasions)
        row = _chances(book, alike[0], bonus, ", ".join(labels), THIN if last else HAIRLINE)
        yield row if last else with_next(row)


def _chances(book: Rulebook, attack: Attack, bonus: int, label: str, under: float = HAIRLINE) -> Row:
    chances = [
        DASH
        if attack.save and defense is None
        else whole_percent(chance_to_land(book, attack, bonus, defense))
        for defense in (None, *DEFENSES)
    ]
    cells = [
        Text(SMALL, label),
        Text(SMALL.bold.centered, f"CR {attack.save_cr_at(bonus)}")
        if attack.save
        else Text(TABLE.bold.centered, signed(bonus)),
        *(Text(TABLE.centered, chance) for chance in chances),
    ]
    return Row(cells, _WIDTHS, gap=0, least=11, under=under, dividers=_DIVIDERS)


def _band(band: RangeBand) -> str:
    return f"({signed(band.strike)}) {band.summary}" if band.strike else band.summary


def _key(rules: Combat) -> Text:
    naturals = " and ".join(f"{face} counts {value}" for face, value in sorted(rules.naturals.items()))
    return Text(
        SMALL,
        *(part for band in rules.ranges for part in (bold(band.name), f" {_band(band)}.  ")),
        bold("Unopp."),
        f" the target does not defend: reach {rules.unopposed_cr}.  On either side a natural {naturals}.  "
        "Against a defender, each further +1 counts as 1 less Defense.",
    )
