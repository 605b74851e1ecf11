"""What an attack is made with: a weapon, or a part of the body."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from .base import Entry, Id, Record

DICE_PATTERN = r"^\s*([1-9]\d{0,2})?[dD][1-9]\d{0,2}\s*([+-]\s*\d{1,4}\s*)?$"
DiceText = Annotated[str, StringConstraints(pattern=DICE_PATTERN)]
WeaponKind = Literal["melee", "ballistic", "energy"]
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
    autofire: bool = False
    point_blank: bool = True
    point_blank_range: int = 0
    blast: int = 0
    area: str = ""
    traits: tuple[str, ...] = ()
    on_critical: str = ""
    concussive_source: str = ""
    grenade: bool = False
    launched_skill: Id | None = None
    payload: str = ""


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
    bleed: int = 0
    crit_range: int = 0
    on_critical: str = ""
