"""The fields for stances, immunities, riders, uses and numbers that grow."""

from functools import partial
from typing import Any

from tangent_builder.rulebook.schema.play import Uses
from tangent_builder.rulebook.schema.scales import Duration, Figure, Scale
from tangent_builder.rulebook.schema.stances import Immunity, Points, Stance, TemporaryPool
from tangent_builder.rulebook.schema.weapons import ConcussionSource, DamageType, Rider
from tangent_builder.rules.stats.effects.stances import MOST_POINTS
from tangent_builder.ui.kit.form import Field, Flag, Form, Line, Make, line, optional, rows, several
from tangent_builder.ui.kit.form.models import fields_of

from .effect_row import ATTACKS, DAMAGE
from .fields import NUMBER, numbers, one, record, table
from .options import Catalogue, Named, words

_OCCASIONS = {"hit": "A hit", "damage": "Any damage", "critical": "A critical", "sneak": "A Sneak Attack"}
_PERIODS = {"round": "Round", "day": "Day", "game": "Game", "supply": "Restocking", "any": "No limit"}


class ScaleInput(Form):
    """Its value is a plain number until something makes it grow."""

    def __init__(self, name: str, abilities: Named) -> None:
        per = table("more per ability point", ("Ability", one(abilities)), ("Each", NUMBER))
        fields = fields_of(Scale, *numbers(3, base="Number", per_rank="More per rank"), Field("per", "", per))
        super().__init__(*fields, name=name, sparse=True)

    def load(self, value: Any) -> None:
        super().load({"base": value} if isinstance(value, int) else value)

    def value(self) -> Any:
        scale = {key: part for key, part in super().value().items() if part}
        return scale if scale.keys() - {"base"} else scale.get("base", 0)


def _scale(offered: Catalogue) -> Make:
    return partial(ScaleInput, abilities=offered.refs("ability"))


def _lasts(offered: Catalogue) -> Field:
    units = {"round": "Rounds", "minute": "Minutes", "hour": "Hours"}
    duration = record(
        Duration, Field("amount", "How long", _scale(offered)), Field("unit", "In", one(units), 3)
    )
    return Field("lasts", "It lasts a set time", optional(duration))


def _conditions(offered: Catalogue) -> Named:
    """Without those that only wounds bring."""
    return {each.id: each.name for each in offered.book.conditions.values() if not each.automatic}


def riders(offered: Catalogue, label: str = "Conditions that a hit brings") -> Field:
    rider = record(
        Rider,
        Field("condition", "Condition", one(_conditions(offered)), 2),
        Field("on", "On", one(_OCCASIONS), 2),
        Field("attack", "In", one(ATTACKS, "Any attack"), 2),
        Field(
            "amount",
            "Damage each round",
            _scale(offered),
            when=lambda values: values["condition"] == offered.book.play.bleeding,
        ),
        _lasts(offered),
    )
    return Field("riders", label, rows("a condition", rider))


def immunity(offered: Catalogue, label: str = "It gives immunity") -> Field:
    form = record(
        Immunity,
        Field("damage", "Damage", several(DAMAGE)),
        Field("concussions", "Concussion from", several(words(ConcussionSource))),
        Field("conditions", "Conditions", several(offered.ids("condition"))),
        Field("chosen_damage", "The chosen damage type", Flag, 3),
        Field("criticals", "Critical hits", Flag, 3),
        Field("flanking", "Flanking", Flag, 3),
        Field("keeps_agility", "Losing Agility when flat-footed", Flag, 3),
    )
    return Field("immune", label, optional(form))


def stance(offered: Catalogue, effects: Field) -> Field:
    points = record(
        Points,
        Field(
            "ranks_in",
            "At most the best rank in",
            several(offered.skills, f"Add… (with none, up to {MOST_POINTS})"),
        ),
        Field("charging", "Each is a round of charging a power", Flag),
    )
    pool = record(TemporaryPool, Field("amount", "Points", _scale(offered)))
    form = record(
        Stance,
        Field("option", "It is declared with an attack", Flag, 3),
        Field("one_action", "The round has one attack", Flag, 3),
        effects,
        Field("points", "The player picks a number that multiplies the effects", optional(points)),
        Field("abilities", "The player picks an ability from", several(offered.ids("ability"))),
        Field("types", "Or a damage type from", several(words(DamageType))),
        *numbers(2, essence="Essence to start it", karma="Karma to start it"),
        Field("then", "Afterwards", one(_conditions(offered), "Nothing"), 2),
        _lasts(offered),
        Field("temporary", "It gives temporary points", optional(pool)),
        immunity(offered, "It gives immunity while it is on"),
        riders(offered, "Conditions that a hit brings while it is on"),
    )
    return Field("stance", "It is a stance, buff or attack option", optional(form))


def uses(offered: Catalogue) -> Field:
    form = record(
        Uses,
        Field("count", "Uses", NUMBER, 2),
        Field("per", "For each", one(_PERIODS), 2),
        Field("per_ability", "One more per point of", one(offered.ids("ability"), "Nothing"), 2),
        Field("per_rank", "That many for each rank", Flag),
    )
    return Field("uses", "Its uses are counted", optional(form))


def figures(offered: Catalogue) -> Field:
    figure = record(
        Figure,
        Field("label", "Called", Line, 4),
        Field("unit", "Unit", line("e.g. ft"), 2),
        Field("amount", "Comes to", _scale(offered)),
    )
    return Field("figures", "Numbers to show on the sheet", rows("a number", figure))
