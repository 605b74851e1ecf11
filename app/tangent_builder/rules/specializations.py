"""Fields of a skill with levels of their own: ruling C8."""

from typing import NamedTuple

from . import formulas
from .edits import Place
from .profile import Profile
from .schema.basics import Skill
from .schema.perks import Feature
from .stat import Stat, Term


class Specialization(NamedTuple):
    skill: Skill
    field: str
    place: Place
    levels: int
    rank: int
    """The skill's rank and the levels together, which set the tier in this field."""
    total: Stat


def specializations(profile: Profile) -> list[Specialization]:
    """One for each field that a feature has opened."""
    found = []
    for stack in profile.stacks:
        entry, picks = stack.first.entry, stack.first.picks
        opens = isinstance(entry, Feature) and entry.opens == "specialization"
        if not (opens and len(picks) == 2 and (skill := profile.book.skills.get(picks[0]))):
            continue
        bought = profile.character.specializations.get(skill.id, {})
        field = next((key for key in bought if key.strip().casefold() == picks[1].casefold()), picks[1])
        levels = bought.get(field, 0)
        base = formulas.skill(profile, f"skill.{skill.id}", levels=levels)
        total = base.plus(f"{skill.name} ({picks[1]})", Term("specialization", levels))
        rank = profile.build.ranks[skill.id] + levels
        found.append(
            Specialization(skill, picks[1], ("specializations", skill.id, field), levels, rank, total)
        )
    return found
