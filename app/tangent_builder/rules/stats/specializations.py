"""Fields of a skill with levels of their own: ruling C8."""

from typing import NamedTuple

from tangent_builder.character.edits import Edit, remove
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rulebook.schema.perks import Feature

from .profile import Profile
from .skills import skill_total
from .stat import Stat, Term


class Specialization(NamedTuple):
    skill: Skill
    field: str
    place: Place
    levels: int
    rank: int
    """The skill's rank and the levels together, which set the tier in this field."""
    total: Stat
    opened_at: tuple[Place, ...]
    """Where the file holds the feature; empty if it was granted."""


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
        base = skill_total(profile, f"skill.{skill.id}", levels=levels)
        total = base.plus(f"{skill.name} ({picks[1]})", Term("specialization", levels, "specialization"))
        rank = profile.build.ranks[skill.id] + levels
        place, opened_at = (
            ("specializations", skill.id, field),
            tuple(each.place for each in stack.bought),
        )
        found.append(Specialization(skill, picks[1], place, levels, rank, total, opened_at))
    return found


def opening_feature(book: Rulebook) -> Feature | None:
    return next((feature for feature in book.features.values() if feature.opens == "specialization"), None)


def orphaned_levels(profile: Profile) -> dict[Place, int]:
    """Levels in fields of known skills that no feature opens."""
    opened = {found.place for found in specializations(profile)}
    return {
        place: levels
        for skill, fields in profile.character.specializations.items()
        if skill in profile.book.skills
        for field, levels in fields.items()
        if levels and (place := ("specializations", skill, field)) not in opened
    }


def remove_specialization(profile: Profile, place: Place) -> Edit:
    """Takes back its levels, and the feature that was bought to open it."""
    features = (at for found in specializations(profile) if found.place == place for at in found.opened_at)
    return remove(place, *features)
