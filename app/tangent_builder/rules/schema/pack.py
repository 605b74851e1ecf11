"""One file of a rule pack. Any file may hold any of the tables."""

from typing import Literal

from .backgrounds import Faction, Occupation, Origin, Species, SpeciesType
from .base import Entry, Record
from .basics import Check, Numbers, Size, Skill, SkillGroup, Tier
from .combat import Combat
from .perks import Disadvantage, Feature, Trait


class Pack(Record):
    format: Literal["tangent-pack"] = "tangent-pack"
    version: Literal[1] = 1
    id: str = ""
    name: str = ""
    numbers: Numbers | None = None
    combat: Combat | None = None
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
