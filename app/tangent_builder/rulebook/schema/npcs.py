"""What NPCs are made from: rulings N1 and N2."""

from pydantic import Field, JsonValue

from .base import Entry, Id, Ids, Record
from .mechanics import Grant


class NpcNumbers(Record):
    common_skills: Ids
    """Every NPC has these, at no less than the secondary rank."""
    casting_skill: Id
    casting_feature: Id
    """It comes with each discipline that an NPC has an invocation of."""
    gear: Ids
    """For an NPC with no role."""
    armed_chassis: Ids
    """Those that get their role's weapons. The others fight with their bodies."""
    chassis_names: dict[Id, str]
    """What an NPC with each is called, if it has no form."""


class NpcTier(Entry):
    tier: int
    ability: int
    """Added to all six."""
    primary: int
    secondary: int
    """Both are ranks."""
    pool: int
    dr: int
    bp: int
    """The least budget with which a companion reaches it."""


class NpcGrade(Entry):
    usual_from: int | None = None
    """The tier from which an NPC has it unless the GM picks another."""
    pool_times: int = 1
    one_hit: bool = False
    """It has no pools, and drops when 1 point passes its armor."""

    @property
    def changes_pools(self) -> bool:
        return self.one_hit or self.pool_times != 1


class NpcRole(Entry):
    abilities: Ids
    """Those that it acts with. They take a species' free points, and the first that can be is its key."""
    skills: tuple[tuple[Id, ...], ...]
    """The first has the primary rank. Of each list it has the one that its weapon or invocation uses."""
    grants: tuple[Grant, ...] = ()
    feature: Entry | None = None
    """One that only this role has."""
    invocations: Ids = ()
    gear: Ids = ()


class GearStep(Record):
    tier: int = 0
    item: Id
    upgrade: Id | None = None


class NpcGear(Entry):
    steps: tuple[GearStep, ...]
    """An NPC carries the last that its tier and its species' Tech Level reach."""


class StoryTable(Entry):
    options: tuple[str, ...] = Field(min_length=1)
    grades: Ids = ()
    """It is rolled for people of these grades."""
    chassis: Ids = ()
    """It is rolled for creatures with these."""


class NameList(Entry):
    lineages: Ids = ()
    chassis: Ids = ()
    """The first list serves whoever no list is for."""
    first: tuple[str, ...] = Field(min_length=1)
    second: tuple[str, ...] = Field(min_length=1)
    joint: str = " "


class StockNpc(Entry):
    group: str
    """The heading that it is listed under."""
    npc: dict[str, JsonValue]
    """As an encounter file has it."""
