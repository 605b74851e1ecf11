"""Plain words for the numbers of what companions and vehicles are built from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from tangent_builder.campaign.findings import Speller
from tangent_builder.character.companions import ready_companion
from tangent_builder.character.model import CompanionBuild, VehicleDesign
from tangent_builder.rulebook.effect_text import effect_text, grant_text, immunity_text, speeds_text
from tangent_builder.rulebook.item_text import field_line, weapon_line
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.companions import (
    Chassis,
    CompanionForm,
    CompanionFunction,
    CompanionPackage,
    CompanionPart,
    ReadyMade,
    Thrall,
)
from tangent_builder.rulebook.schema.vehicles import Plating, VehicleFrame, VehiclePart, VehicleRefit
from tangent_builder.rules.companions.design import PART_LISTS, Design, mounts_text
from tangent_builder.text import either, joined, signed

Facts = Iterator[tuple[str, str]]

POOLS = {"both": "Vitality and Health", "structure": "Structure", "health": "Health alone"}
PLATING_STOPS = {
    "all": "all damage",
    "kinetic": "kinetic damage",
    "energy": "energy damage",
    "meta": "psionic or magical harm",
}
IGNORES = {"armor": "Armor", "fields": "Force fields"}


def companion_facts(book: Rulebook, entry: Entry) -> Facts:
    match entry:
        case Chassis():
            yield "Takes damage on", POOLS[entry.pools]
            part = book.parts.get(entry.needs or "")
            yield "Needs", f"{part.name} ({part.bp} BP)" if part else ""
            yield "Immunity", immunity_text(book, entry.immune) if entry.immune else ""
        case CompanionPackage():
            yield from _package(book, entry)
        case CompanionPart():
            yield from _part(book, entry)
        case Thrall():
            yield from _thrall(book, entry)
        case VehicleFrame():
            yield "Handling", signed(entry.handling)
            yield "Price", f"{signed(entry.cr)} CR"
        case VehiclePart():
            yield from _vehicle_part(book, entry)
        case VehicleRefit():
            share = entry.mounts_percent
            yield "Mounts", f"{share}% of the part's, rounded up" if share else "The part takes none"
            yield "Price", f"{signed(entry.cr)} CR"
            extra = entry.extra_tech_level
            yield "Tech Level", f"{extra} above the part's" if extra else ""
        case ReadyMade():
            made = ready_companion(entry)
            yield from _build(book, made.build) if made.build else ()
            yield from _design(book, made.design) if made.design else ()


def _names(book: Rulebook, kind: str, ids: Iterable[str | None]) -> list[str]:
    return [book.name(f"{kind}.{each}") for each in ids if each]


def _tally(names: Iterable[str]) -> str:
    return ", ".join(name + f" ×{count}" * (count > 1) for name, count in Counter(names).items())


def _abilities(book: Rulebook, scores: Mapping[str, int]) -> str:
    return ", ".join(f"{book.name(f'ability.{name}')} {signed(score)}" for name, score in scores.items())


def _ranks(book: Rulebook, ranks: Mapping[str, int]) -> str:
    return ", ".join(f"{book.name(f'skill.{skill}')} {rank}" for skill, rank in ranks.items())


def _package(book: Rulebook, package: CompanionPackage) -> Facts:
    yield "Cost", f"{package.bp} BP"
    if isinstance(package, CompanionForm):
        yield "Chassis", either(_names(book, "chassis", package.chassis))
        yield "Size", book.sizes[package.size or book.numbers.default_size].name
    if isinstance(package, CompanionFunction):
        yield "Needs the size", either(_names(book, "size", package.sizes))
    yield "Abilities", _abilities(book, package.abilities)
    yield "Skill ranks", _ranks(book, package.skills)
    yield "Features", ", ".join(grant_text(book, grant) for grant in package.grants)
    names = []
    for part in (book.parts[each] for each in package.parts):
        pick = package.part_choices.get(part.id)
        names.append(part.name + (f" ({book.pick_name(part.choice, pick)})" if pick and part.choice else ""))
    yield "Parts", ", ".join(names)


def _part(book: Rulebook, part: CompanionPart) -> Facts:
    yield "Cost", f"{part.bp} BP" if part.bp >= 0 else f"A drawback that gives {-part.bp} BP"
    yield "Needs the chassis", book.chassis[part.chassis].name if part.chassis else ""
    yield "Body", "Structure in place of Vitality and Health" if part.structure else ""
    yield "Health or Structure", f"{part.pool_percent}% of the usual" if part.pool_percent != 100 else ""
    yield "Armor", "It may wear armor" if part.wears_armor else ""
    speeds = (
        f"{mode} " + (f"{speed.feet} ft" if speed.feet else f"{speed.times_walk} × its walk")
        for mode, speed in part.modes.items()
    )
    yield "Speed", ", ".join(speeds)


def _thrall(book: Rulebook, thrall: Thrall) -> Facts:
    yield "Chassis", book.chassis[thrall.chassis].name
    yield "Size", book.sizes[book.companion_numbers.thrall_size].name
    yield "Agility", signed(thrall.agility)
    yield "Speed", speeds_text(thrall.speed)
    yield "Attack", f"{thrall.attack}: {weapon_line(thrall.weapon)}"
    yield "Body", "Structure in place of Vitality and Health" if thrall.structure else ""
    yield "Effects", "; ".join(effect_text(book, effect) for effect in thrall.effects)
    yield "Immunity", immunity_text(book, thrall.immune) if thrall.immune else ""


def _plating(plating: Plating) -> str:
    return joined(
        f"DR {plating.dr} against {PLATING_STOPS[plating.stops]}", plating.spent and "used up by one hit"
    )


def _vehicle_part(book: Rulebook, part: VehiclePart) -> Facts:
    mounts = mounts_text(part.mounts)
    if part.mounts and (part.first_free or part.kind == "drive"):
        mounts += ", or none for the first" + " drive" * (part.kind == "drive")
    scales = part.speed or part.plating or part.field or (part.kind == "armor" and part.mounts)
    yield "Mounts", mounts
    yield "Price", f"CR {part.cr}" if part.cr else ""
    yield "Tech Level", str(part.tech_level or "")
    yield "Meta Level", str(part.meta_level or "")
    yield "Speed", speeds_text(part.speed).replace("walk", "ground")
    yield "Plating", _plating(part.plating) if part.plating else ""
    yield "Field", field_line(part.field) if part.field else ""
    yield "Scale", "These are for a Medium vehicle, and grow with its size" if scales else ""
    weapon = part.weapon
    yield "Attack", f"{book.skills[weapon.skill].name}: {weapon_line(weapon)}" if weapon else ""
    yield "Passes", IGNORES[part.ignores] if part.ignores else ""
    effects = "; ".join(effect_text(book, effect) for effect in part.effects)
    yield "With this weapon" if weapon else "Effects", effects
    yield "Replaces", book.vehicle_parts[part.replaces].name if part.replaces else ""
    yield "Crew", "The pilot is all the crew that it needs" if part.replaces_crew else ""
    yield "Cargo", f"{int(part.mounts * book.vehicle_numbers.cargo_kg):,} kg" if part.holds_cargo else ""
    if part.kind == "processor":
        core = Design(book, VehicleDesign(processor=part.id), Speller())
        yield "Rating", str(part.rating)
        yield "Abilities", _abilities(book, part.abilities)
        yield "Skill ranks", f"{core.core_ranks}, at most {core.core_rank_cap} in one skill"


def _build(book: Rulebook, build: CompanionBuild) -> Facts:
    for kind in ("thrall", "form", "function", "chassis", "size"):
        yield kind.capitalize(), _tally(_names(book, kind, [getattr(build, kind)]))
    yield "Abilities", _abilities(book, build.abilities)
    yield "Skill ranks", _ranks(book, build.skills)
    yield "Features", _tally(_names(book, "feature", (each.id for each in build.features)))
    yield "Parts", _tally(_names(book, "part", (each.id for each in build.parts)))


def _design(book: Rulebook, made: VehicleDesign) -> Facts:
    design = Design(book, made, Speller())
    yield "Size and frame", design.name
    yield "Tech Level", str(design.tech_level)
    yield "Price", f"CR {design.cr.number} ({design.price_text})"
    yield "Mounts", f"{mounts_text(design.mounts_used)} of {mounts_text(design.mounts)} used"
    yield "Crew", str(design.crew or "None")
    yield "Passengers", str(made.passengers or "")
    yield "Cargo", f"{design.cargo_kg:,} kg" if design.cargo_kg else ""
    for kind, key in PART_LISTS.items():
        yield key.capitalize(), _tally(each.label for each in design.of_kind(kind))
    yield "Core", design.processor.name if design.processor else ""
    yield "Skill ranks", _ranks(book, made.skills)
