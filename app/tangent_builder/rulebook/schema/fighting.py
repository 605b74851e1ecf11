"""The numbers that settle one attack: Edge, automatic fire, damage types and wounds."""

from fractions import Fraction
from typing import Literal

from pydantic import JsonValue

from .base import Id, Record, Ref
from .basics import Region
from .weapons import ConcussionSource, DamageType, DiceText

Family = Literal["kinetic", "energy", "mental"]
Against = DamageType | Family | Literal["nonlethal"]
BlastKind = Literal["area", "zone"]


class Edge(Record):
    aim: int
    aim_rank_share: Fraction
    flanking: int
    high_ground: int
    high_ground_critical: int
    surprise: int
    opening: int
    """The extra attack on a target that advances or retreats in the open."""
    prone_cover: int
    evasive: int
    evasive_feet: int
    charge_strike: int
    charge_stages: tuple[str, ...]
    ram_stages: tuple[str, ...]
    impact_feet: int


class Blast(Record):
    """Each `step` over `cr` adds `dice` dice, and `sets` times the weapon's own."""

    cr: int
    step: int
    dice: int = 0
    sets: int = 0


class Autofire(Record):
    short_burst: int
    short_burst_strike: int
    recoil_rounds: int
    spray_strike: int
    range_factor: int
    blasts: dict[BlastKind, Blast]


class DamageRule(Record):
    family: Family
    armor: Fraction = Fraction(1)
    """The share of armor that counts against it."""
    dispersed: bool = False
    """It follows the concussive table, and strikes no one part."""
    spares_field: bool = False
    drains_field: bool = False
    effect: str = ""


class Concussion(Record):
    hard: Fraction
    field: Fraction


class Injury(Record):
    save: Id
    effect: str
    lasts: bool = True
    severe: str
    disabled: str = ""
    """Empty for a part that cannot be disabled."""
    destroyed: str = ""


class Limbs(Record):
    disabled: Fraction
    destroyed: Fraction
    synthetic: Fraction
    check_cr: int


class Proximity(Record):
    from_size: Id
    damage: Fraction
    radius: Fraction


class Resistance(Record):
    """What the condition of a situational DR means to an attack."""

    against: tuple[Against, ...] = ()
    chosen: bool = False
    """Against the damage type that the player picked."""
    regions: tuple[Region, ...] = ()
    source: ConcussionSource | None = None


class SneakRule(Record):
    """So many dice for each rank of the entry, and the ability once."""

    entry: Ref
    dice: DiceText
    ability: Id


class Knacks(Record):
    """What features and gear bring to a fight. A condition is the `when` of an effect."""

    resistances: dict[str, Resistance]
    needs: dict[str, Literal["short-burst", "ranged"]]
    """The conditions that an attack settles by itself."""
    sneak: SneakRule
    steady: dict[Ref, int]
    """How much an entry takes off recoil."""
    synthetic: tuple[Ref, ...]
    """The augmentations that make a whole part synthetic."""


class Fighting(Record):
    edge: Edge
    autofire: Autofire
    critical_factor: int
    usual_location: Id
    damage_types: dict[DamageType, DamageRule]
    concussions: dict[ConcussionSource, Concussion]
    injuries: dict[Region, Injury]
    severe_margin: int
    limbs: Limbs
    deaths_door_share: Fraction
    proximity: Proximity
    long_bursts: tuple[int, ...]
    """The lengths that are worth weighing up."""
    knacks: Knacks
    opponents: tuple[dict[str, JsonValue], ...]
    """Ready to fight, each written like a character file."""
