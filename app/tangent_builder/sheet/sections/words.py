"""Wording that several sections share."""

from collections.abc import Iterable

from ...rules.stat import signed

DASH = "—"


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def bonuses(numbers: Iterable[int]) -> str:
    return " / ".join(map(signed, numbers)) or DASH
