"""Wording that the sections and the form share."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from tangent_builder.text import percent, signed

DASH = "—"


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def bonuses(numbers: Iterable[int]) -> str:
    return " / ".join(map(signed, numbers)) or DASH


def shortened(text: str, most: int) -> str:
    """For a place that cannot grow. The whole text must be printed somewhere else."""
    return text if len(text) <= most else f"{text[:most]}…"


def whole_percent(chance: Fraction) -> str:
    """Without its sign, for a table."""
    return percent(chance, 0).removesuffix("%")


def span(faces: Collection[int]) -> str:
    """Such as "2–4", for the rolls of a die."""
    first, last = min(faces), max(faces)
    return f"{first}–{last}" if last > first else str(first)
