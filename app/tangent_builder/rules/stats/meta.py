"""Meta Level and Essence: ruling C16."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Background, Faction, Species

from .stat import Stat, Term
from .totals import total

if TYPE_CHECKING:
    from .profile import Profile


def meta_level(profile: Profile, key: str) -> Stat:
    """Ruling C16."""
    build = profile.build
    levels = [Term(entry.name, entry.meta_level or 0) for entry in (build.species, build.faction) if entry]
    return total(profile, key, *sorted(levels, key=lambda term: -term.amount)[:1])


def essence(profile: Profile, key: str) -> Stat:
    """Ruling C16. Only lasting changes to the abilities count."""
    book, ranks = profile.book, profile.build.ranks
    abilities = sum(profile.unequipped.stat(f"ability.{name}").number for name in book.abilities)
    terms = (
        Term(f"{skill_total.name} rank", ranks[skill_total.id])
        for skill_total in book.skills.values()
        if skill_total.ability == "key"
    )
    return total(profile, key, Term("abilities", abilities), *terms).at_least_zero()


def has_essence(profile: Profile) -> bool:
    """A caster has a pool, and so has anyone with an entry that draws on one."""
    entries = (stack.first.entry for stack in profile.stacks)
    return bool(profile.key_ability_options) or any(
        (entry.weapon and entry.weapon.essence) or (entry.stance and entry.stance.essence)
        for entry in entries
    )


def is_closed(book: Rulebook, background: Background) -> bool:
    """Ruling C16: whether its Meta Level is one that is not meant for players."""
    level = background.meta_level if isinstance(background, Species | Faction) else None
    return (level or 0) >= book.numbers.closed_meta_level
