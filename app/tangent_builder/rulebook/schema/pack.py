"""One file of a rule pack. Any file may hold any of the tables."""

from collections.abc import Iterator
from typing import Literal

from .archetypes import Archetype
from .backgrounds import Faction, Occupation, Origin, Species, SpeciesType
from .base import Entry, Record, Ref
from .basics import BodyPart, Check, Numbers, Pace, Size, Skill, SkillGroup, Tier
from .combat import Combat
from .companions import (
    Chassis,
    CompanionForm,
    CompanionFunction,
    CompanionNumbers,
    CompanionPart,
    ReadyMade,
    Thrall,
)
from .equipment import Augmentation, Band, Item, TechLevel
from .fighting import Fighting
from .npcs import NameList, NpcGear, NpcGrade, NpcNumbers, NpcRole, NpcTier, StockNpc, StoryTable
from .perks import Disadvantage, Feature, Trait
from .play import Condition, Play
from .powers import Invocation
from .vehicles import VehicleFrame, VehicleNumbers, VehiclePart, VehicleRefit
from .weapons import Upgrade


class Pack(Record):
    format: Literal["tangent-pack"] = "tangent-pack"
    version: Literal[1] = 1
    id: str = ""
    name: str = ""
    numbers: Numbers | None = None
    combat: Combat | None = None
    fighting: Fighting | None = None
    play: Play | None = None
    companion_numbers: CompanionNumbers | None = None
    vehicle_numbers: VehicleNumbers | None = None
    npc_numbers: NpcNumbers | None = None
    conditions: tuple[Condition, ...] = ()
    abilities: tuple[Entry, ...] = ()
    checks: tuple[Check, ...] = ()
    sizes: tuple[Size, ...] = ()
    tiers: tuple[Tier, ...] = ()
    skill_groups: tuple[SkillGroup, ...] = ()
    disciplines: tuple[Entry, ...] = ()
    skills: tuple[Skill, ...] = ()
    lineages: tuple[Entry, ...] = ()
    species_types: tuple[SpeciesType, ...] = ()
    species: tuple[Species, ...] = ()
    species_traits: tuple[Trait, ...] = ()
    origins: tuple[Origin, ...] = ()
    factions: tuple[Faction, ...] = ()
    common_traits: tuple[Trait, ...] = ()
    occupations: tuple[Occupation, ...] = ()
    feature_categories: tuple[Entry, ...] = ()
    features: tuple[Feature, ...] = ()
    disadvantages: tuple[Disadvantage, ...] = ()
    body_parts: tuple[BodyPart, ...] = ()
    paces: tuple[Pace, ...] = ()
    tech_levels: tuple[TechLevel, ...] = ()
    wealth_levels: tuple[Band, ...] = ()
    items: tuple[Item, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()
    stigmas: tuple[Band, ...] = ()
    augmentations: tuple[Augmentation, ...] = ()
    invocations: tuple[Invocation, ...] = ()
    divisions: tuple[Entry, ...] = ()
    archetypes: tuple[Archetype, ...] = ()
    npc_tiers: tuple[NpcTier, ...] = ()
    npc_grades: tuple[NpcGrade, ...] = ()
    npc_roles: tuple[NpcRole, ...] = ()
    npc_gear: tuple[NpcGear, ...] = ()
    story_tables: tuple[StoryTable, ...] = ()
    name_lists: tuple[NameList, ...] = ()
    stock_npcs: tuple[StockNpc, ...] = ()
    chassis: tuple[Chassis, ...] = ()
    forms: tuple[CompanionForm, ...] = ()
    functions: tuple[CompanionFunction, ...] = ()
    parts: tuple[CompanionPart, ...] = ()
    thralls: tuple[Thrall, ...] = ()
    frames: tuple[VehicleFrame, ...] = ()
    vehicle_parts: tuple[VehiclePart, ...] = ()
    refits: tuple[VehicleRefit, ...] = ()
    ready_made: tuple[ReadyMade, ...] = ()

    def homebrew(self) -> Iterator[tuple[Ref, Entry]]:
        for table, kind in HOMEBREW_TABLES.items():
            yield from ((f"{kind}.{entry.id}", entry) for entry in getattr(self, table))


HEADING = ("format", "version", "id", "name")
COMPANION_TABLES = {
    "chassis": "chassis",
    "forms": "form",
    "functions": "function",
    "parts": "part",
    "thralls": "thrall",
    "frames": "frame",
    "vehicle_parts": "vehicle-part",
    "refits": "refit",
}
"""What companions and vehicles are built from, and the kind of each table's entries."""
HOMEBREW_TABLES = {
    "species": "species",
    "species_traits": "trait",
    "origins": "origin",
    "factions": "faction",
    "occupations": "occupation",
    "skills": "skill",
    "features": "feature",
    "disadvantages": "disadvantage",
    "augmentations": "augmentation",
    "items": "item",
    "invocations": "invocation",
    **COMPANION_TABLES,
}
"""The tables that homebrew may add to, and the kind of each one's entries."""
