"""Vitality and Health, in points and in the steps that are bought: ruling C5."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tangent_builder.rulebook.schema.basics import Numbers

from .stat import Term

if TYPE_CHECKING:
    from .profile import Profile


def _base(numbers: Numbers, key: str) -> int:
    return numbers.vitality_base if key == "vitality" else numbers.health_base


def points_for(profile: Profile, key: str, steps: int) -> int:
    """Before any effect."""
    numbers = profile.book.numbers
    return _base(numbers, key) + steps * numbers.step_points


def steps_for(profile: Profile, key: str, points: int) -> int:
    """The fewest steps that reach the points."""
    numbers = profile.book.numbers
    return -((_base(numbers, key) - points) // numbers.step_points)


def before_effects(profile: Profile, key: str) -> tuple[Term, Term]:
    """Vitality or Health as far as the suggested maximum is concerned (C5)."""
    numbers, character = profile.book.numbers, profile.character
    base, steps = (
        (numbers.vitality_base, character.vitality)
        if key == "vitality"
        else (numbers.health_base, character.health)
    )
    return Term("base", base, "base"), Term("bought", steps * numbers.step_points, "bought")
