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
            yield HeldImmunity(stack.key, stack.label, _with_picks(profile, rule, stack.first.pick_key))
    for stance in profile.stances:
        if rule := stance.rule.immune:
            picks = (stance.pick,) if stance.rule.types or not stance.stack else stance.stack.first.pick_key
            yield HeldImmunity(stance.key, stance.name, _with_picks(profile, rule, picks))


def _with_picks(profile: Profile, rule: Immunity, picks: tuple[str, ...]) -> Immunity:
    if not rule.chosen_damage:
        return rule
    chosen = (name for name in profile.book.fighting.damage_types if name in picks)
    return rule.model_copy(update={"damage": (*rule.damage, *chosen), "chosen_damage": False})


def immunity_to(profile: Profile, condition: str) -> HeldImmunity | None:
    return next((each for each in profile.immunities if condition in each.rule.conditions), None)
