"""Starting points for a character. An archetype costs nothing and gives nothing."""

from typing import Literal

from pydantic import Field

from .base import Entry, Id, Ids, Record, shared_default
from .mechanics import Pick, Requirement

Priority = Literal["low", "middling", "high"]


class FittingDisadvantage(Record):
    id: Id
    level: str | None = None
    """By name. Without one, it is taken at one of its mildest."""
    choice: str = ""


class Priorities(Record):
    """What a generated character spends on, beside what the book lists."""

    vitality: Priority = "middling"
    health: Priority = "middling"
    combat: Priority = "middling"
    essentials: Ids = ()
    """The features that the concept is about, once for each rank, taken even if they need approval."""
    skills: Ids = ()
    features: Ids = ()
    """Each after any that it requires."""
    disadvantages: tuple[FittingDisadvantage, ...] = ()


class ArchetypeKit(Record):
    """What a generated character owns, where it can."""

    weapons: tuple[tuple[Id, ...], ...] = ()
    """One from each list. The first is the main weapon."""
    armor: tuple[tuple[Id, ...], ...] = ()
    """One from each list."""
    gear: Ids = ()
    augmentations: Ids = ()
    companions: Ids = ()
    """Their forms."""
    vehicles: Ids = ()
    """Ready-made ones."""


class Archetype(Entry):
    division: Id
    primary: Ids
    secondary: Ids
    skills: Ids = ()
    skill_picks: tuple[Pick, ...] = ()
    features: Ids = ()
    undefined_options: tuple[str, ...] = ()
    """Signature features that the book names and gives no rules for."""
    occupations: Ids = ()
    origins: Ids = ()
    factions: Ids = ()
    requires: tuple[Requirement, ...] = ()
    priorities: Priorities = Field(default_factory=shared_default(Priorities))
    kit: ArchetypeKit = Field(default_factory=shared_default(ArchetypeKit))
