"""Taking on and ending conditions."""

from tangent_builder.rules.stats.effects.active import ActiveCondition
from tangent_builder.rules.stats.effects.immunities import immunity_to

from .character_in_play import CharacterInPlay
from .outcome import Outcome, Refusal, done, refuse_unless_amount
from .state import PlayState, SavedCondition


def add_condition(
    character: CharacterInPlay,
    condition: str,
    rounds: int | None = None,
    stage: int = 1,
    part: str = "",
    amount: int = 0,
) -> Outcome:
    """`condition` is one of `book.conditions` that is not `automatic`; `stage` counts `book.play.stages`."""
    book = character.book
    if not (entry := book.conditions.get(condition)):
        raise Refusal(f'There is no condition "{condition}".')
    if entry.vehicle and not character.is_vehicle:
        raise Refusal(f"Only a vehicle can have that ({entry.name}).")
    if entry.automatic:
        raise Refusal(f"{entry.name} follows from wounds. Enter the damage instead.")
    if immunity := immunity_to(character.profile, condition):
        raise Refusal(f"{immunity.label} makes this character immune to that ({entry.name}).")
    refuse_unless_amount("The damage each round", amount, 0)
    if not 1 <= stage <= len(book.play.stages):
        raise Refusal(f"The stage is {stage}; it should be from 1 to {len(book.play.stages)}.")
    if part and part not in book.body_parts:
        raise Refusal(f'There is no body part "{part}".')
    if rounds is not None:
        refuse_unless_amount("The number of rounds", rounds)
    state = afflicted(
        character,
        SavedCondition(id=condition, rounds=rounds or entry.rounds, stage=stage, part=part, amount=amount),
    )
    return done(state, character.at(state).conditions[-1].label, [entry.summary])


def end_condition(character: CharacterInPlay, index: int) -> Outcome:
    """`index` is its `ActiveCondition.index`."""
    name = condition_at(character, index).name
    return done(without(character.state, index), f"{name} ends")


def afflicted(character: CharacterInPlay, new: SavedCondition) -> PlayState:
    """A second case of what does not stack keeps the worse stage, amount and time. Immunity keeps it off."""
    if immunity_to(character.profile, new.id):
        return character.state
    held = list(character.state.conditions)
    old = next((each for each in held if (each.id, each.part) == (new.id, new.part)), None)
    if old and not character.book.conditions[new.id].stacks:
        held.remove(old)
        rounds = max(old.rounds, new.rounds) if old.rounds and new.rounds else None
        both = new.changed(rounds=rounds, stage=max(old.stage, new.stage), amount=max(old.amount, new.amount))
        # A shorter case renews nothing, which an encounter tells by the old one being kept.
        new = old if both == old and new.rounds != old.rounds else both
    return character.state.changed(conditions=(*held, new))


def condition_at(character: CharacterInPlay, index: int) -> ActiveCondition:
    for each in character.conditions:
        if each.index is not None and each.index == index:
            return each
    raise Refusal("That is not a condition that can be ended by itself. Heal the wound behind it.")


def without(state: PlayState, *indexes: int | None) -> PlayState:
    return state.changed(conditions=tuple(c for at, c in enumerate(state.conditions) if at not in indexes))


def ended(state: PlayState, gone: list[ActiveCondition]) -> tuple[PlayState, list[str]]:
    return without(state, *(each.index for each in gone)), [f"{each.name} ends" for each in gone]
