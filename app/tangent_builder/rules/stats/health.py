"""Vitality and Health as a player counts them, in points; the file holds the steps bought."""

from tangent_builder.rulebook.schema.basics import Numbers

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
