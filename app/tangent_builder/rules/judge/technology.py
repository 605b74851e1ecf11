"""Tech Level and its picks: ruling C17."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, removal
from tangent_builder.character.edits import put
from tangent_builder.rules.stats.ranks import lower_to
from tangent_builder.rules.stats.technology import free_level, society_level, tech_picks_left
from tangent_builder.text import counted

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    yield from _level(evaluation)
    profile, book, level = evaluation.profile, evaluation.book, evaluation.profile.era
    unclaimed = set(profile.tech_skill_bonuses)
    for index, skill in enumerate(evaluation.character.picks.technology.skills):
        place = ("picks", "technology", "skills", index)
        if skill in unclaimed:
            unclaimed.remove(skill)
        elif skill not in book.skills:
            yield evaluation.build.speller.unknown_id("technology", place, "skill", skill, book.skills)
        else:
            message = f"The {level.name} has no bonus left for {book.skills[skill].name}."
            yield Finding(
                Code.NOT_OFFERED,
                "technology",
                place,
                message,
                removal(place),
                skill,
                remedy="Remove the pick",
            )
    if left := tech_picks_left(profile):
        message = f"The {level.name} gives a bonus to {counted(left, 'more skill')}, still to be chosen."
        yield Finding(Code.UNUSED, "technology", ("picks", "technology", "skills"), message)
    for skill in level.barred_skills:
        if evaluation.build.ranks[skill] > 0:
            message = f"{book.skills[skill].name} is not taught in the {level.name}."
            fix = Fix("Take the ranks back", lower_to(skill, 0))
            yield Finding(
                Code.TECH_LEVEL, "skills", ("skills", "bp", skill), message, fix, skill, remedy="Take it back"
            )


def _level(evaluation: Evaluation) -> Iterator[Finding]:
    bought, place = evaluation.character.extra_tech_levels, ("extra_tech_levels",)
    if not bought:
        return
    free, society = free_level(evaluation.build), society_level(evaluation.build)
    highest = max(level.level for level in evaluation.book.tech_levels.values())
    if bought < 0:
        message = f"Tech Level {free} is free, and lowering it gives no BP."
        yield Finding(
            Code.OUT_OF_RANGE,
            "technology",
            place,
            message,
            removal(place, label=f"Raise to {free}"),
            remedy="Take a disadvantage for that",
        )
    elif free + bought > highest:
        message = f"Tech Level is bought to {free + bought}; the highest is {highest}."
        yield Finding(
            Code.OUT_OF_RANGE,
            "technology",
            place,
            message,
            Fix(f"Lower to {highest}", put(place, highest - free)),
            remedy="Lower it",
        )
    elif free + bought > society.amount:
        message = (
            f"Tech Level is bought to {free + bought}, past the {society.amount} of the character's people."
        )
        fix = Fix(f"Lower to {society.amount}", put(place, society.amount - free))
        yield Finding(Code.TECH_LEVEL, "technology", place, message, fix, remedy="Lower it")
