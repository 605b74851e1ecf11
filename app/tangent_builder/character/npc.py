"""An NPC: a tier, a role and a species, with whatever the GM has changed (ruling N1)."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from .companions import CompanionCharacter
from .model import (
    MAX_ENTRIES,
    FilePart,
    Line,
    Lines,
    Number,
    TakenFeature,
    TakenItem,
    TakenPart,
    Text,
    no_boolean,
)

MAX_TIER = 20

Override = Annotated[Number | Line, Field(union_mode="left_to_right")]
"""A number, or dice such as "2d8+15" for an attack's damage."""


class Npc(FilePart):
    id: Line = ""
    name: Line = ""
    description: Text = ""
    tier: Annotated[int, Field(ge=0, le=MAX_TIER), BeforeValidator(no_boolean)] = 3
    role: Line | None = None
    grade: Line | None = None
    """Without one, that of its tier."""
    species: Line | None = None
    form: Line | None = None
    chassis: Line | None = None
    """A beast or a robot has either or both, as a companion does, in place of a species."""
    size: Line | None = None
    items: Annotated[tuple[TakenItem, ...], Field(max_length=MAX_ENTRIES)] | None = None
    """Without a list, the gear that fits its tier and role."""
    features: tuple[TakenFeature, ...] = Field(default=(), max_length=MAX_ENTRIES)
    """Beside those of its role and species."""
    parts: tuple[TakenPart, ...] = Field(default=(), max_length=MAX_ENTRIES)
    """Natural weapons and the like, as a companion has them."""
    invocations: Lines | None = None
    """Without a list, those of its role."""
    overrides: dict[Line, Override] = Field(default_factory=dict, max_length=MAX_ENTRIES)
    """By the key of a number."""
    story: dict[Line, Line] = Field(default_factory=dict, max_length=MAX_ENTRIES)
    """By the id of a story table."""
    notes: Text = ""

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed NPC"


class NpcCharacter(CompanionCharacter):
    """An NPC in the shape of a character, so that the same rules serve."""

    npc: Npc | None = None
