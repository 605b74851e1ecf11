"""What vehicles are built from: rulings V1 to V3."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from .base import Entry, Id, Multiple, Record
from .equipment import ForceField
from .mechanics import Effect, Mode
from .perks import Perk
from .stances import Immunity
from .weapons import DiceText, Weapon

VehiclePartKind = Literal["drive", "armor", "weapon", "module", "component", "processor"]


class Hull(Record):
    """A vehicle of one size."""

    summary: str
    structure: int
    mounts: Fraction
    cr: int


class Failure(Entry):
    condition: Id | None = None
    rounds: DiceText | None = None
    """How long that lasts. None lasts until it is ended."""
    stops_weapon: bool = False
    crew_share: Fraction | None = None
    """Of the damage, for those aboard."""


class VehicleNumbers(Record):
    hulls: dict[Id, Hull]
    """By size."""
    tech_level_cr: dict[int, int]
    usual_tech_level: int
    price_base: int
    price_factor: int
    price_step: int
    """The price is multiplied by the factor for each step of CR."""
    largest_free: Id
    """The largest size that needs no approval."""
    piloting: Id
    alertness: Id
    cargo_kg: int
    """For each mount."""
    core_ranks: int
    """A core has this many skill ranks, and as many more for each point of its rating."""
    core_rank_cap: int
    core_rank_cap_per_rating: int
    immune: Immunity
    failure_share: Fraction
    """Falling to this share of full Structure brings a failure, as a critical does."""
    failures: tuple[Failure, ...]
    """By the roll of one die."""


class VehicleFrame(Entry):
    handling: int
    cr: int


class Plating(Record):
    dr: int
    stops: Literal["all", "kinetic", "energy", "meta"] = "all"
    spent: bool = False
    """The first hit that it meets uses it up."""


class VehiclePart(Entry):
    """Its numbers are for a Medium vehicle."""

    kind: VehiclePartKind
    tech_level: int = 0
    meta_level: int = 0
    cr: int = 0
    mounts: Multiple = Fraction(0)
    """For armor, at each step of scale."""
    first_free: bool = False
    speed: dict[Mode, int] = Field(default_factory=dict)
    plating: Plating | None = None
    field: ForceField | None = None
    weapon: Weapon | None = None
    ignores: Literal["armor", "fields"] | None = None
    """What its weapon passes."""
    effects: tuple[Effect, ...] = ()
    """Those of a weapon hold for that weapon alone."""
    replaces: Id | None = None
    replaces_crew: bool = False
    holds_cargo: bool = False
    rating: int = 0
    """A processor's."""
    abilities: dict[Id, int] = Field(default_factory=dict)
    """A processor's."""


class VehicleRefit(Entry):
    mounts_percent: int = Field(ge=0, le=100)
    cr: int
    extra_tech_level: int = 0


class MountedPart(Perk):
    """A part as one vehicle has it, in the shape that every stat is worked out from."""

    ignores: Literal["armor", "fields"] | None = None
