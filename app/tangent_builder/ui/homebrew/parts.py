"""The fields that several kinds of entry share."""

from functools import partial
from typing import get_args

from pydantic import BaseModel

from tangent_builder.rulebook.schema import mechanics
from tangent_builder.rulebook.schema.weapons import DamageType, Weapon, WeaponKind

from . import options
from .groups import Either, Field, Make, Maybe, Record, Shape
from .inputs import Flag, Line, Number, One, Options, Paragraph, Several, Words
from .lists import Pairs, Rows
from .options import FEATURES, SKILLS, fixed, ids, joined, refs, words
from .perk_row import PerkRow


def record(model: type[BaseModel] | None, *fields: Field | str) -> Make:
    return partial(Record, model=model, fields=fields)


def one(offered: Options, none: str = "") -> Make:
    return partial(One, options=offered, none=none)


def several(offered: Options, blank: str = "Add…") -> Make:
    return partial(Several, options=offered, blank=blank)


def rows(noun: str, row: Make, most: int | None = None) -> Make:
    return partial(Rows, row=row, noun=noun, most=most)


def maybe(part: Make) -> Make:
    return partial(Maybe, part=part)


def line(example: str) -> Make:
    return partial(Line, example=example)


def pairs(noun: str, key: tuple[str, Make], value: tuple[str, Make], span: int = 3) -> Make:
    return partial(Pairs, key=Field("key", *key, span), value=Field("value", *value, span), noun=noun)


def numbers(span: int, **labels: str) -> list[Field]:
    return [Field(key, label, Number, span) for key, label in labels.items()]


def effects(targets: Options) -> Field:
    roll = one(fixed({"advantage": "With advantage", "disadvantage": "With disadvantage"}), "As usual")
    row = record(
        mechanics.Effect,
        Field("to", "Applies to", one(targets), 3),
        Field("add", "Bonus", Number, 1),
        Field("roll", "Rolled", roll, 2),
        Field("when", "Only when", line("Always; or a situation, such as climbing"), 4),
        Field("best_of", "Only the best of", line("e.g. focus"), 2),
        Field("once", "The same at every rank", Flag, 3),
        Field("by_tier", "Adds the Focus Bonus", Flag, 3),
        Field(
            "per", "", pairs("a bonus per ability point", ("Ability", one(refs("ability"))), ("Each", Number))
        ),
    )
    return Field("effects", "Effects", rows("an effect", row))


def _need(label: str, model: type[BaseModel], first: Field, *more: Field) -> Shape:
    return Shape(label, {first.key: None}, record(model, first, *more))


_NEEDS = (
    _need(
        "A score",
        mechanics.NeedsStat,
        Field("stat", "Score", one(options.STATS), 4),
        Field("min", "At least", Number, 2),
    ),
    _need(
        "Ranks in a skill",
        mechanics.NeedsRanks,
        Field("ranks_in", "Skill", one(joined(SKILLS, options.chosen("skill"))), 4),
        Field("min", "At least", Number, 2),
    ),
    Shape(
        "A feature or trait",
        {"has": None},
        partial(PerkRow, model=mechanics.NeedsEntry, perk=Field("has", "Has", one(options.PERKS), 4)),
    ),
    _need("A size or body", mechanics.NeedsBody, Field("body", "Body", one(refs("size", "type")), 4)),
    _need("The GM's approval", mechanics.NeedsGm, Field("gm", "Reason", line("e.g. a fitting background"))),
)
_ANY = Field("any", "Any of", rows("an alternative", partial(Either, shapes=_NEEDS)))
_NEED = partial(Either, shapes=(*_NEEDS, _need("Any one of several", mechanics.NeedsAny, _ANY)))


def _choice(kind: str, label: str, *fields: Field) -> Shape:
    shared = Field("count", "How many", Number, 2), Field("label", "Called", line(kind), 2)
    repick = Field("repick", "May be changed", line("e.g. daily"), 2)
    return Shape(label, {"kind": kind}, record(mechanics.Choice, *shared, repick, *fields))


def _among(offered: Options) -> Field:
    return Field("among", "From", several(offered, "Add… (with none, any will do)"))


_CHOICES = (
    _choice("skill", "A skill", _among(SKILLS), Field("specialization", "And a field of it", Flag)),
    _choice("ability", "An ability", _among(refs("ability"))),
    _choice("check", "A check", _among(refs("check"))),
    _choice("discipline", "A discipline", _among(refs("discipline"))),
    _choice("occupation", "An occupation", _among(refs("occupation"))),
    _choice("text", "Words", Field("among", "Options", Words), Field("examples", "Others will do", Flag)),
)
_REPEAT = record(
    mechanics.Repeat,
    Field("ranked", "Can be taken in ranks", Flag, 3),
    Field("multiple", "Once for each different choice", Flag, 3),
    Field("limit", "Highest rank", one(options.rank_limits, "No limit"), 3),
)
_WEAPON = record(
    Weapon,
    Field("skill", "Skill", one(ids("skill")), 3),
    Field("kind", "Kind", one(words(WeaponKind)), 3),
    Field("dice", "Damage dice", line("e.g. 2d6"), 2),
    Field("type", "Damage type", one(words(DamageType), "None"), 2),
    Field("nonlethal", "Lethal", one(fixed({False: "Yes", True: "No", "optional": "By choice"})), 2),
    *numbers(2, range="Range (ft)", thrown="Thrown (ft)", reach="Reach (ft)"),
    *numbers(2, penetration="Penetration", capacity="Shots held", blast="Blast (ft)"),
    Field("area", "Area", line("e.g. cone"), 2),
    Field("on_critical", "On a critical", line("e.g. stun"), 2),
    Field("ability", "Ability", one(ids("ability"), "The skill's own"), 2),
    Field("light", "Light", Flag, 2),
    Field("autofire", "Automatic fire", Flag, 2),
    Field("point_blank", "Point-blank", Flag, 2),
    Field("other_types", "Other damage types", several(words(DamageType))),
    Field("traits", "Qualities", Words),
)
_GRANT = partial(PerkRow, model=mechanics.Grant, perk=Field("entry", "Gives", one(options.GIFTS), 4))
_POOL = record(
    mechanics.SkillPool,
    Field("points", "Points", Number, 2),
    Field("skills", "To spend on", several(SKILLS)),
    Field(
        "picks",
        "The player adds skills to the list",
        maybe(record(mechanics.Pick, Field("count", "How many", Number, 2), _among(SKILLS))),
    ),
)
_ALSO = {"own": "Own species' options", "any": "Any species' options", "any-trait": "Any species trait"}
_FEATURE_PICKS = record(
    mechanics.FeaturePicks,
    *numbers(2, count="How many", bp="BP each"),
    Field("species_options", "Also pays for", one(fixed(_ALSO), "Nothing else"), 2),
    _among(FEATURES),
)

NAME = Field("name", "Name", Line)
SUMMARY = Field("summary", "Description", Paragraph)
NOTE = Field("note", "Rules note", Paragraph)
REQUIRES = Field("requires", "Prerequisites", rows("a prerequisite", _NEED))
CHOICE = Field("choice", "The player makes a choice", maybe(partial(Either, shapes=_CHOICES)))
REPEAT = Field("repeat", "Repeats", _REPEAT)
WEAPON = Field("weapon", "It is an attack", maybe(_WEAPON))
GRANTS = Field("grants", "Comes with", rows("a feature or trait", _GRANT))
RECOMMENDS = Field("recommends", "Recommended features", several(FEATURES), hint="These cost less.")
POOLS = Field("pools", "Skill points", rows("skill points", _POOL, 4))
FEATURE_PICKS = Field("feature_picks", "Free features", rows("free picks", _FEATURE_PICKS, 2))
ABILITY_PICKS = Field(
    "ability_picks",
    "The player places free +1s",
    maybe(record(mechanics.Pick, Field("count", "How many", Number, 2), _among(refs("ability")))),
)
_SPEEDS = [Field(mode, mode.capitalize(), Number, 1) for mode in get_args(mechanics.Mode)]
SPEED = Field("speed", "Speed in feet", record(None, *_SPEEDS))
EFFECTS = effects(options.TARGETS)
PERK_EFFECTS = effects(joined(options.TARGETS, options.CHOSEN))
