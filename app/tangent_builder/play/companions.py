"""A character's companions and vehicles in a fight. Each has a fight state of its own inside its owner's."""

from collections.abc import Callable
from typing import Literal

from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.companions.vehicle import Crew, operator_with
from tangent_builder.rules.stats.profile import Profile

from .character_in_play import CharacterInPlay
from .outcome import Outcome, Refusal, done
from .state import FRESH, PlayState, SavedSeat

Station = Literal["pilot", "gunner"]


def fighting_companions(owner: CharacterInPlay) -> list[EvaluatedCompanion]:
    """Those that have numbers."""
    return [each for each in owner.evaluation.companions if each.evaluation]


def companion_in_play(owner: CharacterInPlay, key: str) -> CharacterInPlay | None:
    """With its owner's numbers as they are now. Make it afresh after a change of seats."""
    found = next((each for each in owner.current.companions if each.key == key), None)
    if not (found and found.evaluation):
        return None
    state = owner.state.companions.get(key, FRESH)
    if not found.design:
        return CharacterInPlay(found.evaluation, state)
    seats = zip((state.pilot, state.gunner), found.usual_crew, strict=True)
    crew = Crew(*(_seated(owner, found, seat, usual) for seat, usual in seats))
    return CharacterInPlay(found.evaluation if crew == found.usual_crew else found.crewed(crew), state)


def with_companion(owner: PlayState, key: str, state: PlayState) -> PlayState:
    """The owner's state, holding this as the companion's."""
    held = {**owner.companions, key: state}
    return owner.changed(companions={at: each for at, each in held.items() if each != FRESH})


def together(owner: CharacterInPlay, action: Callable[[CharacterInPlay], Outcome]) -> Outcome:
    """For what passes for all of them, such as a round or a rest. Raises Refusal only for the owner."""
    outcome, lines = action(owner), list[str]()
    state = outcome.state
    for key in owner.state.companions:
        if not (companion := companion_in_play(owner, key)):
            continue
        name = companion.evaluation.character.title
        try:
            theirs = action(companion)
        except Refusal as refusal:
            lines.append(f"{name}: {refusal}")
        else:
            state = with_companion(state, key, theirs.state)
            lines += [f"{name}: {line}" for line in theirs.lines if line not in outcome.lines]
    whole = done(state.changed(log=state.log[:-1]), outcome.title, [*outcome.lines, *lines])
    return outcome._replace(state=whole.state, lines=whole.lines) if owner.state.companions else outcome


def take_seat(vehicle: CharacterInPlay, station: Station, seat: SavedSeat | None) -> Outcome:
    """None gives the station back to the owner or the core."""
    who = (
        "as usual" if not seat else "nobody" if seat.empty else f"ability {seat.ability:+}, rank {seat.rank}"
    )
    return done(vehicle.state.changed(**{station: seat}), f"{station.capitalize()}: {who}")


def _seated(
    owner: CharacterInPlay, vehicle: EvaluatedCompanion, seat: SavedSeat | None, usual: Profile | None
) -> Profile | None:
    if not seat:
        return None if usual is owner.profile and not owner.can_act else usual
    if seat.empty:
        return None
    book = owner.book
    skills = (*book.skills_in((f"group.{book.play.combat_group}",)), book.vehicle_numbers.piloting)
    abilities = dict.fromkeys(book.abilities, seat.ability)
    return operator_with(vehicle.owner, "Crew", abilities, dict.fromkeys(skills, seat.rank))
