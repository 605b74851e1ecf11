"""How Folio spells things, and what a custom entry starts from."""

from functools import cache
from typing import Any

from tangent_builder.bundled import RESOURCES
from tangent_builder.character.model import BackgroundKind
from tangent_builder.rulebook.schema.base import Record
from tangent_builder.rulebook.schema.mechanics import ItemKind
from tangent_builder.rulebook.schema.weapons import DamageType, WeaponKind


class WeaponSkill(Record):
    kind: WeaponKind
    type: DamageType
    words: frozenset[str]
    """Any of these shows that a weapon uses the skill."""


class Dialect(Record):
    spellings: dict[str, str]
    fillers: frozenset[str]
    """Words that a name may have or lack."""
    names: dict[str, dict[str, str]]
    """By kind: Folio's own name for an entry, and our id."""
    backgrounds: dict[BackgroundKind, str]
    checks: dict[str, str]
    pool_checks: dict[str, str]
    pool_bonus: int
    """What Folio adds to Health or Vitality for each point of its check above the base."""
    defaults: dict[str, int]
    stats: dict[str, str]
    """Numbers that Folio's player types, and that the rules work out."""
    meta_group: str
    groups: frozenset[str]
    """What a skill's id may begin with."""
    skill_abilities: dict[str, str]
    """Of Folio's own skills that the rules lack."""
    inherent_category: str
    bonus_category: str
    disadvantage_bp: int
    """What Folio counts for one with no price."""
    lists: tuple[str, ...]
    filled_in: dict[str, int]
    """What a story element's fields hold where the character has nothing."""
    summary_words: frozenset[str]
    """Those that Folio adds when it sums a character up."""
    bookkeeping: frozenset[str]
    prose: tuple[str, ...]
    labels: dict[str, str]
    copies: dict[str, str]
    """Keys that Folio derives from another."""
    equipped: dict[str, str]
    """What Folio puts in the row of an item that it equips, for want of better."""
    account: frozenset[str]
    prices: tuple[str, ...]
    """And the keys by which Folio files an entry."""
    catalogue: tuple[str, ...]
    """The keys that Folio copies into an entry from its own rules."""
    story: dict[str, dict[str, str]]
    """For each of our texts, Folio's keys and their labels."""
    inventory: dict[str, ItemKind]
    weapons: dict[str, WeaponSkill]
    gun_words: frozenset[str]
    body_words: dict[str, str]
    custom: dict[str, dict[str, Any]]


@cache
def dialect() -> Dialect:
    return Dialect.model_validate_json((RESOURCES / "folio.json").read_bytes())
