"""Every effect on a character, from its build and from what is active, each with its key."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.rulebook.schema.base import Ref, id_of
from tangent_builder.rulebook.schema.mechanics import ATTACK_STATS, CHOICE, Effect, Trigger
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.stats.stat import SituationalModifier, Term

from .scales import Grade, amount_of
from .stances import HeldStance

if TYPE_CHECKING:
    from tangent_builder.rules.stats.profile import Profile

EVERY_SKILL = "group.any"
HASTE = "haste/"
"""How the key of a pace's penalty on subtle actions starts."""
_BOOSTED = Trigger.model_construct(attack="boosted")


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
    if (species := build.species) and species.stigma:
        seen_as = (_stigma(profile.book.play.stigma_group, *each) for each in species.stigma.items())
        yield from _given(profile, "stigma.species", f"{species.name} stigma", seen_as)
    if stigma := build.body.stigma:
        yield from _given(
            profile, f"stigma.{stigma.id}", f"{stigma.name} augmentation stigma", stigma.effects
        )
    for given in makeup.effects if (makeup := build.rules.makeup) else ():
        yield from _given(profile, *given)
    for stack in profile.stacks:
        if stack.first.effects:
            if stack.key not in known:
                known[stack.key] = list(_of_stack(profile, stack))
            yield from known[stack.key]
    for stance in profile.adding_stances:
        yield from stance_effects(profile, stance)
    for condition in profile.conditions:
        yield from _given(profile, condition.key, condition.name, condition.entry.effects)
    for haste in _hastes_on(profile):
        for skill in profile.book.skills:
            if skill != profile.book.combat.defense_skill:
                effect = Effect(to=f"skill.{skill}", add=haste.add)
                yield AppliedEffect(effect.to, haste.origin, haste.label, effect)


def action_modifiers(profile: Profile) -> tuple[list[Term], list[SituationalModifier]]:
    """What holds for every skill, for an action that rests on none."""
    terms, situational = profile.modifiers([EVERY_SKILL])
    return [*terms, *(haste.term for haste in _hastes_on(profile))], situational


def stance_effects(profile: Profile, stance: HeldStance) -> Iterator[AppliedEffect]:
    """What it does while it is on."""
    holding = stance.stack.first if stance.stack else None
    chosen = (stance.pick,) if stance.rule.abilities else holding.chosen if holding else ()
    picks, damage = (
        (stance.pick, *(holding.pick_key if holding else ())),
        stance.pick if stance.rule.types else "",
    )
    situations = {"": 1}  # The stance's own switch is the first.
    for each in stance.rule.effects:
        if not (effect := _for_choice(profile, each, chosen, picks)):
            continue
        effect = _with_trigger(profile, _grown(profile, effect, stance.grade), stance.stack, damage)
        effect, switch = _switched(profile, stance.key, effect, situations)
        if each.grows and not (effect.add or effect.per):
            continue
        for pick in _picks(profile, effect, chosen):
            times = 1 if effect.once else stance.points
            yield AppliedEffect(
                effect.to.replace(CHOICE, pick), stance.key, stance.name, effect, times, switch
            )


def _for_choice(
    profile: Profile, effect: Effect, chosen: tuple[str, ...], picks: tuple[str, ...]
) -> Effect | None:
    """With the chosen ability in its `per`. None if it is for another pick, or lacks that ability."""
    if effect.if_choice and effect.if_choice.casefold() not in picks:
        return None
    if f"ability.{CHOICE}" not in effect.per:
        return effect
    if not (chosen and chosen[0] in profile.book.abilities):
        return None
    return effect.model_copy(
        update={"per": {ref.replace(CHOICE, chosen[0]): n for ref, n in effect.per.items()}}
    )


def _grown(profile: Profile, effect: Effect, grade: Grade) -> Effect:
    if not effect.grows:
        return effect
    return effect.model_copy(update={"add": effect.add + amount_of(profile, effect.grows, grade)})


def _picks(profile: Profile, effect: Effect, chosen: tuple[str, ...]) -> Iterable[str]:
    if not effect.to.endswith(CHOICE):
        return ("",)
    if effect.choice_of:
        chosen = tuple(
            dict.fromkeys(p for stack in profile.held(effect.choice_of) for p in stack.first.chosen)
        )
    ranks = profile.build.ranks
    return [pick for pick in chosen if ranks.get(pick, 0) >= effect.from_rank] if effect.from_rank else chosen


@lru_cache(maxsize=256)
def _stigma(group: str, kind: str, amount: int) -> Effect:
    """Ruling C13: each kind is a switch, since it depends on the onlooker."""
    return Effect.model_construct(to=f"group.{group}", add=amount, when=f"seen as {kind.replace('-', ' ')}")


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
    hurries = any(switch.startswith(HASTE) for switch in switches)
    return [haste for haste in hastes(profile) if haste.switch in switches] if hurries else []


def _of_stack(profile: Profile, stack: Stack) -> Iterator[AppliedEffect]:
    holding, species = stack.first, profile.build.species
    replaced, origin, label = profile.is_replaced(holding), stack.key, stack.label
    situations: dict[str, int] = {}
    for each in holding.effects:
        if not (effect := _for_choice(profile, each, holding.chosen, holding.pick_key)):
            continue
        if effect.grows:
            effect = _grown(profile, effect, Grade(rank=stack.rank))
        name, times, switch = label, 0 if replaced else 1 if effect.once or effect.grows else stack.rank, ""
        if effect.when:
            effect, switch = _switched(profile, origin, _with_trigger(profile, effect, stack), situations)
        if (
            holding.inborn
            and species
            and effect.to.startswith("speed.")
            and id_of(effect.to) in species.speed
        ):
            times -= 1  # C1: a species' speed already holds what it is born with.
            name = f"{label}, replaced" if replaced else label
        if times:
            for pick in _picks(profile, effect, holding.chosen):
                yield AppliedEffect(effect.to.replace(CHOICE, pick), origin, name, effect, times, switch)


def _with_trigger(profile: Profile, effect: Effect, stack: Stack | None, pick: str = "") -> Effect:
    """With what the entry's boost, or the player's choice of a damage type, means for it."""
    trigger = effect.trigger
    if not trigger and effect.when and stack and stack.first.entry.boosts and effect.to in ATTACK_STATS:
        return effect.model_copy(update={"trigger": _BOOSTED})
    if trigger and trigger.against_choice:
        picks = (pick,) if pick or not stack else stack.first.pick_key
        types = tuple(name for name in profile.book.fighting.damage_types if name in picks)
        # A pick that is no damage type is left to the table.
        chosen = trigger.model_copy(update={"against": types, "against_choice": False}) if types else None
        when = f"against {pick} damage" if pick else effect.when
        return effect.model_copy(update={"trigger": chosen, "when": when})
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
