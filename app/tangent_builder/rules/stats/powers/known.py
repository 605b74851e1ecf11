"""Which invocations and special abilities a character has, and at what stage: ruling C16."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rulebook.schema.perks import Feature, Perk
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.rules.build.holdings import Stack

if TYPE_CHECKING:
    from tangent_builder.rules.stats.profile import Profile

_FREE_CASTING = Invocation.model_construct(id="", name="", skill="", range="close")


class KnownPower(NamedTuple):
    key: str
    """"invocation.ID", "free.SKILL", or "special." and a special ability's choice without its case."""
    name: str
    invocation: Invocation | None
    """None for a special ability that is not named after one."""
    skill: Skill | None
    """None for a special ability."""
    place: Place
    bought: int
    rank: int
    skill_rank: int
    """The rank that sets its stage and its precision damage."""


def known_powers(profile: Profile) -> Iterator[KnownPower]:
    book, bought = profile.book, profile.character.special_abilities
    for invocation_id, rank in sorted(profile.character.invocations.items()):
        if rank > 0 and (invocation := book.invocations.get(invocation_id)):
            yield known_invocation(profile, invocation, rank)
    for folded, name in special_ability_names(profile).items():
        key = next((key for key in bought if key.strip().casefold() == folded), name)
        rank, named = 1 + max(bought.get(key, 0), 0), book.invocation_names.get(folded)
        place = ("special_abilities", key)
        name = named.name if named else name
        yield KnownPower(f"special.{folded}", name, named, None, place, bought.get(key, 0), rank, rank)


def known_invocation(profile: Profile, invocation: Invocation, rank: int) -> KnownPower:
    book, ranks = profile.book, profile.build.ranks
    # A composite rests on the weaker of its disciplines, each taken at its better skill.
    best = [max(skills_of(book, discipline), key=ranks.__getitem__) for discipline in invocation.composite]
    skill = book.skills[invocation.skill or min(best, key=ranks.__getitem__)]
    key, place = f"invocation.{invocation.id}", ("invocations", invocation.id)
    return KnownPower(key, invocation.name, invocation, skill, place, rank, rank, ranks[skill.id])


def free_castings(profile: Profile) -> Iterator[KnownPower]:
    """The harm that each trained Discipline skill can do with no invocation."""
    if not profile.key_ability_options:
        return
    for skill in profile.book.skills.values():
        if skill.free_damage and (rank := profile.build.ranks[skill.id]) > 0:
            name = f"{skill.name}, free casting"
            made_up = _FREE_CASTING.model_copy(
                update={"id": skill.id, "name": name, "skill": skill.id, "damage": skill.free_damage}
            )
            yield KnownPower(f"free.{skill.id}", name, made_up, skill, ("skills",), 0, 0, rank)


def stage_of(book: Rulebook, rank: int) -> int:
    return max(sum(rank >= step for step in book.numbers.stage_ranks), 1)


def skills_of(book: Rulebook, discipline: str) -> list[str]:
    return sorted(book.skills_in((f"discipline.{discipline}",)))


def opens_special_ability(book: Rulebook, entry: Perk) -> bool:
    feature = book.find(entry.counts_as) if entry.counts_as else entry
    return isinstance(feature, Feature) and feature.opens == "special-ability"


def special_ability_sources(profile: Profile) -> Iterator[tuple[str, Stack]]:
    """The name of each special ability, and what opens it."""
    for stack in profile.stacks:
        holding = stack.first
        if opens_special_ability(profile.book, holding.entry):
            yield from (
                (name, stack) for name in (holding.chosen if holding.choice else (holding.entry.name,))
            )


def special_ability_names(profile: Profile) -> dict[str, str]:
    """The special abilities that the character's features open, by their names without case."""
    return {name.casefold(): name for name, _ in special_ability_sources(profile)}
