"""The kinds of entry that the editor makes, and the form of each."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.backgrounds import Faction, Occupation, Origin, Species
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rulebook.schema.companions import (
    Chassis,
    CompanionForm,
    CompanionFunction,
    CompanionPart,
    Thrall,
)
from tangent_builder.rulebook.schema.equipment import Armor, Item
from tangent_builder.rulebook.schema.mechanics import ItemGift, ItemKind, RecommendedPicks
from tangent_builder.rulebook.schema.perks import Feature, Trait
from tangent_builder.rulebook.schema.vehicles import VehicleFrame, VehiclePart, VehicleRefit
from tangent_builder.rulebook.schema.weapons import Region
from tangent_builder.ui.kit.form import Field, Flag, Form, Line, Words, line, optional, several
from tangent_builder.ui.kit.form.models import fields_of

from . import companion_fields, parts, vehicle_fields
from .fields import NUMBER, Fields, any_number, numbers, one, record, table
from .options import Catalogue, words
from .parts import NAME, NOTE, SUMMARY
from .trait_list import TraitList


class EntryKind(NamedTuple):
    noun: str
    plural: str
    model: type[Entry]
    fields: Callable[[Catalogue], Fields]
    blank: Mapping[str, Any] = {}
    """What a new one needs besides its name."""

    def form(self, book: Rulebook) -> Form:
        return Form(*fields_of(self.model, NAME, SUMMARY, *self.fields(Catalogue(book)), NOTE), sparse=True)


_WEALTH = Field("wealth", "Wealth bonus", NUMBER, 2)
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


def _background_rules(offered: Catalogue) -> Fields:
    return "Rules", parts.effects(offered, with_choice=False), parts.requires(offered)


def _training(offered: Catalogue) -> Fields:
    return (
        "Skills and features",
        parts.pools(offered),
        parts.feature_picks(offered),
        parts.recommends(offered),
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
        *parts.LEVELS,
        "Body",
        parts.abilities(offered),
        parts.ability_picks(offered),
        parts.SPEED,
        Field("non_abilities", "Non-Abilities", several(abilities)),
        parts.STRUCTURE,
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
        *parts.perk_rules(offered),
        parts.counts_as(offered),
        parts.recommends(offered),
        *parts.fight_and_body(offered),
    )


def _origin_or_occupation(offered: Catalogue) -> Fields:
    trait = record(
        Trait,
        NAME,
        SUMMARY,
        *parts.perk_rules(offered),
        parts.recommends(offered),
        *parts.attack_aids(offered),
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
    return *parts.LEVELS, _WEALTH, *_training(offered), suggested, *_background_rules(offered)


def _feature(offered: Catalogue) -> Fields:
    return (
        Field("category", "Category", one(offered.ids("category")), 2),
        Field("bp", "Cost in BP", any_number(f"The usual {offered.book.numbers.feature_bp}"), 2),
        Field("faction", "Faction", one(offered.ids("faction"), "Any"), 2),
        Field("gm", "Needs the GM's approval", Flag),
        "Rules",
        *parts.perk_rules(offered),
        Field("replaces", "Replaces", one(offered.refs("feature"), "Nothing"), 3),
        parts.counts_as(offered),
        Field("use", "Action to use", line("e.g. Reaction"), 3),
        Field("karma_cost", "Karma to use", NUMBER, 3),
        Field("gives_item", "It gives an item, whatever its price", optional(_GIFT)),
        vehicle_fields.gift(offered),
        *parts.fight_and_body(offered),
    )


def _item(offered: Catalogue) -> Fields:
    raises = table("an ability", ("Ability", one(offered.ids("ability"))), ("To", NUMBER))
    return (
        Field("kind", "Kind", one(words(ItemKind)), 2),
        *numbers(2, cr="Price (CR)", credits="Price in credits"),
        Field("category", "Category", line("e.g. Medical"), 2),
        *parts.LEVELS,
        "In a fight",
        parts.weapon(offered),
        Field("armor", "It is armor", optional(_ARMOR)),
        Field("field", "It is a force field", optional(parts.FORCE_FIELD)),
        *parts.attack_aids(offered),
        "Rules",
        *parts.perk_rules(offered),
        Field("tool_for", "A tool for", several(offered.ids("skill"))),
        Field("sets", "Raises abilities", raises),
        Field("details", "Other facts", table("a fact", ("Label", Line), ("Text", Line))),
    )


_CORE = core_rulebook()
_NEW_SPECIES = {"bp": 0, "lineage": list(_CORE.lineages)[-1], "type": next(iter(_CORE.species_types))}

_FOR_CHARACTERS = {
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
_CHASSIS = next(iter(_CORE.chassis))
_NEW_FORM = {"bp": next(iter(_CORE.forms.values())).bp, "chassis": [_CHASSIS]}
_NEW_FUNCTION = {"bp": next(iter(_CORE.functions.values())).bp}
_NEW_THRALL = {
    "chassis": _CHASSIS,
    "speed": {"walk": 30},
    "attack": "Bite",
    "weapon": {"skill": "unarmed", "kind": "melee", "ability": "agility", "dice": "1d4", "type": "piercing"},
}
_FOR_COMPANIONS = {
    "chassis": EntryKind("Companion chassis", "Companion chassis", Chassis, companion_fields.chassis),
    "form": EntryKind("Companion form", "Companion forms", CompanionForm, companion_fields.form, _NEW_FORM),
    "function": EntryKind(
        "Companion function",
        "Companion functions",
        CompanionFunction,
        companion_fields.function,
        _NEW_FUNCTION,
    ),
    "part": EntryKind(
        "Companion part",
        "Companion parts",
        CompanionPart,
        companion_fields.part,
        {"bp": _CORE.companion_numbers.feature_bp},
    ),
    "thrall": EntryKind("Thrall", "Thralls", Thrall, companion_fields.thrall, _NEW_THRALL),
}
_FOR_VEHICLES = {
    "frame": EntryKind(
        "Vehicle frame", "Vehicle frames", VehicleFrame, vehicle_fields.frame, {"handling": 0, "cr": 0}
    ),
    "vehicle-part": EntryKind(
        "Vehicle part", "Vehicle parts", VehiclePart, vehicle_fields.part, {"kind": "module", "mounts": "1"}
    ),
    "refit": EntryKind(
        "Vehicle refit", "Vehicle refits", VehicleRefit, vehicle_fields.refit, {"mounts_percent": 75, "cr": 5}
    ),
}
GROUPS = {"Characters": _FOR_CHARACTERS, "Companions": _FOR_COMPANIONS, "Vehicles": _FOR_VEHICLES}
KINDS = {kind: about for kinds in GROUPS.values() for kind, about in kinds.items()}
