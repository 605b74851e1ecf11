"""What an entry refers to, and that each reference names something of a kind that fits where it stands."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tangent_builder.rulebook.pack_fault import PackFault
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import PackError, Rulebook, by_id
from tangent_builder.rulebook.schema.archetypes import (
    Archetype,
    ArchetypeKit,
    FittingDisadvantage,
    Priorities,
)
from tangent_builder.rulebook.schema.backgrounds import Background, Faction, Species
from tangent_builder.rulebook.schema.base import Entry, Record, Ref, id_of, kind_of
from tangent_builder.rulebook.schema.basics import Check, Skill, SkillGroup
from tangent_builder.rulebook.schema.companions import (
    Chassis,
    CompanionForm,
    CompanionFunction,
    CompanionPackage,
    CompanionPart,
    Thrall,
)
from tangent_builder.rulebook.schema.equipment import Augmentation, BonusPick, Item, TechLevel
from tangent_builder.rulebook.schema.mechanics import (
    CHOICE,
    Choice,
    Effect,
    FeaturePicks,
    Grant,
    NeedsBody,
    NeedsEntry,
    NeedsRanks,
    NeedsStat,
    RecommendedPicks,
    Repeat,
    SkillPool,
)
from tangent_builder.rulebook.schema.npcs import GearStep, NameList, NpcRole, StoryTable
from tangent_builder.rulebook.schema.perks import Feature, Level, Perk
from tangent_builder.rulebook.schema.play import Uses
from tangent_builder.rulebook.schema.powers import Invocation, Save
from tangent_builder.rulebook.schema.scales import Scale
from tangent_builder.rulebook.schema.stances import Immunity, Points, Stance
from tangent_builder.rulebook.schema.vehicles import VehiclePart
from tangent_builder.rulebook.schema.weapons import Growth, Rider, SneakDice, Weapon, WeaponBoost
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.text import either

from .circles import in_order, refuse_circles
from .parts import parts

_SKILLS = ("skill", "group", "discipline")
_FEATURES = ("feature", "category")
_GRANTED = ("feature", "trait", "disadvantage")
_HELD = (*_GRANTED, "augmentation", "item")
_STAT = "stat"

_Kinds = str | tuple[str, ...]
"""The kinds of reference that a key takes, or the one kind whose bare ids it takes."""
_KEYS: dict[type[Record], dict[str, _Kinds]] = {
    Effect: {"to": (_STAT, "ability", "check", *_SKILLS), "per": ("ability",), "choice_of": _HELD},
    Scale: {"per": (_STAT, "ability", "check", "skill")},
    Rider: {"condition": "condition"},
    Immunity: {"conditions": "condition"},
    Points: {"ranks_in": _SKILLS},
    Stance: {"abilities": "ability", "then": "condition"},
    Save: {"check": "check"},
    NeedsStat: {"stat": (_STAT, "ability", "check", "skill")},
    NeedsRanks: {"ranks_in": _SKILLS},
    NeedsEntry: {"has": _HELD},
    NeedsBody: {"body": ("size", "type")},
    Grant: {"entry": _GRANTED},
    SkillPool: {"skills": _SKILLS},
    FeaturePicks: {"among": _FEATURES},
    RecommendedPicks: {"among": _FEATURES},
    BonusPick: {"among": _SKILLS},
    Uses: {"ends": "condition", "per_ability": "ability"},
    Weapon: {
        "skill": "skill",
        "launched_skill": "skill",
        "ability": "ability",
        "other_abilities": "ability",
        "dice_from_size": "size",
    },
    Growth: {"ability": "ability"},
    WeaponBoost: {"adds_ability": "ability"},
    SneakDice: {"ability": "ability"},
    Perk: {"replaces": _HELD, "counts_as": _HELD, "recommends": _FEATURES, "size": "size", "paces": "pace"},
    Level: {"offset_by": _HELD},
    Item: {"tool_for": "skill", "sets": "ability"},
    Augmentation: {"stigma": "stigma"},
    Feature: {"category": "category", "faction": "faction", "key_abilities": "ability"},
    Background: {"recommends": _FEATURES},
    Faction: {"suggested_ranks": _SKILLS},
    Species: {
        "lineage": "lineage",
        "type": "type",
        "size": "size",
        "other_size": "size",
        "usual_faction": "faction",
        "abilities": "ability",
        "non_abilities": "ability",
        "key_abilities": "ability",
        "optional_traits": "trait",
    },
    Chassis: {"needs": "part"},
    CompanionPart: {"chassis": "chassis"},
    CompanionPackage: {"abilities": "ability", "skills": "skill", "parts": "part"},
    CompanionForm: {"chassis": "chassis", "size": "size"},
    CompanionFunction: {"sizes": "size"},
    Thrall: {"chassis": "chassis"},
    NpcRole: {"abilities": "ability", "invocations": "invocation", "gear": "gear"},
    GearStep: {"item": "item", "upgrade": "upgrade"},
    StoryTable: {"grades": "grade", "chassis": "chassis"},
    NameList: {"lineages": "lineage", "chassis": "chassis"},
    VehiclePart: {"replaces": "vehicle-part", "abilities": "ability"},
    Check: {"ability": "ability"},
    SkillGroup: {"parent": "group"},
    Skill: {"group": "group", "discipline": "discipline"},
    Invocation: {"skill": "skill", "composite": "discipline", "similar_to": "invocation"},
    TechLevel: {"barred_skills": "skill"},
    FittingDisadvantage: {"id": "disadvantage"},
    Priorities: {"essentials": "feature", "skills": "skill", "features": "feature"},
    ArchetypeKit: {
        "gear": "item",
        "augmentations": "augmentation",
        "companions": "form",
        "vehicles": "ready-made",
    },
    Archetype: {
        "division": "division",
        "primary": "ability",
        "secondary": "ability",
        "skills": "skill",
        "features": "feature",
        "occupations": "occupation",
        "origins": "origin",
        "factions": "faction",
    },
}


class _Reference(NamedTuple):
    place: Place
    ref: Ref
    """As it is written, or with its kind if that is a bare id."""
    fits: bool
    kinds: tuple[str, ...]
    is_choice: bool = False
    """It stands for the player's pick."""

    @property
    def target(self) -> Ref:
        return f"skill.{id_of(self.ref)}" if kind_of(self.ref) == "tier" else self.ref


def references_of(entry: Entry) -> list[Ref]:
    """With whatever the choices of a package's parts may name."""
    picks = entry.part_choices.values() if isinstance(entry, CompanionPackage) else ()
    named = [f"{kind}.{pick}" for pick in picks for kind in ("skill", "occupation")]
    return [*(each.target for each in _references(entry) if id_of(each.ref) != CHOICE), *named]


def faults(book: Rulebook, ref: Ref, entry: Entry) -> Iterator[PackFault]:
    for each in _references(entry):
        if not each.fits:
            wanted = either("a stat" if kind == _STAT else f"{kind}.ID" for kind in each.kinds)
            yield PackFault(f'should be {wanted}, not "{each.ref}"', ref, each.place, (each.ref,))
        elif each.ref not in NAMES and not each.is_choice and book.find(each.target) is None:
            cause = f'it refers to "{each.target}", which no pack defines'
            yield PackFault(cause, ref, each.place, (each.target,), "undefined")


def check_references(book: Rulebook) -> None:
    """Of every entry of every pack. Raises PackError."""
    tables = [table for pack in book.packs for _, table in pack if isinstance(table, tuple)]
    found = [
        fault
        for table in tables
        for entry in table
        for fault in faults(book, f"{type(entry).__name__.lower()}.{entry.id}", entry)
    ]
    if found:
        raise PackError(*found)
    for table in book.backgrounds.values():
        for background in table.values():
            by_id([background.traits])
    in_order("Skill groups", {g.id: [g.parent] for g in book.skill_groups.values() if g.parent})
    refuse_circles(book)


def _references(entry: Entry) -> Iterator[_Reference]:
    choices: dict[Place, Choice | None] = {}
    for place, _, part in parts(entry):
        if isinstance(part, Perk | Level):
            choices[place] = part.choice or choices.get(place[:-2])
        elif isinstance(part, Stance):
            choices[place] = Choice(kind="ability") if part.abilities else choices.get(place[:-1])
        if isinstance(part, Record):
            # An effect must be on the kind of thing that its entry has the player pick.
            choice = choices.get(place[:-2]) if isinstance(part, Effect) else None
            for key, values, kinds in _slots(part):
                for value in values:
                    if isinstance(kinds, str):
                        yield _Reference((*place, key), f"{kinds}.{value}", True, (kinds,))
                    else:
                        picked = id_of(value) == CHOICE and (
                            not isinstance(part, Effect)
                            or bool(part.choice_of or (choice and choice.kind == kind_of(value)))
                        )
                        yield _Reference((*place, key), value, _fits(value, kinds, part), kinds, picked)


def _fits(ref: Ref, kinds: tuple[str, ...], part: Record) -> bool:
    if ref in NAMES:
        return _STAT in kinds or (ref == "ability.key" and isinstance(part, Repeat | Effect))
    return kind_of(ref) in kinds and (id_of(ref) != CHOICE or isinstance(part, Effect | NeedsRanks))


def _slots(part: Record) -> Iterator[tuple[str, Iterable[str], _Kinds]]:
    """The keys of one record that hold references."""
    for model in type(part).__mro__:
        for key, kinds in _KEYS.get(model, {}).items():
            if (value := getattr(part, key)) is not None:
                yield key, [value] if isinstance(value, str) else value, kinds
    if isinstance(part, Perk):
        yield "gives_vehicle", part.gives_vehicle.values(), "size"
    match part:
        case Repeat(limit=str(limit)):
            yield "limit", [limit], ("ability", "tier")
        case Choice() if part.kind != "text":
            yield "among", part.among, _SKILLS if part.kind == "skill" else (part.kind,)
        case SkillPool() if part.picks:
            yield "picks", part.picks.among, _SKILLS
        case Uses():
            yield "on", [ref for ref in part.on if ref != "check"], (_STAT, *_SKILLS)
        case Skill():
            yield (
                "ability",
                [name for name in (part.ability, *part.other_abilities) if name != "perception"],
                "ability",
            )
        case Species():
            yield "ability_picks", part.ability_picks.among if part.ability_picks else (), ("ability",)
            yield "castes", [ref for refs in part.castes.values() for ref in refs], _FEATURES
        case ArchetypeKit():
            yield "weapons", [item for options in part.weapons for item in options], "item"
            yield "armor", [item for options in part.armor for item in options], "item"
        case NpcRole():
            yield "skills", [skill for options in part.skills for skill in options], "skill"
        case Archetype():
            yield "skill_picks", [ref for pick in part.skill_picks for ref in pick.among], _SKILLS
