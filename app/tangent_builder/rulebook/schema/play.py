"""What happens at the table: conditions, limited uses, rest and fatigue."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from .base import Entry, Id, Ids, Record, Ref, Refs
from .mechanics import Effect
from .weapons import DamageType, DiceText, Region


class Uses(Record):
    """How often an entry can be used, and what a use does. With no effect given, it is only counted."""

    count: int = Field(default=1, ge=1)
    per_rank: bool = False
    per_ability: Id | None = None
    """One more for each point of it."""
    per: Literal["round", "day", "game", "supply", "any"] = "day"
    """A supply comes back only when it is restocked, and "any" is never used up."""
    gives: Literal["advantage", "reroll", "karma"] | None = None
    on: Refs = ()
    """The rolls that it helps: skill groups, "check" or "perception". Empty allows any."""
    after: Literal["failure", "fumble"] | None = None
    """What a reroll must follow."""
    heals: DiceText | None = None
    ends: Ids = ()
    """Conditions."""


class Recovery(Record):
    rest_per_rank: int = Field(default=0, ge=0)
    """Each rank adds this many times the usual gain from a rest."""
    health_per_hour: int = Field(default=0, ge=0)
    regrows: bool = False
    """A destroyed limb grows back."""


class Ongoing(Record):
    dice: DiceText
    type: DamageType | None = None
    """None passes armor, fields and Toughness."""


class Condition(Entry):
    """A condition, such as Bleeding."""

    effects: tuple[Effect, ...] = ()
    speed_factor: Fraction = Fraction(1)
    damage: Ongoing | None = None
    defense: Literal["no-agility", "untrained", "none"] | None = None
    stops_actions: bool = False
    stops_rushing: bool = False
    prone: bool = False
    exposed: bool = False
    """Attackers have Advantage."""
    stacks: bool = False
    rounds: int | None = None
    ends: str = ""
    ended_by: Literal["healing", "full-rest"] | None = None
    temporary: bool = True
    """It can be shaken off."""
    fatal: bool = False
    """It destroys when its rounds run out."""
    vehicle: bool = False
    """Only a vehicle can have it."""
    automatic: bool = False
    """It follows from wounds, and is never added by hand."""


class Hurt(Record):
    """What a hit to one region brings."""

    failed: Id
    severe: Id
    """The conditions of a failed location save, and of one that failed badly."""
    effects: tuple[Effect, ...] = ()
    walk_factor: Fraction = Fraction(1)
    """These two hold while a part is disabled, destroyed or crippled."""
    gives_out: Id | None = None
    """The condition of a part that is out of use."""


class Activity(Entry):
    hours: int


class Strain(Record):
    skill: Id
    cr: int
    modifier: int = 0


class Play(Record):
    stages: tuple[str, ...]
    hurts: dict[Region, Hurt]
    disabled: Id
    destroyed: Id
    crippled: Id
    deaths_door: Id
    bleeding: Id
    """The conditions that stand for these wounds."""
    replacement_tech_level: int
    revival_points: int
    revival_health: int
    synergy_cr: int
    synergy_step: int
    combat_group: Id
    stigma_group: Id
    """The skills that a species' stigma weighs on."""
    difficulties: dict[int, str]
    """What a task of each CR is called."""
    casting_cr: int
    taken_die: int
    """What taking 10 counts as."""
    boost_stages: int
    """What So Mote it Be adds."""
    rounds_per_minute: int
    health_per_essence: int
    miss_step: int
    """A power or a fatigue check costs a point of non-lethal damage for each so many that it misses by."""
    light_rests: int
    activities: tuple[Activity, ...]
    full_rest_hours: int
    least_recovery: int
    light_rest_stat: Ref
    full_rest_stat: Ref
    sleepless: Refs
    """The species, types and lineages for which a light rest is a full one."""
    strains: dict[Id, Strain]
    """By pace."""
    strain_penalty: int
    strain_check: Id
    rushes: Ids
    """The paces that count as rushing."""
