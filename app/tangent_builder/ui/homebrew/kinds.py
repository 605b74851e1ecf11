"""The kinds of entry that the editor makes, and the form of each."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Faction, Occupation, Origin, Species
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.equipment import Armor, ForceField, Item
from tangent_builder.rulebook.schema.mechanics import ItemGift, ItemKind, Mode, ModeSpeed, RecommendedPicks
from tangent_builder.rulebook.schema.perks import Feature, Trait
from tangent_builder.rulebook.schema.weapons import Region
from tangent_builder.ui.kit.form import Field, Flag, Form, Line, Words, group, line, optional, several
from tangent_builder.ui.kit.form.models import fields_of

from . import parts, stance_fields
from .fields import NUMBER, any_number, numbers, one, record, table
from .options import Catalogue, words
from .parts import NAME, NOTE, SUMMARY
from .trait_list import TraitList

Fields = tuple[Field | str, ...]


class EntryKind(NamedTuple):
    noun: str
    plural: str
    model: type[Entry]
    fields: Callable[[Catalogue], Fields]
    blank: Mapping[str, Any] = {}
    """What a new one needs besides its name."""

    def form(self, book: Rulebook) -> Form:
        return Form(*fields_of(self.model, NAME, SUMMARY, *self.fields(Catalogue(book)), NOTE), sparse=True)


_LEVELS = numbers(2, tech_level="Tech Level", meta_level="Meta Level")
_WEALTH = Field("wealth", "Wealth bonus", NUMBER, 2)
_STRUCTURE = Field("structure", "Structure in place of Vitality and Health", Flag)
_MODE = record(ModeSpeed, *numbers(3, feet="Feet", times_walk="Or times the walk"))
_GIFT = record(
    ItemGift,
    Field("up_to_tech_level", "Up to Tech Level", NUMBER, 2),
    Field("kinds", "Of these kinds, or else any", several(words(ItemKind))),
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
    Field("stops", "Stops", one(_STOPS), 2),
    *numbers(2, dr_energy="DR against energy", dr_adapted="DR once adapted"),
    Field("fast_only", "Melee passes through", Flag, 2),
)


def _perk_rules(offered: Catalogue) -> Fields:
    return (
        parts.effects(offered, with_choice=True),
        parts.requires(offered),
        parts.grants(offered),
        parts.choice(offered),
        parts.repeat(offered),
        stance_fields.stance(
            offered, parts.effects(offered, with_choice=True, once="The same for any number picked")
        ),
        stance_fields.immunity(offered),
        stance_fields.uses(offered),
        stance_fields.riders(offered),
        stance_fields.figures(offered),
    )


def _background_rules(offered: Catalogue) -> Fields:
    return "Rules", parts.effects(offered, with_choice=False), parts.requires(offered)


def _training(offered: Catalogue) -> Fields:
    return (
        "Skills and features",
        parts.pools(offered),
        parts.feature_picks(offered),
        parts.recommends(offered),
    )


def _counts_as(offered: Catalogue) -> Field:
    return Field("counts_as", "Counts as", one(offered.perks, "Nothing"), 3)


def _fight_and_body(offered: Catalogue) -> Fields:
    return (
        "In a fight",
        parts.weapon(offered),
        *parts.attack_aids(offered),
        "Body",
        Field("size", "Makes the size", one(offered.ids("size"), "No change"), 3),
        Field("size_steps", "Or sizes larger", NUMBER, 3),
        Field("modes", "Movement", table("a way to move", ("Way", one(words(Mode))), ("Speed", _MODE), 6)),
        _STRUCTURE,
    )


def _species(offered: Catalogue) -> Fields:
    abilities, features = offered.ids("ability"), several(offered.features)
    cheaper = record(
        RecommendedPicks,
        Field("count", "How many", NUMBER, 2),
        Field("theme", "Theme", Line, 4),
        Field("among", "From", features),
    )
    return (
        Field("bp", "Cost in BP", NUMBER, 2),
        Field("lineage", "Lineage", one(offered.ids("lineage")), 2),
        Field("type", "Body type", one(offered.ids("type")), 2),
        Field("size", "Size", one(offered.ids("size"), "The usual"), 2),
        *_LEVELS,
        "Body",
        Field("abilities", "Ability bonuses", group(*numbers(1, **abilities), sparse=True)),
        parts.ability_picks(offered),
        parts.SPEED,
        Field("non_abilities", "Non-Abilities", several(abilities)),
        _STRUCTURE,
        "Traits",
        parts.grants(offered, "Born with"),
        Field("optional_traits", "Optional traits", several(offered.ids("trait"))),
        *_training(offered),
        Field("recommended_picks", "The player picks more recommended features", optional(cheaper)),
        Field("castes", "Castes", table("a caste", ("Name", Line), ("Recommends", features), 6)),
        *_background_rules(offered),
        "Powers and society",
        Field("power_source", "Source of powers", line("e.g. psychic"), 2),
        Field("usual_faction", "Usual faction", one(offered.ids("faction"), "None"), 2),
        _WEALTH,
        Field("key_abilities", "Key abilities", several(abilities)),
        Field("stigma", "Stigma", table("a stigma", ("Name", Line), ("Amount", NUMBER))),
        Field("marks", "Marked as", Words),
    )


def _trait(offered: Catalogue) -> Fields:
    return (
        "Rules",
        *_perk_rules(offered),
        _counts_as(offered),
        parts.recommends(offered),
        *_fight_and_body(offered),
    )


def _origin_or_occupation(offered: Catalogue) -> Fields:
    trait = record(
        Trait, NAME, SUMMARY, *_perk_rules(offered), parts.recommends(offered), *parts.attack_aids(offered)
    )
    return (
        _WEALTH,
        *_training(offered),
        "Traits",
        Field("free_traits", "Free traits", NUMBER, 2),
        Field(
            "traits", "Traits to pick from", partial(TraitList, form=trait, taken=offered.book.common_traits)
        ),
        *_background_rules(offered),
    )


def _faction(offered: Catalogue) -> Fields:
    ranks = table("a rank", ("Skill", one(offered.skills)), ("Rank", NUMBER))
    suggested = Field("suggested_ranks", "Suggested ranks", ranks)
    return *_LEVELS, _WEALTH, *_training(offered), suggested, *_background_rules(offered)


def _feature(offered: Catalogue) -> Fields:
    return (
        Field("category", "Category", one(offered.ids("category")), 2),
        Field("bp", "Cost in BP", any_number(f"The usual {offered.book.numbers.feature_bp}"), 2),
        Field("faction", "Faction", one(offered.ids("faction"), "Any"), 2),
        Field("gm", "Needs the GM's approval", Flag),
        "Rules",
        *_perk_rules(offered),
        Field("replaces", "Replaces", one(offered.refs("feature"), "Nothing"), 3),
        _counts_as(offered),
        Field("use", "Action to use", line("e.g. Reaction"), 3),
        Field("karma_cost", "Karma to use", NUMBER, 3),
        Field("gives_item", "It gives an item, whatever its price", optional(_GIFT)),
        *_fight_and_body(offered),
    )


def _item(offered: Catalogue) -> Fields:
    raises = table("an ability", ("Ability", one(offered.ids("ability"))), ("To", NUMBER))
    return (
        Field("kind", "Kind", one(words(ItemKind)), 2),
        *numbers(2, cr="Price (CR)", credits="Price in credits"),
        Field("category", "Category", line("e.g. Medical"), 2),
        *_LEVELS,
        "In a fight",
        parts.weapon(offered),
        Field("armor", "It is armor", optional(_ARMOR)),
        Field("field", "It is a force field", optional(_FIELD)),
        *parts.attack_aids(offered),
        "Rules",
        *_perk_rules(offered),
        Field("tool_for", "A tool for", several(offered.ids("skill"))),
        Field("sets", "Raises abilities", raises),
        Field("details", "Other facts", table("a fact", ("Label", Line), ("Text", Line))),
    )


_CORE = core_rulebook()
_NEW_SPECIES = {"bp": 0, "lineage": list(_CORE.lineages)[-1], "type": next(iter(_CORE.species_types))}

KINDS = {
    "species": EntryKind("Species", "Species", Species, _species, _NEW_SPECIES),
    "trait": EntryKind("Species trait", "Species traits", Trait, _trait),
    "origin": EntryKind("Origin", "Origins", Origin, _origin_or_occupation),
    "faction": EntryKind("Faction", "Factions", Faction, _faction),
    "occupation": EntryKind("Occupation", "Occupations", Occupation, _origin_or_occupation),
    "feature": EntryKind(
        "Feature", "Features", Feature, _feature, {"category": next(iter(_CORE.feature_categories))}
    ),
    "item": EntryKind("Item", "Items", Item, _item, {"kind": "gear"}),
}
