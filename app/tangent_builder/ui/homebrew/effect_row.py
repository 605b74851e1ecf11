"""The form of one effect."""

from collections.abc import Mapping
from typing import Any

from tangent_builder.rulebook.schema.mechanics import Effect, Trigger, may_depend_on_attack
from tangent_builder.rulebook.schema.weapons import ConcussionSource, DamageType, Family, Region
from tangent_builder.ui.kit.form import Field, Flag, Form, line, optional, several
from tangent_builder.ui.kit.form.models import fields_of

from .fields import NUMBER, one, record, table
from .options import Named, words

_ROLLS = {"advantage": "With advantage", "disadvantage": "With disadvantage"}
ATTACKS = {
    "melee": "Melee attacks",
    "ranged": "Ranged attacks",
    "short-burst": "Short bursts",
    "weapon": "Attacks with a weapon",
    "unarmed": "Unarmed attacks",
    "power": "Attacks with a power",
}
DAMAGE = words(Family, DamageType) | {"nonlethal": "Non-lethal"}
_SWITCHED = Field("switched", "And only while the player has ticked the effect", Flag)
_IN_ATTACKS = record(Trigger, Field("attack", "In", one(ATTACKS), 3, required=True), _SWITCHED)
_AGAINST_HITS = record(
    Trigger,
    Field("against", "Against this damage", several(DAMAGE, "Add… (with none, any damage)")),
    Field("against_choice", "Against the damage type that the player chooses", Flag),
    Field("regions", "On these parts of the body", several(words(Region), "Add… (with none, all over)")),
    Field("source", "Against concussion from", one(words(ConcussionSource), "Anything"), 3),
    _SWITCHED,
)


class EffectRow(Form):
    """Once "Only when" is filled, it offers the kind of trigger that suits what the effect applies to."""

    def __init__(self, name: str, targets: Named, abilities: Named, once: str) -> None:
        """`once` labels the flag for an entry with ranks, and is empty for one that has none."""
        per = table("a bonus per ability point", ("Ability", one(abilities)), ("Each", NUMBER))
        fields = fields_of(
            Effect,
            Field("to", "Applies to", one(targets), 3),
            Field("add", "Bonus", NUMBER, 1),
            Field("roll", "Rolled", one(_ROLLS, "As usual"), 2),
            Field("when", "Only when", line("Always; or a situation, such as climbing"), 4),
            Field("best_of", "Only the best of", line("e.g. focus"), 2),
            Field(
                "in_attacks",
                "Count it automatically in some attacks",
                optional(_IN_ATTACKS),
                when=_is_for_attacks,
            ),
            Field(
                "against_hits",
                "Count it automatically against some hits",
                optional(_AGAINST_HITS),
                when=lambda effect: effect["when"] and effect["to"] == "dr",
                check=_names_hits,
            ),
            *([Field("once", once, Flag, 3)] if once else []),
            Field("by_tier", "Adds the Focus Bonus", Flag, 3),
            Field("take_ten", "Allows taking 10", Flag, 3),
            Field(
                "times",
                "Multiplies it by",
                line("e.g. 3/2"),
                3,
                when=lambda effect: str(effect["to"]).startswith("speed."),
            ),
            Field("per", "", per),
        )
        super().__init__(*fields, name=name, sparse=True)

    def load(self, value: Any) -> None:
        effect = dict(value or {})
        effect["against_hits" if effect.get("to") == "dr" else "in_attacks"] = effect.pop("trigger", None)
        super().load(effect)

    def value(self) -> dict[str, Any]:
        effect = super().value()
        trigger = effect.pop("in_attacks", effect.pop("against_hits", None))
        return effect if trigger is None else effect | {"trigger": trigger}


def _is_for_attacks(effect: Mapping[str, Any]) -> bool:
    return bool(effect["when"] and effect["to"] and may_depend_on_attack(effect["to"]))


def _names_hits(values: Mapping[str, Any]) -> str:
    trigger = Trigger.model_validate(values)
    return "" if trigger.limits_damage or trigger.regions else "Name the damage, or a part of the body."
