"""Wording that the sections and the form share."""

from collections.abc import Iterable
from fractions import Fraction

from tangent_builder.text import signed

DASH = "—"


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def bonuses(numbers: Iterable[int]) -> str:
    return " / ".join(map(signed, numbers)) or DASH


def shortened(text: str, most: int) -> str:
    """For a place that cannot grow. The whole text must be printed somewhere else."""
    return text if len(text) <= most else f"{text[:most]}…"


def percent(chance: Fraction) -> str:
    """Rounded half up, but never to a certainty that it is not."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99" if rounded else "<1"
    return str(rounded)
