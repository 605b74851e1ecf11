"""That the rules can play an entry which companions or vehicles are built from."""

from collections.abc import Iterator
from difflib import get_close_matches

from tangent_builder.rulebook.pack_fault import PackFault
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry, Ref
from tangent_builder.rulebook.schema.companions import CompanionPackage, CompanionPart, Thrall
from tangent_builder.rulebook.schema.mechanics import CHOICE, Trigger
from tangent_builder.rulebook.schema.perks import Perk
from tangent_builder.rulebook.schema.vehicles import VehiclePart

from .parts import parts

Causes = Iterator[tuple[Place, str]]
_FOR_PEOPLE = ("brings", "gives_vehicle", "gives_item", "kit_cr_by_rank")
_ONLY_FOR = {"weapon": "weapon", "ignores": "weapon", "rating": "processor", "abilities": "processor"}
"""The kind of vehicle part that each of these keys is for."""


def faults(book: Rulebook, ref: Ref, entry: Entry) -> Iterator[PackFault]:
    yield from (PackFault(cause, ref, place) for place, cause in _causes(book, entry))


def _causes(book: Rulebook, entry: Entry) -> Causes:
    match entry:
        case VehiclePart():
            yield from _vehicle_part(entry)
            return
        case CompanionPackage():
            yield from _package(book, entry)
        case CompanionPart():
            cause = "cannot be set: a companion has no property or followers"
            yield from (((key,), cause) for key in _FOR_PEOPLE if getattr(entry, key))
            if entry.stance and entry.stance.karma:
                yield ("stance", "karma"), "cannot be paid: a companion has no Karma"
        case Thrall() if not entry.attack.strip():
            yield ("attack",), "is empty"
    for place, _, part in parts(entry):
        if isinstance(part, Trigger) and part.spent:
            yield (*place, "spent"), "can be set only in a vehicle part, which can be replaced in play"


def _vehicle_part(part: VehiclePart) -> Causes:
    if part.kind == "drive" and not any(part.speed.values()):
        yield ("speed",), "is missing, and a drive needs it"
    for key, kind in _ONLY_FOR.items():
        if getattr(part, key) and part.kind != kind:
            yield (key,), f'can be given only to a part of the kind "{kind}"'
    if part.weapon and part.weapon.essence:
        yield ("weapon", "essence"), "cannot be paid: a vehicle has no Essence"


def _package(book: Rulebook, package: CompanionPackage) -> Causes:
    """The player makes no choice in a package, so its author must."""
    for index, grant in enumerate(package.grants):
        given = book.find(grant.entry)
        if grant.choice == CHOICE or (isinstance(given, Perk) and given.choice and not grant.choice):
            yield ("grants", index, "choice"), "should be named: the player makes no choice in a package"
    listed = {each: book.parts[each] for each in package.parts if each in book.parts}
    for name, part in listed.items():
        pick = package.part_choices.get(name, "")
        if not (choice := part.choice):
            continue
        options = {} if choice.examples else book.options(choice)
        # Words may be left to the table, as the book leaves the kind of a form's venom.
        if not pick and choice.kind != "text":
            yield ("part_choices",), f"should name the {choice.noun} of {part.name}"
        elif pick and options and pick not in options:
            near = get_close_matches(pick.casefold(), options, n=1) or list(options)
            yield (
                ("part_choices",),
                f'names "{pick}", and {part.name} takes a {choice.noun} such as "{near[0]}"',
            )
    for name in package.part_choices:
        if name not in package.parts or (name in listed and not listed[name].choice):
            yield (
                ("part_choices",),
                f"names {book.name(f'part.{name}')}, which is not one of its parts with a choice",
            )
