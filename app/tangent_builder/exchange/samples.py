"""The ready-made characters."""

from tangent_builder.bundled import RESOURCES
from tangent_builder.character.model import Character

from .character_file import SUFFIX
from .readings import read_character


def ready_made() -> list[Character]:
    return [read_character(path) for path in sorted((RESOURCES / "samples").glob(f"*{SUFFIX}"))]
