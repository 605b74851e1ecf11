"""The four picks that every character makes: species, origin, faction and occupation."""

from pydantic import Field

from .base import Entry, Id, Ids, Ref, Refs
from .mechanics import Effect, FeaturePicks, Grant, Mode, Pick, RecommendedPicks, Requirement, SkillPool
from .perks import Trait


class Background(Entry):
    pools: tuple[SkillPool, ...] = Field(default=(), max_length=4)
    requires: tuple[Requirement, ...] = ()
    effects: tuple[Effect, ...] = ()
    recommends: Refs = ()
    feature_picks: tuple[FeaturePicks, ...] = Field(default=(), max_length=2)
    free_traits: int = 0
    traits: tuple[Trait, ...] = ()
    wealth: int = 0


class SpeciesType(Entry):
    grants: tuple[Grant, ...] = ()


class Species(Background):
    lineage: Id
    type: Id
    bp: int
    bp_derived: bool = False
    """The book prints no cost; this one is the sum of the printed parts."""
    template: bool = False
    size: Id | None = None
    other_size: Id | None = None
    speed: dict[Mode, int] = Field(default_factory=dict)
    """Final: it already holds size and whatever the species is born with."""
    other_speed: dict[Mode, int] = Field(default_factory=dict)
    tech_level: int | None = None
    meta_level: int | None = None
    structure: bool = False
    abilities: dict[Id, int] = Field(default_factory=dict)
    ability_picks: Pick | None = None
    non_abilities: Ids = ()
    grants: tuple[Grant, ...] = ()
    power_source: str = ""
    key_abilities: Ids = ()
    castes: dict[str, tuple[Ref, ...]] = Field(default_factory=dict)
    """What each caste adds to the recommended features."""
    recommended_picks: RecommendedPicks | None = None
    optional_traits: Ids = ()
    undefined_options: tuple[str, ...] = ()
    """Names that the book recommends and defines nowhere."""
    stigma: dict[str, int] = Field(default_factory=dict)
    marks: tuple[str, ...] = ()
    usual_faction: Id | None = None


class Origin(Background):
    pass


class Faction(Background):
    generic: bool = False
    historical: bool = False
    tech_level: int | None = None
    meta_level: int | None = None
    suggested_ranks: dict[Ref, int] = Field(default_factory=dict)


class Occupation(Background):
    pass
