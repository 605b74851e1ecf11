"""How Folio spells things, and what a custom entry starts from."""

from functools import cache
from typing import Any

from tangent_builder.bundled import RESOURCES
from tangent_builder.character.model import BackgroundKind
from tangent_builder.rulebook.schema.base import Record
from tangent_builder.rulebook.schema.mechanics import ItemKind


class Dialect(Record):
    spellings: dict[str, str]
    fillers: frozenset[str]
    """Words that a name may have or lack."""
    backgrounds: dict[BackgroundKind, str]
    checks: dict[str, str]
    pool_checks: dict[str, str]
    pool_bonus: int
    """What Folio adds to Health or Vitality for each point of its check above the base."""
    defaults: dict[str, int]
    stats: dict[str, str]
    """Numbers that Folio's player types, and that the rules work out."""
    meta_group: str
    inherent_category: str
    account: frozenset[str]
    catalogue: tuple[str, ...]
    """The keys that Folio copies into an entry from its own rules."""
    story: dict[str, dict[str, str]]
    """For each of our texts, Folio's keys and their labels."""
    inventory: dict[str, ItemKind]
    weapons: dict[str, dict[str, str]]
    custom: dict[str, dict[str, Any]]


@cache
def dialect() -> Dialect:
    return Dialect.model_validate_json((RESOURCES / "folio.json").read_bytes())
