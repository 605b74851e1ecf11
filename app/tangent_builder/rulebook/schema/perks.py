"""What a character can hold: features, traits and disadvantages."""

from typing import Literal

from pydantic import Field

from .base import Entry, Id, Ids, Multiple, Record, Ref, Refs, shared_default
from .mechanics import Choice, Effect, Grant, ItemGift, LostPart, Mode, ModeSpeed, Repeat, Requirement
from .play import Recovery, Uses
from .scales import Figure
from .stances import Immunity, Stance
from .weapons import Rider, SneakDice, Weapon, WeaponBoost


class Perk(Entry):
    repeat: Repeat = Field(default_factory=shared_default(Repeat))
    choice: Choice | None = None
    requires: tuple[Requirement, ...] = ()
    """All of these must hold."""
    effects: tuple[Effect, ...] = ()
    replaces: Ref | None = None
    counts_as: Ref | None = None
    grants: tuple[Grant, ...] = ()
    recommends: Refs = ()
    size: Id | None = None
    size_steps: int = 0
    structure: bool = False
    modes: dict[Mode, ModeSpeed] = Field(default_factory=dict)
    paces: dict[Id, Multiple] = Field(default_factory=dict)
    weapon: Weapon | None = None
    boosts: WeaponBoost | None = None
    sneak: SneakDice | None = None
    steady: int = Field(default=0, ge=0)
    """Taken off recoil."""
    uses: Uses | None = None
    recovery: Recovery | None = None
    brings: Literal["companion", "vehicle"] | None = None
    brings_from_rank: int = 1
    gives_vehicle: dict[int, Id] = Field(default_factory=dict)
    """From each rank on, the largest size of one vehicle that needs no Wealth (V2)."""
    gives_item: ItemGift | None = None
    kit_cr_by_rank: tuple[int, ...] = ()
    """What it raises the starting kit's limit to. The last holds for any higher rank."""
    stance: Stance | None = None
    immune: Immunity | None = None
    evades: Literal["success", "always"] | None = None
    """Where the picked check would halve a power: a success takes nothing, or a failure too takes half."""
    riders: tuple[Rider, ...] = ()
    figures: tuple[Figure, ...] = ()
    narrative: bool = False
    """It changes no number, and is played out at the table."""


class Feature(Perk):
    category: Id
    bp: int | None = Field(default=None, ge=0)
    gm: bool = False
    faction: Id | None = None
    rank_names: tuple[str, ...] = ()
    key_abilities: Ids = ()
    """Holding the feature calls for a key ability, picked among these."""
    opens: Literal["specialization", "special-ability"] | None = None
    """What its choice names, which can then be raised with BP."""
    use: str = ""
    karma_cost: int = 0
    augmentation_bp: int = 0
    companion_bp: int = 0


class Trait(Perk):
    branch: str = ""
    drawback: bool = False
    no_rules: bool = False
    """The book names it and gives it no rules."""


class Level(Record):
    name: str
    bp: int = Field(ge=0)
    up_to: int | None = None
    summary: str = ""
    choice: Choice | None = None
    effects: tuple[Effect, ...] = ()
    note: str = ""
    lacks: tuple[LostPart, ...] = ()
    """The parts that may be missing, or of these the one that its choice names (C11)."""
    offset_by: Refs = ()
    """Entries that make up for it, so that holding both needs approval."""

    def allows(self, bp: int) -> bool:
        return self.bp <= bp <= (self.up_to or self.bp)


class Disadvantage(Perk):
    category: str
    levels: tuple[Level, ...] = Field(min_length=1)
    gm_above: int | None = None
    """Above this many BP in all, its value is the GM's to set."""
    only_effects: bool = False
    """Its effects are its whole burden, so buying them back for fewer BP needs approval."""
