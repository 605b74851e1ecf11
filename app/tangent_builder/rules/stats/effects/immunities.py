"""What cannot harm a character."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.rulebook.schema.stances import Immunity

if TYPE_CHECKING:
    from tangent_builder.rules.stats.profile import Profile


class HeldImmunity(NamedTuple):
    key: str
    label: str
    rule: Immunity
    """With the player's pick among its damage types."""


def immunities(profile: Profile) -> Iterator[HeldImmunity]:
    for stack in profile.stacks:
        if rule := stack.first.entry.immune:
            if rule.chosen_damage:
                chosen = (name for name in profile.book.fighting.damage_types if name in stack.first.pick_key)
                rule = rule.model_copy(update={"damage": (*rule.damage, *chosen), "chosen_damage": False})
            yield HeldImmunity(stack.key, stack.label, rule)
    for stance in profile.stances:
        if stance.rule.immune:
            yield HeldImmunity(stance.key, stance.name, stance.rule.immune)


def immunity_to(profile: Profile, condition: str) -> HeldImmunity | None:
    return next((each for each in profile.immunities if condition in each.rule.conditions), None)
