"""Small helpers for wording."""

from collections.abc import Iterable


def quoted(words: Iterable[str]) -> list[str]:
    return [f'"{word}"' for word in words]


def either(words: Iterable[str], joint: str = "or") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+d}"


def joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)
