"""The steps from a hit to the damage done, with columns to work in: rulings A4 to A6."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.rules import Evaluation
from tangent_builder.sheet.layout.columns import section, with_next
from tangent_builder.sheet.layout.rows import HAIRLINE, THICK, THIN, Row
from tangent_builder.sheet.layout.text import BODY, FIGURE, SMALL, Text, bold
from tangent_builder.sheet.words import shortened
from tangent_builder.text import counted

_HITS = 5
_MOST_NAMED = 10
_MOST_LETTERS = 60
_WIDTHS = (14, 96, None, *[28] * _HITS)


def damage_worksheet(evaluation: Evaluation) -> Iterator[Flowable]:
    numbers = [Text(SMALL.centered, f"Hit {number}") for number in range(1, _HITS + 1)]
    header = Row([None, Text(SMALL, "Step"), None, *numbers], _WIDTHS, under=THIN)
    rows = [
        with_next(
            Row(
                [Text(FIGURE.centered, sign), Text(BODY.bold, step), Text(SMALL, how), *[None] * _HITS],
                _WIDTHS,
                least=16,
                pad=1,
                under=THICK if sign == "=" else HAIRLINE,
                dividers=range(3, 3 + _HITS),
            )
        )
        for sign, step, how in _steps(evaluation)
    ]
    yield section(
        "Combat calculator: damage", rows, header=header, hint="One column for each hit, given or taken"
    )


def damage_steps(evaluation: Evaluation) -> Text:
    """The worksheet as one sum, which starts from an attack's whole roll."""
    die = evaluation.book.combat.die
    return Text(
        SMALL,
        bold("Damage"),
        f" = the attack's roll (a natural {die} doubles its dice;"
        " a natural 1 adds no ability, rank or sneak dice)"
        " − the Defense score of a target that defended − force field − armor DR less penetration."
        " If 1 or more gets through: + sneak and burst dice − Toughness.",
    )


def _steps(evaluation: Evaluation) -> list[tuple[str, str, str]]:
    added = ", ".join(
        dict.fromkeys(
            f"{shortened(attack.name, _MOST_LETTERS)}\u00a0{attack.damage.signed}"
            for attack in evaluation.attacks[:_MOST_NAMED]
            if attack.actions
        )
    )
    defense, toughness = map(evaluation.stat, ("defense", "toughness"))
    critical = f"A natural {evaluation.book.combat.die} doubles what they roll."
    return [
        ("", "Weapon dice", f"{critical} {_by_size(evaluation)}"),
        ("+", "Weapon bonus", "The flat number after the weapon's dice."),
        (
            "+",
            "Ability and rank",
            "Not on a natural 1." + (f" Already in page 1's damage: {added}." if added else ""),
        ),
        ("−", "Defense score", f"If the target defended and it is above 0. Yours: {defense.text}."),
        ("−", "Force field", "Its DR, or the AP left if fewer. A greater blow drains that many AP."),
        ("−", "Armor", "The location's DR less penetration, at least 0. Yours is on page 1."),
        ("=", "Gets through", "If this is less than 1, stop: no damage."),
        (
            "+",
            "Sneak and burst dice",
            "Burst: a die for each further round that hits. Sneak: none on a natural 1.",
        ),
        ("−", "Toughness", f"A negative Toughness adds. Yours: {toughness.text}."),
        ("=", "Damage", "Never below 0."),
    ]


def _by_size(evaluation: Evaluation) -> str:
    size = evaluation.profile.size
    if size.dice_times > 1:
        return f"Being {size.name}, you roll {size.dice_times} times as many, as page 1 shows."
    if size.die_steps:
        ladder = ", ".join(f"d{sides}" for sides in evaluation.book.combat.die_ladder)
        steps = counted(size.die_steps, "step")
        return f"Being {size.name}, you roll dice {steps} smaller, as page 1 shows. The steps: {ladder}."
    return ""
