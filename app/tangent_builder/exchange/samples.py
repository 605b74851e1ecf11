"""The ready-made characters."""

from tangent_builder.bundled import RESOURCES
from tangent_builder.character.model import Character

from .character_file import SUFFIX, parse_character


def ready_made() -> list[Character]:
    paths = sorted((RESOURCES / "samples").glob(f"*{SUFFIX}"))
    return [parse_character(path.read_bytes(), path) for path in paths]
