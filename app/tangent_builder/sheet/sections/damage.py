"""The printed calculator: what each attack's hit does on average, by the armor that it meets."""

from collections.abc import Iterator

from reportlab.platypus import Flowable

from tangent_builder.combat.fighter.fighter import scenario_for
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.scenario import Situation, Target
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.sheet.form.model import Model
from tangent_builder.sheet.layout.columns import Columns, section
from tangent_builder.sheet.layout.rows import HAIRLINE, THIN, Row
from tangent_builder.sheet.layout.text import SMALL, TABLE, Text
from tangent_builder.sheet.words import DASH, shortened

ARMORS = (0, 2, 5, 8, 10, 12, 15, 20, 25, 30, 40, 50)
_WIDTHS = (149, 53, *[None] * len(ARMORS))
_DIVIDERS = (2, 6, 10)
_MOST_LETTERS = 120
_MOST_WITH_TENTHS = 99.9


def mean_damage(character: CharacterInPlay) -> Iterator[Flowable]:
    model = Model(character)
    if not model.attacks:
        return
    over = Row([None, Text(SMALL.bold.centered, "TARGET'S ARMOR DR")], [sum(filter(None, _WIDTHS)), None])
    labels = [Text(SMALL, "Attack"), Text(SMALL.centered, "Damage")]
    labels += [Text(TABLE.bold.centered, str(armor)) for armor in ARMORS]
    header = Columns([over, Row(labels, _WIDTHS, gap=0, least=11, under=THIN)])
    rows = [_row(model, number, attack) for number, attack in enumerate(model.attacks, 1)]
    hint = "An unopposed 1st action that hits or is not saved against, with criticals, before Toughness"
    yield section("Combat calculator: mean damage", rows, header=header, hint=hint)


def _row(model: Model, number: int, attack: Attack) -> Row:
    cells = [
        Text(TABLE.bold, f"{number}. {shortened(attack.name, _MOST_LETTERS)}"),
        Text(SMALL.centered, attack.damage_text),
        *(Text(TABLE.centered, _mean(model, attack, armor)) for armor in ARMORS),
    ]
    return Row(cells, _WIDTHS, gap=0, least=11, under=HAIRLINE, dividers=_DIVIDERS)


def _mean(model: Model, attack: Attack, armor: int) -> str:
    situation = Situation(range=model.bands(attack)[0].id)
    target = Target(armor=armor, fails=tuple(model.book.checks))
    found = odds(model.book, scenario_for(attack, target, situation))
    if not found.hit:
        return DASH
    mean = found.mean / found.hit
    return f"{mean:.1f}" if mean <= _MOST_WITH_TENTHS else f"{mean:.0f}"
