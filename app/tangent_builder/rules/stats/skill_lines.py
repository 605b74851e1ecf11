"""A skill's total, split into the columns of a skill table."""

from typing import NamedTuple

from .formulas import skill_ability
from .profile import Profile
from .stat import Stat


class SkillLine(NamedTuple):
    rank: int
    ability: Stat
    modifiers: int
    total: Stat


def skill_line(profile: Profile, skill: str) -> SkillLine:
    rank, ability = profile.build.ranks[skill], skill_ability(profile, skill)
    total = profile.stat(f"skill.{skill}")
    return SkillLine(rank, ability, 0 if total.value is None else total.value - rank - ability.number, total)
