"""The ready-made characters."""

from pathlib import Path

from tangent_builder.bundled import RESOURCES
from tangent_builder.character.model import Character

from .character_file import SUFFIX, parse_character


def ready_made_files() -> list[Path]:
    return sorted((RESOURCES / "samples").glob(f"*{SUFFIX}"))


def ready_made() -> list[Character]:
    return [parse_character(path.read_bytes(), path) for path in ready_made_files()]
