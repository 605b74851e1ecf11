"""What companions are built from: rulings K1 to K3."""

from typing import Literal

from pydantic import Field, JsonValue

from .base import Entry, Id, Ids, Record
from .mechanics import Effect, Grant, Mode
from .perks import Perk
from .stances import Immunity
from .weapons import Weapon


class CompanionNumbers(Record):
    ability_bp: int
    block_ranks: int
    block_bp: int
    """So many ranks of one skill cost this together."""
    feature_bp: int
    size_bp: dict[Id, int]
    """The sizes on offer."""
    natural_features: Ids
    """Those that a character needs the GM for, and a companion does not."""
    closed_categories: Ids
    """Of features that no companion can have."""
    body_attack: str
    """What its unarmed attack is called, since it may have no fists."""
    thrall_size: Id
    thrall_bp: int
    """What a thrall stands in for."""


class Chassis(Entry):
    pools: Literal["both", "structure", "health"] = "both"
    needs: Id | None = None
    """A part."""
    immune: Immunity | None = None


class CompanionPart(Perk):
    bp: int
    """Negative for a drawback."""
    chassis: Id | None = None
    """The only one that it fits."""
    pool_percent: int = Field(default=100, ge=1)
    """What it leaves of Health or Structure."""
    wears_armor: bool = False


class CompanionPackage(Entry):
    bp: int = Field(ge=0)
    abilities: dict[Id, int] = Field(default_factory=dict)
    skills: dict[Id, int] = Field(default_factory=dict)
    grants: tuple[Grant, ...] = ()
    parts: Ids = ()
    part_choices: dict[Id, str] = Field(default_factory=dict)


class CompanionForm(CompanionPackage):
    chassis: tuple[Id, ...] = Field(min_length=1)
    """Those that it can have, the usual one first."""
    size: Id | None = None


class CompanionFunction(CompanionPackage):
    sizes: Ids = ()
    """Empty allows any."""


class Thrall(Entry):
    """A finished creature, whose dice and speeds are final."""

    chassis: Id
    agility: int = 0
    speed: dict[Mode, int]
    attack: str
    weapon: Weapon
    structure: bool = False
    effects: tuple[Effect, ...] = ()
    immune: Immunity | None = None


class ReadyMade(Entry):
    kind: Literal["companion", "vehicle"]
    made: dict[str, JsonValue]
    """Its `build` or `design`, as a character file has it."""
    printed: bool = False
    """The book prints it, so like a package it ignores prerequisites."""
