"""Small helpers for wording."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from difflib import get_close_matches
from fractions import Fraction
from math import floor


def quoted(words: Iterable[str]) -> list[str]:
    return [f'"{word}"' for word in words]


def either(words: Iterable[str], joint: str = "or") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+d}"


def joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


_NOISE = 1e-13
_LONGEST_WORD = 100


def percent(chance: float | Fraction, places: int = 1, *, padded: bool = False) -> str:
    """Rounded half up, but never to a certainty that it is not. `padded` is for a column of figures."""
    steps = 10**places
    rounded = floor((max(chance, 0) + _NOISE) * 100 * steps + 0.5) / steps
    if rounded == 0 and chance > _NOISE:
        return f"<{1 / steps:g}%"
    if rounded == 100 and 1 - chance > _NOISE:
        return f">{100 - 1 / steps:g}%"
    return f"{max(float(chance), 0):.{places}%}" if padded else f"{rounded:g}%"


def did_you_mean(word: str, known: Iterable[str], otherwise: str = "", cutoff: float = 0.6) -> str:
    near = get_close_matches(word[:_LONGEST_WORD], known, n=1, cutoff=cutoff)
    return f'Did you mean "{near[0]}"?' if near else otherwise


def moment(when: datetime) -> str:
    """In local time, such as "3 Jan 2027, 19:05"."""
    local = when.astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"


def numbered(names: Mapping[str, str]) -> dict[str, str]:
    """By the same keys, with namesakes told apart: "Drone", then "Drone no. 2"."""
    found: dict[str, str] = {}
    for key, name in names.items():
        tried, number = name, 1
        while tried in found.values():
            number += 1
            tried = f"{name} no. {number}"
        found[key] = tried
    return found


def shortened(name: str, most: int) -> str:
    """On one line, and of at most so many letters."""
    name = " ".join(name.split())
    return name if len(name) <= most else f"{name[: most - 1]}…"
