"""Invocations."""

from typing import Literal

from .base import Entry, Id, Record
from .weapons import DamageType, DiceText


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


class Invocation(Entry):
    skill: Id | None = None
    composite: tuple[Id, ...] = ()
    """In place of one skill: disciplines that must each have a rank."""
    cr: str = ""
    minor: bool = False
    at_will: bool = False
    time: str = ""
    range: str = ""
    area: str = ""
    duration: str = ""
    resistance: tuple[str, ...] = ()
    damage: Amount | None = None
    healing: Amount | None = None
    similar_to: Id | None = None
