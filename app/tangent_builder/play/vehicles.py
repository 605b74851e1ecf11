"""A vehicle's failures and their repair: ruling V3."""

from collections.abc import Iterable

from tangent_builder.combat.resolution.failures import Breakdown
from tangent_builder.dice.rolls import Rolls

from .character_in_play import CharacterInPlay
from .conditions import afflicted
from .outcome import Outcome, Refusal, done
from .state import PlayState, SavedCondition


def broken(
    vehicle: CharacterInPlay, breakdowns: Iterable[Breakdown], rolls: Rolls
) -> tuple[PlayState, list[str]]:
    """The weapon that stops is picked with the die named "failed weapon"."""
    lines = []
    for failure, _, rounds in breakdowns:
        state = vehicle.state
        held = any(each.id == failure.condition for each in state.conditions)
        # A second leak does not put the first one's blast off.
        if failure.condition and not held:
            state = afflicted(vehicle, SavedCondition(id=failure.condition, rounds=rounds or None))
        weapons = [stack for stack in vehicle.profile.stacks if stack.first.entry.weapon]
        if failure.stops_weapon and weapons:
            stopped = weapons[rolls.die("failed weapon", len(weapons))[0] - 1] if weapons[1:] else weapons[0]
            state = state.changed(out_of_order=(*state.out_of_order, stopped.key))
            lines.append(f"{stopped.label} is out of order")
        elif failure.stops_weapon:
            lines.append("It has no working weapon to lose")
        vehicle = vehicle.at(state)
    return vehicle.state, lines


def set_in_order(character: CharacterInPlay, key: str, *, working: bool) -> Outcome:
    """Repairs or replaces one part, or takes it out of use."""
    if not (stack := next((each for each in character.evaluation.profile.stacks if each.key == key), None)):
        raise Refusal("There is no such part.")
    others = tuple(each for each in character.state.out_of_order if each != key)
    state = character.state.changed(out_of_order=others if working else (*others, key))
    return done(state, f"{stack.label} {'works again' if working else 'is out of order'}")


def raise_shield(vehicle: CharacterInPlay, key: str | None) -> Outcome:
    """`key` is one of `vehicle.shields`, and all the others go down. Each keeps its own AP."""
    shields = vehicle.shields
    if key and key not in shields:
        raise Refusal("There is no such shield.")
    failed = (each for each in vehicle.state.out_of_order if each not in shields)
    state = vehicle.state.changed(out_of_order=(*failed, *(each for each in shields if each != key)))
    return done(state, f"{shields[key]} is up" if key else "No shield is up")
