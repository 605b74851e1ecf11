"""What an attack is made with: a weapon, or a part of the body."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from .base import Entry, Id, Ids, Multiple, Record
from .scales import Duration, Scaled

DICE_PATTERN = r"^\s*([1-9]\d{0,2})?[dD][1-9]\d{0,2}\s*([+-]\s*\d{1,4}\s*)?$"
DiceText = Annotated[str, StringConstraints(pattern=DICE_PATTERN)]
WeaponKind = Literal["melee", "ballistic", "energy"]
ConcussionSource = Literal["crash", "siege", "explosion", "fall", "gravity", "weaponized-field"]
DamageType = Literal[
    "blunt",
    "slashing",
    "piercing",
    "force",
    "concussive",
    "fire",
    "cold",
    "phase",
    "sonic",
    "voltic",
    "corrosive",
    "radiation",
    "disruption",
    "psychic",
]
Family = Literal["kinetic", "energy", "mental"]
Against = DamageType | Family | Literal["nonlethal"]
Region = Literal["head", "torso", "arm", "leg"]
Roll = Literal["advantage", "disadvantage"]


AttackKind = Literal["melee", "ranged", "short-burst", "boosted", "weapon", "power", "unarmed"]
RiderOccasion = Literal["hit", "damage", "critical", "sneak"]


class Rider(Record):
    """A condition that an attack or a power brings. For a power with a save, a hit is a failed save."""

    condition: Id
    on: RiderOccasion = "hit"
    """All but a hit need some damage to be done."""
    lasts: Duration | None = None
    amount: Scaled = 0
    """Its damage each round, in place of the condition's own (A18)."""
    per_sneak_die: int = Field(default=0, ge=0)
    """Added to the amount."""
    attack: AttackKind | None = None
    types: tuple[DamageType, ...] = ()
    """Only with damage of these types."""
    stages: tuple[int, ...] = ()
    """Only at these stages of a power."""


class Growth(Record):
    """One more die for `every` so many points of an ability `above` some score."""

    ability: Id
    sides: int = Field(ge=1)
    every: int = Field(default=1, ge=1)
    above: int = 0


class Weapon(Record):
    skill: Id
    kind: WeaponKind
    dice: DiceText | None = None
    """None where the payload sets the damage, or there is none."""
    type: DamageType | None = None
    other_types: tuple[DamageType, ...] = ()
    nonlethal: bool | Literal["optional"] = False
    range: int = 0
    thrown: int = 0
    reach: int = 0
    penetration: int = 0
    capacity: int = 0
    light: bool = False
    """A melee weapon that may be used with its skill's other abilities."""
    autofire: bool = False
    short_bursts_only: bool = False
    """Its automatic fire is no long burst, spray or blast."""
    point_blank: bool = True
    point_blank_range: int = 0
    blast: int = 0
    area: str = ""
    """Only words: a cone needs `short_only`."""
    traits: tuple[str, ...] = ()
    on_critical: str = ""
    concussive_source: ConcussionSource | Literal[""] = ""
    grenade: bool = False
    launched_skill: Id | None = None
    payload: str = ""
    ability: Id | None = None
    """In place of the skill's own."""
    ability_times: Multiple = Fraction(1)
    """How often the ability counts in the damage."""
    dice_from_size: dict[Id, DiceText] = Field(default_factory=dict)
    """Other dice for a creature of this size or more."""
    grows: Growth | None = None
    steps_per_rank: int = 0
    """How many sizes each rank after the first adds to the dice."""
    other_abilities: Ids = ()
    """The best of these and `ability` is used."""
    two_handed: bool = False
    short_only: bool = False
    """It has no band past short, as a cone has none (A18)."""
    essence: int = Field(default=0, ge=0)
    """For each attack."""
    riders: tuple[Rider, ...] = ()


class WeaponBoost(Record):
    """Makes an entry's situational effects certain in the attacks that it is `on`, and adds these."""

    on: Literal["chosen-weapon", "chosen-skill", "natural", "own"]
    """With "own", the attack of the entry itself."""
    die_steps: int = 0
    penetration: dict[DamageType, int] = Field(default_factory=dict)
    lethal: bool = False
    adds_ability: Id | None = None
    """To the damage, if it is above 0."""


class SneakDice(Record):
    """Sneak dice for each rank of the entry, and the ability once if it is above 0."""

    dice: DiceText
    ability: Id | None = None


class Upgrade(Entry):
    """Turns an archaic hand weapon into one of a higher Tech Level."""

    tech_level: int
    add_cr: int
    per_die: int = 0
    extra_dice: int = 0
    extra_type: DamageType | None = None
    die_steps: int = 0
    dice_times: int = 1
    penetration: int = 0
    types: tuple[DamageType, ...] = ()
    """In place of the weapon's own. The wielder picks one."""
    nonlethal: bool = False
    """The wielder may make it non-lethal."""
    riders: tuple[Rider, ...] = ()
    crit_range: int = 0
    on_critical: str = ""
