"""The fields that several kinds of entry share."""

from functools import partial
from typing import get_args

from pydantic import BaseModel

from tangent_builder.rulebook.schema import mechanics
from tangent_builder.rulebook.schema.equipment import ForceField
from tangent_builder.rulebook.schema.mechanics import Mode, ModeSpeed
from tangent_builder.rulebook.schema.weapons import DamageType, SneakDice, Weapon, WeaponKind
from tangent_builder.ui.kit.form import (
    Field,
    Flag,
    Line,
    Make,
    Paragraph,
    Variant,
    Words,
    group,
    line,
    one_of,
    optional,
    rows,
    several,
)

from . import stance_fields
from .effect_row import EffectRow
from .fields import NUMBER, Fields, numbers, one, record, table
from .options import Catalogue, Named, chosen, words
from .perk_row import PerkRow

NAME = Field("name", "Name", Line)
SUMMARY = Field("summary", "Description", Paragraph)
NOTE = Field("note", "Rules note", Paragraph)
_SPEEDS = [Field(mode, mode.capitalize(), NUMBER, 1) for mode in get_args(mechanics.Mode)]
SPEED = Field("speed", "Speed in feet", group(*_SPEEDS, sparse=True))
_COUNT, _AT_LEAST = numbers(2, count="How many", min="At least")
_ALSO = {"own": "Own species' options", "any": "Any species' options", "any-trait": "Any species trait"}
LEVELS = numbers(2, tech_level="Tech Level", meta_level="Meta Level")
STRUCTURE = Field("structure", "Structure in place of Vitality and Health", Flag)
_MODE = record(ModeSpeed, *numbers(3, feet="Feet", times_walk="Or times the walk"))
_STOPS = {"all": "All damage", "kinetic": "Kinetic only", "energy": "Energy only", "none": "Nothing"}
FORCE_FIELD = record(
    ForceField,
    *numbers(2, dr="DR", ap="AP"),
    Field("stops", "Stops", one(_STOPS), 2),
    *numbers(2, dr_energy="DR against energy", dr_adapted="DR once adapted"),
    Field("fast_only", "Melee passes through", Flag, 2),
)


def perk_rules(offered: Catalogue) -> Fields:
    return (
        effects(offered, with_choice=True),
        requires(offered),
        grants(offered),
        choice(offered),
        repeat(offered),
        stance_fields.stance(
            offered, effects(offered, with_choice=True, once="The same for any number picked")
        ),
        stance_fields.immunity(offered),
        stance_fields.uses(offered),
        stance_fields.riders(offered),
        stance_fields.figures(offered),
    )


def counts_as(offered: Catalogue) -> Field:
    return Field("counts_as", "Counts as", one(offered.perks, "Nothing"), 3)


def fight_and_body(offered: Catalogue, *in_a_fight: Field) -> Fields:
    return (
        "In a fight",
        weapon(offered),
        *in_a_fight,
        *attack_aids(offered),
        "Body",
        Field("size", "Makes the size", one(offered.ids("size"), "No change"), 3),
        Field("size_steps", "Or sizes larger", NUMBER, 3),
        Field("modes", "Movement", table("a way to move", ("Way", one(words(Mode))), ("Speed", _MODE), 6)),
        STRUCTURE,
    )


def abilities(offered: Catalogue, label: str = "Ability bonuses") -> Field:
    return Field("abilities", label, group(*numbers(1, **offered.ids("ability")), sparse=True))


def effects(offered: Catalogue, *, with_choice: bool, once: str = "The same at every rank") -> Field:
    picked = chosen("skill", "ability", "check", "discipline") if with_choice else {}
    row = partial(
        EffectRow,
        targets=offered.stats | offered.skills | picked,
        abilities=offered.refs("ability"),
        once=once,
    )
    return Field("effects", "Effects", rows("an effect", row))


def requires(offered: Catalogue) -> Field:
    skill = Field("ranks_in", "Skill", one(offered.skills | chosen("skill")), 4)
    has = Field("has", "Has", one(offered.perks), 4)
    needs = (
        _need("A score", mechanics.NeedsStat, Field("stat", "Score", one(offered.stats), 4), _AT_LEAST),
        _need("Ranks in a skill", mechanics.NeedsRanks, skill, _AT_LEAST),
        Variant(
            "A feature or trait",
            {"has": None},
            partial(PerkRow, book=offered.book, model=mechanics.NeedsEntry, perk=has),
        ),
        _need(
            "A size or body", mechanics.NeedsBody, Field("body", "Body", one(offered.refs("size", "type")), 4)
        ),
        _need(
            "The GM's approval", mechanics.NeedsGm, Field("gm", "Reason", line("e.g. a fitting background"))
        ),
    )
    any_of = Field("any", "Any of", rows("an alternative", one_of(*needs)))
    need = one_of(*needs, _need("Any one of several", mechanics.NeedsAny, any_of))
    return Field("requires", "Prerequisites", rows("a prerequisite", need))


def choice(offered: Catalogue) -> Field:
    kinds = one_of(
        _choice(
            "skill",
            "A skill",
            _among(offered.skills),
            Field("specialization", "And a field of it", Flag),
            Field("spread", "Each pick is a point, so picks may repeat", Flag),
        ),
        _choice("ability", "An ability", _among(offered.refs("ability"))),
        _choice("check", "A check", _among(offered.refs("check"))),
        _choice("discipline", "A discipline", _among(offered.refs("discipline"))),
        _choice("occupation", "An occupation", _among(offered.refs("occupation"))),
        _choice("text", "Words", Field("among", "Options", Words), Field("examples", "Others will do", Flag)),
    )
    return Field("choice", "The player makes a choice", optional(kinds))


def repeat(offered: Catalogue) -> Field:
    form = record(
        mechanics.Repeat,
        Field("ranked", "Can be taken in ranks", Flag, 3),
        Field("multiple", "Once for each different choice", Flag, 3),
        Field("limit", "Highest rank", one(offered.rank_limits(), "No limit"), 3),
    )
    return Field("repeat", "Repeats", form)


def weapon(offered: Catalogue) -> Field:
    return Field("weapon", "It is an attack", optional(weapon_form(offered)))


def weapon_form(offered: Catalogue) -> Make:
    return record(
        Weapon,
        Field("skill", "Skill", one(offered.ids("skill")), 3),
        Field("kind", "Kind", one(words(WeaponKind)), 3),
        Field("dice", "Damage dice", line("e.g. 2d6"), 2),
        Field("type", "Damage type", one(words(DamageType), "None"), 2),
        Field("nonlethal", "Lethal", one({False: "Yes", True: "No", "optional": "By choice"}), 2),
        *numbers(2, range="Range (ft)", thrown="Thrown (ft)", reach="Reach (ft)"),
        *numbers(2, penetration="Penetration", capacity="Shots held", blast="Blast (ft)"),
        Field("area", "Area", line("e.g. cone"), 2),
        Field("on_critical", "On a critical", line("e.g. stun"), 2),
        Field("ability", "Ability", one(offered.ids("ability"), "The skill's own"), 2),
        Field("light", "Light", Flag, 2),
        Field("autofire", "Automatic fire", Flag, 2),
        Field("short_bursts_only", "Short bursts only", Flag, 2),
        Field("point_blank", "Point-blank", Flag, 2),
        Field("two_handed", "Two-handed", Flag, 2),
        Field("short_only", "Short range only", Flag, 2),
        Field("essence", "Essence per attack", NUMBER, 2),
        stance_fields.riders(offered),
        Field("other_types", "Other damage types", several(words(DamageType))),
        Field("traits", "Qualities", Words),
    )


def attack_aids(offered: Catalogue) -> tuple[Field, Field]:
    """What an entry adds to all of its holder's attacks."""
    sneak = record(
        SneakDice,
        Field("dice", "Dice for each rank", line("e.g. 1d6"), 3),
        Field("ability", "Also adds, once", one(offered.ids("ability"), "No ability"), 3),
    )
    return Field("sneak", "It gives a sneak attack", optional(sneak)), Field(
        "steady", "Lessens recoil by", NUMBER, 2
    )


def grants(offered: Catalogue, label: str = "Comes with") -> Field:
    gives = Field("entry", "Gives", one(offered.grantable), 4)
    row = partial(PerkRow, book=offered.book, model=mechanics.Grant, perk=gives)
    return Field("grants", label, rows("a feature or trait", row))


def recommends(offered: Catalogue) -> Field:
    return Field("recommends", "Recommended features", several(offered.features), hint="These cost less.")


def pools(offered: Catalogue) -> Field:
    picks = optional(record(mechanics.Pick, _COUNT, _among(offered.skills)))
    pool = record(
        mechanics.SkillPool,
        Field("points", "Points", NUMBER, 2),
        Field("skills", "To spend on", several(offered.skills)),
        Field("picks", "The player adds skills to the list", picks),
    )
    return Field("pools", "Skill points", rows("skill points", pool, 4))


def feature_picks(offered: Catalogue) -> Field:
    picks = record(
        mechanics.FeaturePicks,
        _COUNT,
        Field("bp", "BP each", NUMBER, 2),
        Field("species_options", "Also pays for", one(_ALSO, "Nothing else"), 2),
        _among(offered.features),
    )
    return Field("feature_picks", "Free features", rows("free picks", picks, 2))


def ability_picks(offered: Catalogue) -> Field:
    picks = record(mechanics.Pick, _COUNT, _among(offered.refs("ability")))
    return Field("ability_picks", "The player places free +1s", optional(picks))


def _need(label: str, model: type[BaseModel], first: Field, *more: Field) -> Variant:
    return Variant(label, {first.key: None}, record(model, first, *more))


def _choice(kind: str, label: str, *fields: Field) -> Variant:
    called, repick = (
        Field("label", "Called", line(kind), 2),
        Field("repick", "May be changed", line("e.g. daily"), 2),
    )
    return Variant(label, {"kind": kind}, record(mechanics.Choice, _COUNT, called, repick, *fields))


def _among(options: Named) -> Field:
    return Field("among", "From", several(options, "Add… (with none, any will do)"))
