"""Putting damage into the state, and who is fit to act."""

from dataclasses import replace

from tangent_builder.combat.resolution.wounds import Harm, Life, Limb, Wounds

from .character_in_play import CharacterInPlay
from .outcome import Refusal
from .state import PlayState, SavedStance


def refuse_if_dead(character: CharacterInPlay) -> None:
    if not character.alive:
        raise Refusal(
            f"{character.evaluation.character.title} is {character.life.lower()}, and must be revived first."
        )


def refuse_unless_able(character: CharacterInPlay) -> None:
    refuse_if_dead(character)
    if stopped := next((each for each in character.profile.conditions if each.entry.stops_actions), None):
        raise Refusal(f"{stopped.name} allows no actions.")


def wounded(character: CharacterInPlay, after: Wounds) -> PlayState:
    """The state once the character's wounds have grown to these."""
    before, state, book = character.wounds, character.state, character.book
    ruined = (part for part in after.parts if after.limb(book, part) is Limb.DESTROYED)
    stances, lost = dict(state.stances), before.temporary - after.temporary
    for key, left in character.temporary_pools.items():
        stances[key] = stances.get(key, SavedStance()).changed(pool=max(left - lost, 0))
        lost = max(lost - left, 0)
    return state.changed(
        stances=stances,
        vitality_lost=state.vitality_lost + before.vitality - after.vitality,
        health_lost=state.health_lost + before.health - after.health,
        parts={**state.parts, **after.parts},
        ruined=tuple(sorted({*state.ruined, *ruined})),
        dead=state.dead or after.life(book) in (Life.DEAD, Life.DESTROYED),
    )


def hurt(
    character: CharacterInPlay, damage: int, harm: Harm, part: str | None = None, *, inward: bool = False
) -> tuple[PlayState, list[str]]:
    """Damage that nothing reduces. What is `inward`, such as strain, passes temporary points too."""
    wounds = character.wounds
    after = replace(wounds, temporary=0 if inward else wounds.temporary).after(damage, harm, part)
    state = wounded(character, replace(after, temporary=wounds.temporary) if inward else after)
    return state, changes(character, character.at(state))


def changes(before: CharacterInPlay, after: CharacterInPlay) -> list[str]:
    """Words for each pool, limb and state of life that differs."""
    lines = []
    for key, gauge in (before.pools | after.pools).items():
        was, now = (pools[key].now if key in pools else 0 for pools in (before.pools, after.pools))
        lines += [f"{gauge.name}: {was} → {now}"] if was != now else []
    lines += [
        f"{part.name}: {part.state.lower()}"
        for part in after.parts.values()
        if part.state is not before.parts[part.id].state
    ]
    return [*lines, after.life.value] if after.life is not before.life else lines
