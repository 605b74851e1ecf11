"""The rules that a character can break. Each module judges one part, and reports all that it finds."""

from tangent_builder.rules.build.build_rules import Judge

from . import (
    advice,
    augmentations,
    awards,
    backgrounds,
    budget,
    homebrew,
    keys,
    perks,
    person,
    powers,
    property,
    scores,
    skills,
    technology,
)

CHARACTER_JUDGES: tuple[Judge, ...] = (
    keys.judge,
    homebrew.judge,
    budget.judge,
    backgrounds.judge,
    technology.judge,
    scores.judge,
    perks.judge,
    skills.judge,
    augmentations.judge,
    property.judge,
    powers.judge,
    person.judge,
    awards.judge,
    advice.judge,
)
