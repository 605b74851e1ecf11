"""Every effect on a character, from its build and from what is active, each with its key."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.rulebook.schema.base import Ref, id_of
from tangent_builder.rulebook.schema.mechanics import ATTACK_STATS, CHOICE, Effect, Trigger
from tangent_builder.rules.build.holdings import Stack

from .stat import SituationalModifier, Term

if TYPE_CHECKING:
    from .profile import Profile

EVERY_SKILL = "group.any"
HASTE = "haste/"
"""How the key of a pace's penalty on subtle actions starts."""
_BOOSTED = Trigger(attack="boosted")


class AppliedEffect(NamedTuple):
    target: Ref
    origin: str
    label: str
    effect: Effect
    """With no `when` once it is switched on."""
    times: int = 1
    """The entry's rank; -1 takes back a bonus that the species' speed already holds."""
    switch: str = ""
    """The key of the switch that it still waits for."""


def applied_effects(profile: Profile) -> Iterator[AppliedEffect]:
    build, known = profile.build, profile.stack_effects
    for kind, background in build.backgrounds.items():
        yield from _given(profile, f"{kind}.{background.id}", background.name, background.effects)
    if stigma := build.body.stigma:
        yield from _given(
            profile, f"stigma.{stigma.id}", f"{stigma.name} augmentation stigma", stigma.effects
        )
    for stack in profile.stacks:
        if stack.first.effects:
            if stack.key not in known:
                known[stack.key] = list(_of_stack(profile, stack))
            yield from known[stack.key]
    for condition in profile.active.conditions:
        yield from _given(profile, condition.key, condition.name, condition.entry.effects)
    for haste in _hastes_on(profile):
        for skill in profile.book.skills:
            if skill != profile.book.combat.defense_skill:
                effect = Effect(to=f"skill.{skill}", add=haste.add)
                yield AppliedEffect(effect.to, haste.origin, haste.label, effect)


def action_terms(profile: Profile) -> list[Term]:
    """What active effects take off every skill, for an action that rests on none."""
    from_conditions = [
        Term(condition.name, effect.add, condition.key)
        for condition in profile.active.conditions
        for effect in condition.entry.effects
        if effect.to == EVERY_SKILL
    ]
    return [*from_conditions, *(haste.term for haste in _hastes_on(profile))]


def hastes(profile: Profile) -> list[SituationalModifier]:
    """Each penalty that a pace puts on subtle actions, named for the paces that have it."""
    names: dict[int, list[str]] = {}
    for pace, _, _ in profile.rested.paces():
        if pace.modifier < 0:
            names.setdefault(pace.modifier, []).append(pace.name)
    when = "fine or quiet work at that pace"
    return [
        SituationalModifier(
            ", ".join(paces), EVERY_SKILL, add, None, when, key := f"{HASTE}{-add}", None, key
        )
        for add, paces in names.items()
    ]


def _hastes_on(profile: Profile) -> list[SituationalModifier]:
    switches = profile.active.switches
    return [haste for haste in hastes(profile) if haste.switch in switches] if switches else []


def _of_stack(profile: Profile, stack: Stack) -> Iterator[AppliedEffect]:
    holding, species = stack.first, profile.build.species
    replaced, origin, label = profile.is_replaced(holding), stack.key, stack.label
    situations: dict[str, int] = {}
    for effect in holding.effects:
        name, times, switch = label, 0 if replaced else 1 if effect.once else stack.rank, ""
        if effect.when:
            effect, switch = _switched(profile, origin, _with_trigger(profile, stack, effect), situations)
        if (
            holding.inborn
            and species
            and effect.to.startswith("speed.")
            and id_of(effect.to) in species.speed
        ):
            times -= 1  # C1: a species' speed already holds what it is born with.
            name = f"{label}, replaced" if replaced else label
        if times:
            for pick in holding.chosen if effect.to.endswith(CHOICE) else ("",):
                yield AppliedEffect(effect.to.replace(CHOICE, pick), origin, name, effect, times, switch)


def _with_trigger(profile: Profile, stack: Stack, effect: Effect) -> Effect:
    """With what the entry's boost, or the player's choice of a damage type, means for it."""
    trigger = effect.trigger
    if not trigger and stack.first.entry.boosts and effect.to in ATTACK_STATS:
        return effect.model_copy(update={"trigger": _BOOSTED})
    if trigger and trigger.against_choice:
        types = tuple(name for name in profile.book.fighting.damage_types if name in stack.first.pick_key)
        # A pick that is no damage type is left to the table.
        chosen = trigger.model_copy(update={"against": types, "against_choice": False}) if types else None
        return effect.model_copy(update={"trigger": chosen})
    return effect


def _given(profile: Profile, origin: str, label: str, effects: Iterable[Effect]) -> Iterator[AppliedEffect]:
    situations: dict[str, int] = {}
    for each in effects:
        effect, switch = _switched(profile, origin, each, situations)
        yield AppliedEffect(effect.to, origin, label, effect, 1, switch)


def _switched(
    profile: Profile, origin: str, effect: Effect, situations: dict[str, int]
) -> tuple[Effect, str]:
    """The effect as it now stands, and the key of the switch that it still waits for.

    The effects of one entry that share a situation share a switch, and `situations` numbers those met so far.
    """
    trigger = effect.trigger
    boosted = trigger and trigger.attack == "boosted"
    if not effect.when or (trigger and not (trigger.switched or boosted)):
        return effect, ""
    number = situations.setdefault(effect.when, len(situations) + 1)
    switch = f"{origin}#{number}" if number > 1 else origin
    if boosted or switch not in profile.active.switches:
        return effect, switch
    return effect if trigger else effect.model_copy(update={"when": ""}), ""
