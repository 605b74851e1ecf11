"""The numbers of the combat chapter."""

from typing import Literal

from pydantic import Field

from tangent_builder.dice.d20 import D20, d20_with

from .base import Entry, Id, Record, Refs

BandUse = Literal["melee", "point-blank", "ranged"]


class RangeBand(Entry):
    use: BandUse
    strike: int
    skills: Refs
    """The skills that attack at this range, where no weapon says otherwise."""


class Location(Entry):
    faces: tuple[int, ...] = Field(min_length=1)
    """The rolls of the location die that strike it."""
    called: int
    """What a called shot at it adds to the strike."""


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
    thrown_skill: Id
    unarmed_skill: Id
    usual_reach: int
    """In feet, for extra reach to add to."""
    unarmed_weapon: Id
    """The item that everyone can attack with."""
    touch_range: str
    """The range of an invocation that is a melee attack."""
    die_ladder: tuple[int, ...] = Field(min_length=1)
    """The dice that a weapon steps down through as its wielder gets smaller (A16)."""
    ranges: tuple[RangeBand, ...]
    melee_location_die: int = Field(ge=1)
    locations: tuple[Location, ...]
    bases: dict[str, int]
    """What a stat is before any effect, where that is not 0."""

    @property
    def d20(self) -> D20:
        return d20_with(self.die, tuple(self.naturals.items()))

    def bands(self, use: BandUse) -> tuple[RangeBand, ...]:
        return tuple(band for band in self.ranges if band.use == use)
