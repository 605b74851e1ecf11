"""Naming a place in a file by its keys and list positions."""

Place = tuple[str | int, ...]
"""Keys and list positions that lead to one value of the character file."""


def path_text(place: Place) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
