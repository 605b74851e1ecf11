"""Technology, and what it makes: items and augmentations."""

from typing import Literal

from pydantic import Field

from .base import Entry, Id, Ids, Record
from .mechanics import Effect, ItemKind, LostPart, Pick, Requirement
from .perks import Perk
from .weapons import Region


class BonusPick(Pick):
    add: int


class TechLevel(Entry):
    level: int
    wealth: int
    effects: tuple[Effect, ...] = ()
    skill_picks: tuple[BonusPick, ...] = ()
    """The narrowest first."""
    barred_skills: Ids = ()


class Band(Entry):
    """A named stretch of some scale, from `min` up to the next band."""

    min: int
    effects: tuple[Effect, ...] = ()


class Armor(Record):
    dr: int
    covers: tuple[Region, ...]
    hard: bool = False
    sp: int = 0
    mobility: int = 0
    movement: int = 0


class ForceField(Record):
    dr: int
    ap: int
    stops: Literal["all", "kinetic", "energy", "none"] = "all"
    dr_energy: int | None = None
    dr_adapted: int | None = None
    fast_only: bool = False
    """Melee attacks pass through it (A18)."""


class Device(Perk):
    category: str = ""
    cr: int | None = None
    tech_level: int = 0
    meta_level: int = 0
    details: dict[str, str] = Field(default_factory=dict)
    """Printed facts that no rule here uses."""


class Item(Device):
    kind: ItemKind
    credits: int | None = None
    cr_per_rank: int = 0
    innate: bool = False
    """Everyone has it, so it is not property."""
    armor: Armor | None = None
    field: ForceField | None = None
    sets: dict[Id, int] = Field(default_factory=dict)
    """Abilities that it raises to at least this score."""
    tool_for: Ids = ()


class Augmentation(Device):
    bp: int = Field(ge=0)
    stage: Literal["negligible", "standard", "heavy", "extreme"]
    regions: tuple[Region, ...] = ()
    """Where it may be fitted, the usual place first. Empty where it is spread over the body."""
    paired: bool = False
    nodes: int = 0
    adds_nodes: int = 0
    wearable: bool = False
    synthetic: bool = False
    """It makes the whole part synthetic (A15)."""
    restores: tuple[LostPart, ...] = ()
    """What it replaces on the limb that it is fitted to, so that lacking it gives no BP (C11)."""
    exclusive: str = ""
    requires_at_rank: dict[int, tuple[Requirement, ...]] = Field(default_factory=dict)
    dr_by_rank: tuple[int, ...] = ()
    """DR for the part that it is fitted to."""
    free_features: int = 0
    drawbacks: tuple[str, ...] = ()
    stigma: Id | None = None
