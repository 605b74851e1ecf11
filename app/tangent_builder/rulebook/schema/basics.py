"""The game's numbers and its fixed tables."""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from .base import Entry, Id, Ids, Record, Refs
from .mechanics import Mode, Requirement
from .powers import Amount
from .weapons import Region


class Limits(Record):
    ability: int
    vitality: int
    health: int
    rank: int
    disadvantages: int
    dr: int | None = None
    defense: int | None = None
    strike: int | None = None
    damage: int | None = None
    tech_level: int | None = None
    item_cr: int | None = None
    """These six are a campaign's own (C20). None sets no limit."""


class Outliers(Record):
    """Above these, a character stands out and the GM is told (C20)."""

    dr: int
    defense: int
    strike: int
    damage: int


class WealthMultiplier(Record):
    skills: Refs
    times: int
    when: str


class LayerBurden(Record):
    dr: int
    mobility: int
    movement: int


class Burden(Record):
    skills: Ids
    """What armor's mobility penalty applies to."""
    strength_per_point: int
    """The Strength that shrugs off one point of penalty."""
    feet_per_point: int
    layers: tuple[LayerBurden, ...]
    """What a suit of at least this DR costs when worn with a heavier one."""


class AwardKind(Entry):
    least: int
    most: int


class Numbers(Record):
    limits: Limits
    outliers: Outliers
    budget: int
    ability_bp: int
    ability_floor: int
    non_ability_bp: int
    check_base: int
    check_per_ability: int
    check_bp: int
    vitality_base: int
    health_base: int
    step_points: int
    step_bp: int
    rank_bp: int
    advised_rank: int
    later_rank_cap: int
    award_step: int
    award_kinds: tuple[AwardKind, ...]
    discipline_ranks_per_meta_level: int
    closed_meta_level: int
    """The lowest that is not meant for players."""
    trait_bp: int
    feature_bp: int
    discount: int
    discount_floor: int
    karma_base: int
    karma_debt_base: int
    tier_limit_ranks: tuple[int, ...]
    """The skill ranks at which a feature limited by tier may take one more rank."""
    free_tech_level: int
    default_size: Id
    default_walk: int
    walk_shares: dict[Mode, Fraction]
    """How fast anyone swims or climbs, as a share of the walk."""
    tech_level_bp: int
    specialization_cap: int
    invocation_cap: int
    save_base: int
    stage_ranks: tuple[int, ...]
    default_rank_die: int
    essence_by_cr: dict[int, int]
    kit_cr: int
    supporting_rank: int
    wealth_step_ranks: tuple[int, ...]
    wealth_multipliers: tuple[WealthMultiplier, ...]
    suits_counted: int
    hard_suits_counted: int
    """On one location (A12)."""
    burden: Burden


class BodyPart(Entry):
    region: Region
    nodes: int


class Pace(Entry):
    mode: Mode
    times: Fraction
    of_walk: bool = False
    """A multiple of the walk, and not of its own way of moving."""
    modifier: int = 0
    """To actions that call for subtlety or precision."""
    check: str = ""


class Check(Entry):
    ability: Id


class Size(Entry):
    strength: int
    combat: int
    stealth: int | None
    """None where the creature is too big to hide."""
    reach: str = ""
    scale: Fraction
    dice_times: int
    die_steps: int


class Tier(Entry):
    min: int
    focus_bonus: int
    actions: int


class SkillGroup(Entry):
    parent: Id | None = None
    ignores_size: bool = False
    """Its skills use Agility without the part that size gives (C15)."""


class Skill(Entry):
    group: Id
    discipline: Id | None = None
    ability: Id
    """An ability, "perception", or "key" for the key ability of an Awakened character."""
    other_abilities: dict[Id, str] = Field(default_factory=dict)
    detection: Literal["default", "social", "technical", "meta"] | None = None
    trained_only: bool = False
    requires: tuple[Requirement, ...] = ()
    specializations: tuple[str, ...] = ()
    open_specializations: tuple[str, ...] = ()
    rank_die: int | None = None
    """The die that each rank of its invocations adds, if not the usual one."""
    free_damage: Amount | None = None
    """What it does when cast with no invocation."""
