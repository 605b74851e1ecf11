"""What is wrong with the fighters of an encounter, so that a slip of the pen never passes for odds."""

from collections.abc import Iterator
from typing import NamedTuple

from tangent_builder.campaign.findings import Code
from tangent_builder.rulebook.places import path_text
from tangent_builder.text import either, quoted

from .fight import Fight
from .model import Entrant


class EntrantProblem(NamedTuple):
    entrant: Entrant
    place: str
    """In the encounter file."""
    message: str
    spoils: bool = True
    """False for a character that names what the campaign lacks: it fights as its sheet would show it."""


def problems(fight: Fight) -> Iterator[EntrantProblem]:
    for at, side in enumerate(fight.encounter.sides):
        for place, entrant in enumerate(side.fighters):
            yield from _of_entrant(fight, entrant, f"sides[{at}].fighters[{place}]")


def _of_entrant(fight: Fight, entrant: Entrant, place: str) -> Iterator[EntrantProblem]:
    if not (members := fight.members(entrant)):
        built = [each.key for each in fight.evaluation_of(entrant).companions if each.evaluation]
        others = f"It has {either(quoted(built), 'and')}." if built else "It has none that is built."
        yield EntrantProblem(
            entrant, f"{place}.companion", f'The character has no "{entrant.companion}". {others}'
        )
        return
    kind = "npc" if entrant.npc else "character"
    for fault in () if entrant.companion else fight.evaluation_of(entrant).faults:
        if entrant.npc or fault.code in (Code.UNKNOWN_ID, Code.UNKNOWN_KEY):
            yield EntrantProblem(
                entrant, f"{place}.{path_text((kind, *fault.place))}", fault.message, bool(entrant.npc)
            )
    keys = [each.key for each in members[0].now.evaluation.attacks if each.actions and each.dice]
    if entrant.attack and not members[0].now.fighter.attack(entrant.attack) and entrant.attack not in keys:
        yield EntrantProblem(
            entrant,
            f"{place}.attack",
            f'It has no attack "{entrant.attack}", only {either(quoted(keys), "and")}.',
        )
