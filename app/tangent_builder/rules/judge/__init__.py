"""The rules that a character can break. Each module judges one part, and reports all that it finds."""

from tangent_builder.rules.build.build_rules import Judge
from tangent_builder.rules.review import judge as review

from . import (
    advice,
    augmentations,
    awards,
    backgrounds,
    budget,
    companions,
    disadvantages,
    grants,
    homebrew,
    keys,
    limits,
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
    disadvantages.judge,
    grants.judge,
    skills.judge,
    augmentations.judge,
    property.judge,
    powers.judge,
    person.judge,
    companions.judge,
    awards.judge,
    limits.judge,
    review.judge,
)
CHARACTER_ADVISERS: tuple[Judge, ...] = (
    limits.outliers,
    property.notes,
    disadvantages.notes,
    advice.judge,
    companions.notes,
)
