"""The numbers of the combat chapter."""

from pydantic import Field

from .base import Entry, Id, Record, Ref


class RangeBand(Entry):
    strike: int
    skills: tuple[Ref, ...]
    """The skills that attack at this range."""


class Location(Entry):
    faces: tuple[int, ...] = Field(min_length=1)
    """The rolls of the location die that strike it."""
    called: int
    """What a called shot at it adds to the strike."""


class Dice(Record):
    count: int = Field(ge=1)
    sides: int = Field(ge=1)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


class Combat(Record):
    die: int = Field(ge=2)
    naturals: dict[int, int]
    """The faces that count as another number (A1)."""
    action_penalty: int
    """Taken off each action once for every action before it."""
    unopposed_cr: int
    defense_skill: Id
    parry_skill: Id
    """An armed defender may use its rank in place of the Defense rank."""
    unarmed_skill: Id
    unarmed_dice: Dice
    die_ladder: tuple[int, ...] = Field(min_length=1)
    """The dice that a weapon steps down through as its wielder gets smaller (A16)."""
    ranges: tuple[RangeBand, ...]
    melee_location_die: int = Field(ge=1)
    locations: tuple[Location, ...]
