"""A character's companions and vehicles in a fight. Each has a fight state of its own inside its owner's."""

from collections.abc import Callable
from typing import Literal, get_args

from tangent_builder.dice.rolls import Rolls
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.rules.companions.vehicle import Crew, operator_with
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.text import numbered

from .character_in_play import CharacterInPlay
from .outcome import Outcome, Refusal, done
from .rest import OUR_RATES
from .state import FRESH, PlayState, SavedSeat

Station = Literal["pilot", "gunner"]
STATIONS: tuple[Station, ...] = get_args(Station)
Rolling = Callable[[CharacterInPlay, Rolls], Outcome]


def fighting_companions(owner: CharacterInPlay) -> list[EvaluatedCompanion]:
    """Those that have numbers."""
    return [each for each in owner.evaluation.companions if each.evaluation]


def companion_names(owner: Evaluation) -> dict[str, str]:
    """By key, built or not. No two are the same."""
    return numbered({each.key: each.taken.title for each in owner.companions})


def companion_in_play(
    owner: CharacterInPlay, key: str, state: PlayState | None = None
) -> CharacterInPlay | None:
    """With its owner's numbers as they are now. Make it afresh after a change of seats.

    `state` is given where the owner does not hold it, as in an encounter.
    """
    found = next((each for each in owner.current.companions if each.key == key), None)
    if not (found and found.evaluation):
        return None
    state = state or owner.state.companions.get(key, FRESH)
    # Time has passed for it too, even if nothing has happened to it.
    state = state.changed(round=owner.state.round, light_rests=owner.state.light_rests)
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
    """For what passes for all of them, such as a rest. Raises Refusal only for the owner."""
    return rolling_together(owner, lambda each, _: action(each), Rolls())


def rolling_together(owner: CharacterInPlay, action: Rolling, rolls: Rolls) -> Outcome:
    """As `together`, for what may need dice, such as a round. A companion's dice bear its name."""
    outcome, lines = action(owner, rolls), list[str]()
    state, names = outcome.state, companion_names(owner.evaluation)
    for key in names:
        if not (companion := key in owner.state.companions and companion_in_play(owner, key)):
            continue
        try:
            theirs = action(companion, rolls.of(names[key]))
        except Refusal as refusal:
            lines.append(f"{names[key]}: {refusal}")
        else:
            state = with_companion(state, key, theirs.state)
            lines += [f"{names[key]}: {line}" for line in theirs.lines if line != OUR_RATES]
    whole = done(state.changed(log=state.log[:-1]), outcome.title, [*outcome.lines, *lines])
    return outcome._replace(state=whole.state, lines=whole.lines) if owner.state.companions else outcome


def take_seat(
    vehicle: CharacterInPlay, station: Station, seat: SavedSeat | None, usual: str = "as usual"
) -> Outcome:
    """None gives the station back to the owner or the core, whom the log calls `usual`."""
    return done(vehicle.state.changed(**{station: seat}), f"{station.capitalize()}: {seat_text(seat, usual)}")


def seat_text(seat: SavedSeat | None, usual: str) -> str:
    if not seat:
        return usual
    return "nobody" if seat.empty else f"ability {seat.ability:+}, rank {seat.rank}"


def usual_crew_name(vehicle: EvaluatedCompanion) -> str:
    """The name of its core, or else of its owner."""
    core = vehicle.design and vehicle.design.processor
    return core.name if core else vehicle.owner.character.title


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
