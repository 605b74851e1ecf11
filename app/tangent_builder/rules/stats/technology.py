"""Tech Level and what it gives: ruling C17."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tangent_builder.rulebook.schema.equipment import TechLevel
from tangent_builder.rules.build.build import Build

from .stat import Stat, Term
from .totals import total

if TYPE_CHECKING:
    from .profile import Profile


def society_level(build: Build) -> Term:
    """The level that may be bought up to without approval."""
    for entry in (build.faction, build.species):
        if entry and entry.tech_level is not None:
            return Term(entry.name, entry.tech_level)
    return Term("by default", build.book.numbers.free_tech_level)


def free_level(build: Build) -> int:
    own = (build.species and build.species.tech_level) or 0
    return min(society_level(build).amount, max(build.book.numbers.free_tech_level, own))


def era(profile: Profile) -> TechLevel:
    """The entry for the character's Tech Level."""
    level = profile.stat("tech_level").number
    return max(
        (era for era in profile.book.tech_levels.values() if era.level <= level), key=lambda e: e.level
    )


def tech_skill_bonuses(profile: Profile) -> dict[str, int]:
    """The bonus of each picked skill that fits one of the level's picks."""
    return _bonuses(profile, profile.character.picks.technology.skills)


def pick_totals(profile: Profile, skill: str) -> tuple[Stat, Stat | None]:
    """A skill without a pick and with one. None where no pick is left for it."""
    stat, source = profile.stat(f"skill.{skill}"), era(profile).name
    if held := profile.tech_skill_bonuses.get(skill):
        return stat.plus(stat.name, Term(source, -held)), stat
    bonus = _bonuses(profile, (*profile.character.picks.technology.skills, skill)).get(skill)
    return stat, stat.plus(stat.name, Term(source, bonus)) if bonus else None


def levels_for_sale(build: Build) -> int:
    """How many levels lie above the free one."""
    return max(level.level for level in build.book.tech_levels.values()) - free_level(build)


def _bonuses(profile: Profile, skills: Iterable[str]) -> dict[str, int]:
    bonuses: dict[str, int] = {}
    picked = dict.fromkeys(skills)
    for pick in profile.era.skill_picks if picked else ():
        allowed = profile.book.skills_in(pick.among)
        fitting = [skill for skill in picked if skill in allowed and skill not in bonuses]
        bonuses |= dict.fromkeys(fitting[: pick.count], pick.add)
    return bonuses


def tech_picks_left(profile: Profile) -> int:
    return sum(pick.count for pick in profile.era.skill_picks) - len(profile.tech_skill_bonuses)


def skill_terms(profile: Profile, skill: str) -> list[Term]:
    level = profile.era
    fixed = sum(effect.add for effect in level.effects if effect.to in profile.book.skill_refs[skill])
    amount = fixed + profile.tech_skill_bonuses.get(skill, 0)
    return [Term(level.name, amount, "tech_level")] if amount else []


def tech_level(profile: Profile, key: str) -> Stat:
    """Ruling C17."""
    given = society_level(profile.build)
    beyond = Term("beyond the species", free_level(profile.build) - given.amount)
    return total(
        profile, key, given, beyond, Term("bought", profile.character.extra_tech_levels, "bought")
    ).at_least_zero()
