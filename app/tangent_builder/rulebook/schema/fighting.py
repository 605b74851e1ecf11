"""The numbers that settle one attack: Edge, automatic fire, damage types and wounds."""

from fractions import Fraction
from typing import Literal

from .base import Id, Ids, Record
from .weapons import ConcussionSource, DamageType, Family, Region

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
    charge_stages: Ids
    ram_stages: Ids
    """Both are paces."""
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
    check: Id
    """The check that keeps a disabled one in use."""
    check_cr: int


class Proximity(Record):
    from_size: Id
    damage: Fraction
    radius: Fraction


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
