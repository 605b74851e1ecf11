"""Species, origin, faction and occupation, and the picks that they ask for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, removal
from tangent_builder.character.edits import put
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.rulebook.places import Place
from tangent_builder.rules.build.build import Build
from tangent_builder.rules.costs.pools import Pool
from tangent_builder.rules.stats.meta import is_closed
from tangent_builder.text import counted, either

from .common import banned, unmet

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    build = evaluation.build
    for kind in BACKGROUNDS:
        picked, place = build.character.background(kind), (kind,)
        if entry := build.backgrounds.get(kind):
            yield from unmet(evaluation.profile.unequipped, entry.requires, entry.name, kind, place, entry.id)
            if build.banned:
                yield from banned(build, f"{kind}.{entry.id}", entry.name, kind, place, removal(place))
            if is_closed(build.book, entry):
                level = evaluation.stat("meta_level").number
                message = f"{entry.name} is of Meta Level {level}, which is closed to players."
                fix = removal(place, label=f"Choose another {kind}")
                yield Finding(Code.GM_APPROVAL, kind, place, message, fix, entry.id, awaits="approval")
            yield from _skill_picks(build, evaluation.pools[kind])
        elif picked:
            yield build.speller.unknown_id(kind, place, kind, picked, build.book.backgrounds[kind])
        else:
            yield Finding(Code.INCOMPLETE, kind, place, f"No {kind} is chosen. Every character needs one.")
    yield from _ability_picks(build)
    yield from _caste(build)
    yield from _inborn_choices(build)
    yield from _key_ability(evaluation)


def _stale(place: Place, message: str, remedy: str = "") -> Finding:
    return Finding(Code.NOT_OFFERED, "species", place, message, removal(place), remedy=remedy)


def _skill_picks(build: Build, pool: Pool) -> Iterator[Finding]:
    unclaimed = set(pool.picked)
    for index, skill in enumerate(build.character.picked_skills(pool.kind)):
        place = ("picks", pool.kind, "skills", index)
        if skill in unclaimed:
            unclaimed.remove(skill)
        elif skill not in build.book.skills:
            yield build.speller.unknown_id(pool.kind, place, "skill", skill, build.book.skills)
        else:
            lets = f"adds {counted(pool.pick.count, 'skill')}" if pool.pick else "adds no picked skills"
            groups = f" ({either(map(build.book.name, pool.pick.among))})" if pool.pick else ""
            message = (
                f"{pool.giver} {lets} to its list{groups}, and the pick of "
                f"{build.book.skills[skill].name} does not fit."
            )
            yield Finding(
                Code.NOT_OFFERED, pool.kind, place, message, removal(place), skill, remedy="Remove it"
            )
    if pool.picks_left:
        message = f"{pool.giver} can add {counted(pool.picks_left, 'more skill')} to its list."
        yield Finding(Code.UNUSED, pool.kind, ("picks", pool.kind, "skills"), message)


def _ability_picks(build: Build) -> Iterator[Finding]:
    if not (species := build.species):
        return
    book, pick, picked = build.book, species.ability_picks, build.character.picks.species.abilities
    for index, name in enumerate(picked):
        place = ("picks", "species", "abilities", index)
        if name not in book.abilities:
            yield build.speller.unknown_id("species", place, "ability", name, book.abilities)
        elif not pick or index >= pick.count:
            gives = counted(pick.count, "free +1") if pick else "no free +1"
            yield _stale(
                place, f"{species.name} gives {gives}, so the +1 to {book.abilities[name].name} must go."
            )
        elif pick.among and f"ability.{name}" not in pick.among:
            allowed = either(map(book.name, pick.among))
            yield _stale(
                place,
                f"A {species.name} +1 goes to {allowed}, not {book.abilities[name].name}.",
                remedy="Move it",
            )
    if pick and len(picked) < pick.count:
        message = (
            f"{species.name} has {counted(pick.count - len(picked), 'free +1')} left to put on an ability."
        )
        yield Finding(Code.UNUSED, "species", ("picks", "species", "abilities"), message)


def _caste(build: Build) -> Iterator[Finding]:
    species, caste, place = build.species, build.character.picks.species.caste, ("picks", "species", "caste")
    if species and caste and caste not in species.castes:
        way_out = f"Pick {either(species.castes)}" if species.castes else "Remove it"
        yield _stale(place, f'{species.name} has no caste "{caste}".', way_out)
    elif species and species.castes and not caste:
        message = f"A {species.name} caste ({either(species.castes)}) makes more features cheaper."
        yield Finding(Code.UNUSED, "species", place, message, remedy="Pick one")


def _inborn_choices(build: Build) -> Iterator[Finding]:
    if not (species := build.species):
        return
    picked = dict(build.character.picks.species.choices)
    for grant in build.open_grants():
        entry, options = build.book.perk(grant.entry), build.open_options(grant)
        place, pick = ("picks", "species", "choices", entry.id), picked.pop(entry.id, "")
        if entry.choice and not pick.strip():
            message = f"{species.name} is born with {entry.name}."
            yield Finding(Code.UNUSED, "species", place, message, remedy=f"Pick its {entry.choice.noun}")
        elif options and pick not in options:
            yield _stale(
                place, f'The {entry.name} of {species.name} is {either(options.values())}, not "{pick}".'
            )
    for entry_id, pick in picked.items():
        message = f'{species.name} leaves no choice of "{entry_id}" open, so the pick "{pick}" must go.'
        yield _stale(("picks", "species", "choices", entry_id), message)


def _key_ability(evaluation: Evaluation) -> Iterator[Finding]:
    profile, book = evaluation.profile, evaluation.book
    picked, options, place = evaluation.character.key_ability, profile.key_ability_options, ("key_ability",)
    names = either(book.abilities[option].name for option in options)
    ways = tuple(Fix(f"Use {book.abilities[option].name}", put(place, option)) for option in options)
    if picked and picked not in book.abilities:
        yield evaluation.build.speller.unknown_id("abilities", place, "ability", picked, book.abilities)
    elif picked and options and picked not in options:
        message = f"The key ability of this character is {names}, not {book.abilities[picked].name}."
        yield Finding(Code.NOT_OFFERED, "abilities", place, message, options=ways, remedy="Change it")
    elif options and not profile.key_ability:
        # A species' own pick may be left open; one that a purchase calls for may not.
        bought = any(
            stack.bought for stack in profile.stacks if getattr(stack.first.entry, "key_abilities", ())
        )
        message = "Powers need a key ability."
        yield Finding(
            Code.INCOMPLETE if bought else Code.UNUSED,
            "abilities",
            place,
            message,
            options=ways,
            remedy=f"Pick {names}",
        )
