"""The kinds of entry that the editor makes, and the form of each."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.backgrounds import Faction, Occupation, Origin, Species
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.equipment import Armor, ForceField, Item, ItemKind
from tangent_builder.rulebook.schema.mechanics import Mode, ModeSpeed, RecommendedPicks
from tangent_builder.rulebook.schema.perks import Feature, Trait
from tangent_builder.rulebook.schema.weapons import Region

from . import parts
from .groups import Field, Make
from .inputs import Flag, Line, Number, Words
from .lists import Entries
from .options import FEATURES, PERKS, SKILLS, fixed, ids, refs, words
from .parts import NAME, NOTE, SUMMARY, line, maybe, numbers, one, pairs, record, several

Fields = tuple[Field | str, ...]


class EntryKind(NamedTuple):
    noun: str
    plural: str
    model: type[Entry]
    fields: Fields
    blank: Mapping[str, Any] = {}
    """What a new one needs besides its name."""

    @property
    def form(self) -> Make:
        return record(self.model, NAME, SUMMARY, *self.fields, NOTE)


_CORE = core_rulebook()
_LEVELS = numbers(2, tech_level="Tech Level", meta_level="Meta Level")
_WEALTH = Field("wealth", "Wealth bonus", Number, 2)
_STRUCTURE = Field("structure", "Structure in place of Vitality and Health", Flag)
_COUNTS_AS = Field("counts_as", "Counts as", one(PERKS, "Nothing"), 3)
_RULES: Fields = ("Rules", parts.PERK_EFFECTS, parts.REQUIRES, parts.GRANTS, parts.CHOICE, parts.REPEAT)
_TRAINING: Fields = ("Skills and features", parts.POOLS, parts.FEATURE_PICKS, parts.RECOMMENDS)
_OTHER_RULES = ("Rules", parts.EFFECTS, parts.REQUIRES)
_MODE = record(ModeSpeed, *numbers(3, feet="Feet", times_walk="Or times the walk"))
_BODY: Fields = (
    "Body",
    parts.WEAPON,
    Field("size", "Makes the size", one(ids("size"), "No change"), 3),
    Field("size_steps", "Or sizes larger", Number, 3),
    Field("modes", "Movement", pairs("a way to move", ("Way", one(words(Mode))), ("Speed", _MODE), 6)),
    _STRUCTURE,
)
_OWN_TRAIT = record(Trait, NAME, SUMMARY, *_RULES[1:], parts.RECOMMENDS)
_TRAITS = (
    "Traits",
    Field("free_traits", "Free traits", Number, 2),
    Field("traits", "Traits to pick from", partial(Entries, entry=_OWN_TRAIT, noun="trait")),
)
_SCORES = record(None, *(Field(each.id, each.name, Number, 1) for each in _CORE.abilities.values()))
_CHEAPER = record(
    RecommendedPicks,
    Field("count", "How many", Number, 2),
    Field("theme", "Theme", Line, 4),
    Field("among", "From", several(FEATURES)),
)
_SPECIES: Fields = (
    Field("bp", "Cost in BP", Number, 2),
    Field("lineage", "Lineage", one(ids("lineage")), 2),
    Field("type", "Body type", one(ids("type")), 2),
    Field("size", "Size", one(ids("size"), "The usual"), 2),
    *_LEVELS,
    "Body",
    Field("abilities", "Ability bonuses", _SCORES),
    parts.ABILITY_PICKS,
    parts.SPEED,
    Field("non_abilities", "Non-Abilities", several(ids("ability"))),
    _STRUCTURE,
    "Traits",
    parts.GRANTS._replace(label="Born with"),
    Field("optional_traits", "Optional traits", several(ids("trait"))),
    *_TRAINING,
    Field("recommended_picks", "The player picks more recommended features", maybe(_CHEAPER)),
    Field("castes", "Castes", pairs("a caste", ("Name", Line), ("Recommends", several(FEATURES)), 6)),
    *_OTHER_RULES,
    "Powers and society",
    Field("power_source", "Source of powers", line("e.g. psychic"), 2),
    Field("usual_faction", "Usual faction", one(ids("faction"), "None"), 2),
    _WEALTH,
    Field("key_abilities", "Key abilities", several(ids("ability"))),
    Field("stigma", "Stigma", pairs("a stigma", ("Name", Line), ("Amount", Number))),
    Field("marks", "Marked as", Words),
)
_FACTION = (
    *_LEVELS,
    _WEALTH,
    *_TRAINING,
    Field("suggested_ranks", "Suggested ranks", pairs("a rank", ("Skill", one(SKILLS)), ("Rank", Number))),
    *_OTHER_RULES,
)
_FEATURE: Fields = (
    Field("category", "Category", one(ids("category")), 2),
    Field("bp", "Cost in BP", partial(Number, example=f"The usual {_CORE.numbers.feature_bp}"), 2),
    Field("faction", "Faction", one(ids("faction"), "Any"), 2),
    Field("gm", "Needs the GM's approval", Flag),
    *_RULES,
    Field("replaces", "Replaces", one(refs("feature"), "Nothing"), 3),
    _COUNTS_AS,
    Field("use", "Action to use", line("e.g. Reaction"), 3),
    Field("karma_cost", "Karma to use", Number, 3),
    *_BODY,
)
_ARMOR = record(
    Armor,
    *numbers(1, dr="DR", sp="SP"),
    *numbers(2, mobility="Mobility (0 or less)", movement="Speed (ft, 0 or less)"),
    Field("covers", "Covers", several(words(Region))),
    Field("hard", "Hard armor", Flag),
)
_STOPS = {"all": "All damage", "kinetic": "Kinetic only", "energy": "Energy only", "none": "Nothing"}
_FIELD = record(
    ForceField,
    *numbers(2, dr="DR", ap="AP"),
    Field("stops", "Stops", one(fixed(_STOPS)), 2),
    *numbers(2, dr_energy="DR against energy", dr_adapted="DR once adapted"),
)
_ITEM: Fields = (
    Field("kind", "Kind", one(words(ItemKind)), 2),
    *numbers(2, cr="Price (CR)", credits="Price in credits"),
    Field("category", "Category", line("e.g. Medical"), 2),
    *_LEVELS,
    "In a fight",
    parts.WEAPON,
    Field("armor", "It is armor", maybe(_ARMOR)),
    Field("field", "It is a force field", maybe(_FIELD)),
    *_RULES,
    Field("tool_for", "A tool for", several(ids("skill"))),
    Field("sets", "Raises abilities", pairs("an ability", ("Ability", one(ids("ability"))), ("To", Number))),
    Field("details", "Other facts", pairs("a fact", ("Label", Line), ("Text", Line))),
)
_CALLING = (_WEALTH, *_TRAINING, *_TRAITS, *_OTHER_RULES)
_NEW_SPECIES = {"bp": 0, "lineage": list(_CORE.lineages)[-1], "type": next(iter(_CORE.species_types))}

KINDS = {
    "species": EntryKind("Species", "Species", Species, _SPECIES, _NEW_SPECIES),
    "trait": EntryKind(
        "Species trait", "Species traits", Trait, (*_RULES, _COUNTS_AS, parts.RECOMMENDS, *_BODY)
    ),
    "origin": EntryKind("Origin", "Origins", Origin, _CALLING),
    "faction": EntryKind("Faction", "Factions", Faction, _FACTION),
    "occupation": EntryKind("Occupation", "Occupations", Occupation, _CALLING),
    "feature": EntryKind(
        "Feature", "Features", Feature, _FEATURE, {"category": next(iter(_CORE.feature_categories))}
    ),
    "item": EntryKind("Item", "Items", Item, _ITEM, {"kind": "gear"}),
}
