"""Invocations."""

from typing import Literal

from .base import Entry, Id, Ids, Record
from .scales import Duration, Figure, Scaled
from .stances import Stance
from .weapons import DamageType, DiceText, Rider

SaveResult = Literal["negates", "half", "survives", "full"]


class Amount(Record):
    dice: DiceText | None = None
    points: int = 0
    per: Literal["stage", "rank"] | None = None
    types: tuple[DamageType, ...] = ()
    """The caster picks one."""
    printed_type: str = ""
    """A type that the combat rules lack."""
    nonlethal: bool = False
    each_round: bool = False
    direct: bool = False
    """It passes armor (A17)."""
    penetration: Scaled = 0
    per_die: Scaled = 0
    """Added for each die."""


class Save(Record):
    """What the target rolls against the save CR, in place of a strike roll (A17)."""

    check: Id
    success: SaveResult = "negates"
    """What a success does to the damage. "survives" leaves 1 Health; with "full" it lands anyway."""
    harder: Scaled = 0
    """Added to the save CR."""


class Invocation(Entry):
    skill: Id | None = None
    composite: Ids = ()
    """In place of one skill: disciplines that must each have a rank."""
    cr: str = ""
    """A plain number is the least that its check must reach. Other text is only shown."""
    minor: bool = False
    at_will: bool = False
    time: str = ""
    """Only words: the rules read `takes`."""
    range: str = ""
    """Only words."""
    area: str = ""
    """Only words."""
    covers_area: bool = False
    """Its damage falls on everyone in `area`."""
    duration: str = ""
    """Only words: the rules read `lasts`."""
    resistance: tuple[str, ...] = ()
    """In words, any rolls against it but its `save`."""
    damage: Amount | None = None
    healing: Amount | None = None
    similar_to: Id | None = None
    takes: Literal["action", "full-round", "longer"] = "action"
    """What `time` comes to in a fight. A full round gives one attack a round, and longer gives none."""
    save: Save | None = None
    lasts: Duration | None = None
    figures: tuple[Figure, ...] = ()
    riders: tuple[Rider, ...] = ()
    stance: Stance | None = None
    """What it does to the caster, when cast on them."""
    narrative: bool = False
    """It changes no number, and is played out at the table."""

    @property
    def own_cr(self) -> int:
        return int(self.cr) if self.cr.strip().isdecimal() else 0
