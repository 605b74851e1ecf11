"""Changes to who is in an encounter. Each gives the new one, or raises Refusal, and may come in mid-fight."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from tangent_builder.character.model import Character
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.state import FRESH, PlayState

from .model import MOST_FIGHTERS, MOST_SIDES, Encounter, EncounterSide, Entrant, SavedFight


def character_entrant(character: Character, state: PlayState = FRESH, **others: Any) -> Entrant:
    """A copy of what bears on a fight. `state` is its own in Play, which holds its companions' too."""
    own = state.companions.get(others["companion"], FRESH) if others.get("companion") else state
    return Entrant(
        character=character.model_copy(update={"portrait": ""}),
        state=own.starting_round(1).changed(companions={}, awards={}, log=(), last_roll=None),
        **others,
    )


def add_entrants(encounter: Encounter, side: int, entrants: Iterable[Entrant]) -> Encounter:
    taken = {each.key for _, each in encounter.entrants()}
    free = (key for key in map(str, count(1)) if key not in taken)
    added = tuple(each.changed(key=next(free)) for each in entrants)
    return change_side(encounter, side, fighters=(*encounter.sides[side].fighters, *added))


def change_entrant(encounter: Encounter, key: str, **changes: Any) -> Encounter:
    if changes.get("count", 1) < 1:
        raise Refusal("A squad has at least one fighter.")
    return _mapped(encounter, lambda each: each.changed(**changes) if each.key == key else each)


def remove_entrant(encounter: Encounter, key: str) -> Encounter:
    return _mapped(encounter, lambda each: None if each.key == key else each)


def move_entrant(encounter: Encounter, key: str, side: int) -> Encounter:
    """It keeps its wounds and its initiative."""
    moved = encounter.entrant(key)
    rests = (tuple(e for e in each.fighters if e.key != key) for each in encounter.sides)
    sides = (
        each.changed(fighters=(*rest, moved) if place == side else rest)
        for place, (each, rest) in enumerate(zip(encounter.sides, rests, strict=True))
    )
    return _with_sides(encounter, sides)


def change_side(encounter: Encounter, side: int, **changes: Any) -> Encounter:
    sides = (each.changed(**changes) if place == side else each for place, each in enumerate(encounter.sides))
    return _with_sides(encounter, sides)


def add_side(encounter: Encounter, name: str) -> Encounter:
    if len(encounter.sides) >= MOST_SIDES:
        raise Refusal(f"An encounter has {MOST_SIDES} sides at most.")
    return _with_sides(encounter, (*encounter.sides, EncounterSide(name=name)))


def remove_side(encounter: Encounter, side: int) -> Encounter:
    if len(encounter.sides) <= 2:
        raise Refusal("An encounter has at least two sides.")
    return _with_sides(encounter, (each for place, each in enumerate(encounter.sides) if place != side))


def reset(encounter: Encounter) -> Encounter:
    """As it was before the fight began."""
    return encounter.changed(fight=None)


def turn_order_of(encounter: Encounter) -> list[Entrant]:
    """The highest initiative first, and those who have none last."""
    rolled = encounter.fight.initiative if encounter.fight else {}
    entrants = (each for _, each in encounter.entrants())
    return sorted(entrants, key=lambda each: rolled.get(each.key, ()), reverse=True)


def _mapped(encounter: Encounter, change: Callable[[Entrant], Entrant | None]) -> Encounter:
    sides = (
        each.changed(fighters=tuple(filter(None, map(change, each.fighters)))) for each in encounter.sides
    )
    return _with_sides(encounter, sides)


def _with_sides(encounter: Encounter, sides: Iterable[EncounterSide]) -> Encounter:
    after = encounter.changed(sides=tuple(sides))
    if after.headcount > MOST_FIGHTERS:
        raise Refusal(f"That would make {after.headcount:,} fighters, and the limit is {MOST_FIGHTERS}.")
    return (
        after.changed(fight=_for_those_left(encounter.fight, encounter, after)) if encounter.fight else after
    )


def _for_those_left(fight: SavedFight, before: Encounter, after: Encounter) -> SavedFight:
    """A key may be given again, so nothing stays under that of one who has gone. Its turn passes on."""
    entrants = {each.key for _, each in after.entrants()}
    fighters = {key for _, each in after.entrants() for key in each.fighter_keys}
    order = [each.key for each in turn_order_of(before)]
    at = order.index(fight.turn) if fight.turn in order else len(order)
    turns = (key for key in (*order[at:], *reversed(order[:at])) if key in entrants)
    return fight.changed(
        initiative={key: each for key, each in fight.initiative.items() if key in entrants},
        turn=fight.turn and next(turns, ""),
        states={key: each for key, each in fight.states.items() if key in fighters},
        carried={key: each for key, each in fight.carried.items() if key in fighters},
        had_turn={key: each for key, each in fight.had_turn.items() if key in fighters},
    )
