"""The forms of what companions are built from."""

from tangent_builder.reports.describe_companions import POOLS
from tangent_builder.rulebook.schema.weapons import WeaponBoost
from tangent_builder.ui.kit.form import Field, Flag, Line, line, optional, several

from . import parts, stance_fields
from .fields import NUMBER, Fields, one, record, table
from .options import Catalogue

_COST = Field("bp", "Cost in BP", NUMBER, 2)
_BOOSTED = {"own": "Its own attack", "natural": "Natural melee attacks"}
_BOOST = record(WeaponBoost, Field("on", "In", one(_BOOSTED), 3))


def chassis(offered: Catalogue) -> Fields:
    return (
        Field("pools", "Takes damage on", one(POOLS), 3),
        Field("needs", "Needs the part", one(offered.by_name("part"), "None"), 3),
        stance_fields.immunity(offered),
    )


def form(offered: Catalogue) -> Fields:
    return (
        _COST,
        Field("size", "Size", one(offered.ids("size"), "The usual"), 2),
        Field("chassis", "Chassis", several(offered.ids("chassis")), hint="The first is the usual one."),
        *_package(offered),
    )


def function(offered: Catalogue) -> Fields:
    sizes = several(offered.ids("size"), "Add… (with none, any size)")
    return _COST, Field("sizes", "Only for these sizes", sizes), *_package(offered)


def part(offered: Catalogue) -> Fields:
    return (
        Field("bp", "Cost in BP (below 0 for a drawback)", NUMBER, 3),
        Field("chassis", "Only for the chassis", one(offered.ids("chassis"), "Any"), 3),
        "Rules",
        *parts.perk_rules(offered),
        parts.counts_as(offered),
        *parts.fight_and_body(
            offered, Field("boosts", "Its “Only when” effects always count in some attacks", optional(_BOOST))
        ),
        Field("wears_armor", "It may wear armor", Flag),
        Field("pool_percent", "Health or Structure left (%)", NUMBER, 3),
    )


def thrall(offered: Catalogue) -> Fields:
    return (
        Field("chassis", "Chassis", one(offered.ids("chassis")), 3),
        Field("agility", "Agility", NUMBER, 2),
        parts.SPEED,
        parts.STRUCTURE,
        "Rules",
        parts.effects(offered, with_choice=False, once=""),
        stance_fields.immunity(offered),
        "In a fight",
        Field("attack", "Name of its attack", line("e.g. Bite"), 3),
        Field(
            "weapon",
            "Attack",
            parts.weapon_form(offered),
            hint="Its dice are final: size does not change them.",
        ),
    )


def _package(offered: Catalogue) -> Fields:
    choosing = {each.id: each.name for each in offered.book.parts.values() if each.choice}
    ranks = table("skill ranks", ("Skill", one(offered.by_name("skill"))), ("Ranks", NUMBER))
    picks = table("a part's choice", ("Part", one(choosing)), ("Choice", Line))
    return (
        "What it gives",
        parts.abilities(offered),
        Field("skills", "Skill ranks", ranks),
        parts.grants(offered, "Features"),
        Field("parts", "Parts", several(offered.by_name("part"))),
        Field("part_choices", "Choices of its parts", picks),
    )
