"""Making and changing NPCs: the stock ones, gear, tiers, overrides, and a roll for a name and a story."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.model import TakenItem
from tangent_builder.character.npc import MAX_TIER, Npc, Override
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import kind_of
from tangent_builder.rulebook.schema.npcs import StoryTable
from tangent_builder.rules import Evaluation, evaluate_npc
from tangent_builder.rules.npcs.overrides import (
    DEFENSE_KEYS,
    POOL_KEYS,
    SPEED_KEYS,
    attack_numbers,
    bounds_of,
    is_damage,
    read_override,
)
from tangent_builder.rules.npcs.parts import NpcParts, usual_grade
from tangent_builder.rules.stats.attacks.overrides import attack_key

_LABELS = {"dr": "DR", "defense": "Defense"}


class NpcNumber(NamedTuple):
    """One that the GM can override."""

    key: str
    label: str
    group: str
    usual: Override | None
    """Without its own override, but with the others. Dice for damage, and None for a Non-Ability."""
    override: Override | None = None
    minor: bool = False
    """An untrained skill or attack, or a speed other than its own, which is seldom wanted."""

    @property
    def is_dice(self) -> bool:
        return is_damage(self.key)

    @property
    def bounds(self) -> tuple[int, int]:
        return bounds_of(self.key)


def stock_npc(book: Rulebook, key: str) -> Npc:
    """By its id in `book.stock_npcs`. It has no id of its own until it is stored."""
    stock = book.stock_npcs[key]
    return Npc.model_validate({"name": stock.name, "description": stock.summary, **stock.npc})


def fitting_gear(npc: Npc, book: Rulebook) -> tuple[TakenItem, ...]:
    """What it carries while it has no list of items."""
    return tuple(NpcParts(book, npc).fitting_gear())


def with_override(npc: Npc, key: str, value: Override | None) -> Npc:
    """None takes it away. Raises ValueError, with words for the GM."""
    overrides = {other: each for other, each in npc.overrides.items() if other != key}
    if value is not None:
        read_override(key, value)
        overrides = {**npc.overrides, key: value}
    return npc.model_copy(update={"overrides": overrides})


def overridable_numbers(npc: Npc, campaign: Campaign) -> list[NpcNumber]:
    """In the order of their groups."""
    found = []
    for number in _numbers(evaluate_npc(npc, campaign)):
        if number.key in npc.overrides:
            without = _numbers(evaluate_npc(with_override(npc, number.key, None), campaign))
            usual = next((each.usual for each in without if each.key == number.key), 0)
            number = number._replace(usual=usual, override=npc.overrides[number.key], minor=False)
        found.append(number)
    return found


def _numbers(evaluation: Evaluation) -> Iterator[NpcNumber]:
    book, shown = evaluation.book, set(evaluation.profile.stat_keys())

    def of_stat(key: str, group: str) -> NpcNumber:
        stat = evaluation.stat(f"armor.{book.fighting.usual_location}" if key == "dr" else key)
        return NpcNumber(key, _LABELS.get(key, stat.name), group, stat.value)

    yield from (of_stat(f"ability.{ability}", "Abilities") for ability in book.abilities)
    yield from (of_stat(key, "Pools") for key in POOL_KEYS if key in shown)
    yield from (of_stat(key, "Defenses") for key in DEFENSE_KEYS)
    yield from (of_stat(f"check.{check}", "Saves") for check in book.checks)
    for attack in evaluation.attacks:
        values: dict[str, tuple[str, Override | None]] = {
            "strike": ("strike", attack.strike.value),
            "save_cr": ("save CR", next(iter(attack.save_crs), None)),
            "damage": ("damage", attack.damage_text if attack.dice else None),
            "actions": ("actions", len(attack.actions)),
        }
        for number in attack_numbers(attack):
            word, value = values[number]
            yield NpcNumber(
                attack_key(attack, number), f"{attack.name} {word}", "Attacks", value, minor=not attack.rank
            )
    for key in SPEED_KEYS:
        yield of_stat(key, "Speed")._replace(minor=key != "speed.walk")
    for skill in sorted(book.skills.values(), key=lambda skill: skill.name):
        rank = evaluation.build.ranks[skill.id]
        yield NpcNumber(f"rank.{skill.id}", skill.name, "Ranks", rank, minor=not rank)


def retiered(npc: Npc, tier: int, campaign: Campaign) -> Npc:
    """The same NPC at another tier. It keeps its grade, and each override its distance from the usual number.

    Gear that is not listed follows the tier, unless the GM has set the numbers of an attack.
    """
    book, tier = campaign.book, min(max(tier, 0), MAX_TIER)
    if tier == npc.tier:
        return npc
    parts = NpcParts(book, npc)
    is_tuned = any(kind_of(key) == "attack" for key in npc.overrides)
    items = parts.items if is_tuned else npc.items
    grade = npc.grade or (None if usual_grade(book, tier) is parts.grade else parts.grade.id)
    moved = npc.model_copy(update={"tier": tier, "grade": grade, "items": items})
    if not npc.overrides:
        return moved
    before, after = (
        {
            each.key: each.usual
            for each in _numbers(evaluate_npc(one.model_copy(update={"overrides": {}}), campaign))
        }
        for one in (npc, moved)
    )
    shifted = {
        key: _shifted(key, value, before.get(key), after.get(key)) for key, value in npc.overrides.items()
    }
    return moved.model_copy(update={"overrides": shifted})


def _shifted(key: str, value: Override, before: Override | None, after: Override | None) -> Override:
    if before is None or after is None or before == after:
        return value
    try:
        read = read_override(key, value)
    except ValueError:  # It stays as it was written, and is still reported.
        return value
    if isinstance(read, Dice):
        moved = read.plus(round(Dice.parse(str(after)).mean - Dice.parse(str(before)).mean))
        return str(moved) if moved.groups else max(moved.flat, 0)
    least, most = bounds_of(key)
    return min(max(read + int(after) - int(before), least), most)


def rolled_name(npc: Npc, book: Rulebook, random: Random) -> str:
    parts = NpcParts(book, npc)
    lineage, chassis = parts.species and parts.species.lineage, parts.chassis and parts.chassis.id
    lists = list(book.name_lists.values())
    names = next((each for each in lists if lineage in each.lineages or chassis in each.chassis), lists[0])
    return names.joint.join((random.choice(names.first), random.choice(names.second)))


def story_tables(npc: Npc, book: Rulebook) -> list[StoryTable]:
    """Those that are rolled for it: more for a boss than for a minion, and others for a beast or a robot."""
    parts = NpcParts(book, npc)
    return [
        table
        for table in book.story_tables.values()
        if (parts.chassis.id in table.chassis if parts.chassis else parts.grade.id in table.grades)
    ]


def rolled_story(npc: Npc, book: Rulebook, random: Random) -> dict[str, str]:
    """For its `story`."""
    return {table.id: random.choice(table.options) for table in story_tables(npc, book)}
