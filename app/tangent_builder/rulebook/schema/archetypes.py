"""Starting points for a character. An archetype costs nothing and gives nothing."""

from .base import Entry, Id
from .mechanics import Pick, Requirement


class Archetype(Entry):
    division: Id
    primary: tuple[Id, ...]
    secondary: tuple[Id, ...]
    skills: tuple[Id, ...] = ()
    skill_picks: tuple[Pick, ...] = ()
    features: tuple[Id, ...] = ()
    undefined_options: tuple[str, ...] = ()
    """Signature features that the book names and gives no rules for."""
    occupations: tuple[Id, ...] = ()
    origins: tuple[Id, ...] = ()
    factions: tuple[Id, ...] = ()
    requires: tuple[Requirement, ...] = ()
