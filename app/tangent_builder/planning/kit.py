"""The starting kit: what a character lacks, and may own without asking."""

import re
from collections.abc import Callable, Iterable, Sequence
from math import sqrt

from tangent_builder.character.edits import Edit, add_item, combine
from tangent_builder.character.model import MAX_ENTRIES, Character, TakenItem
from tangent_builder.rulebook.schema.archetypes import ArchetypeKit
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rulebook.schema.weapons import Region, Weapon
from tangent_builder.rules import Evaluation
from tangent_builder.rules.judge.limits import caps_passed
from tangent_builder.rules.judge.peaks import MEASURES
from tangent_builder.rules.stats.armor import is_burden
from tangent_builder.rules.stats.ownership import Ownership, kit_limit, ownership_if_taken, spending_limit
from tangent_builder.rules.stats.prerequisites import all_met

_EVERYDAY_CR = 5
# Past these, more range or a larger magazine no longer makes a better weapon for every day.
_USEFUL_RANGE = 150
_USEFUL_CAPACITY = 30


def starting_kit(evaluation: Evaluation, kit: ArchetypeKit | None = None) -> Edit:
    """Adds what is missing, keeps what is owned, and earns no finding."""
    items = kit_items(evaluation, kit)

    def edit(character: Character) -> Character:
        owned = {taken.id for taken in character.items}
        added = (TakenItem(id=item.id) for item in items if item.id not in owned)
        return character.model_copy(update={"items": (*character.items, *added)[:MAX_ENTRIES]})

    return edit


def kit_items(evaluation: Evaluation, kit: ArchetypeKit | None = None) -> list[Item]:
    """What `kit` lists comes first, in its order. The default is the named archetype's arms and armor."""
    if kit is None:
        archetype = evaluation.build.archetype
        kit = archetype.kit.model_copy(update={"gear": ()}) if archetype else ArchetypeKit()
    packer = _Packer(evaluation)
    trained = [skill for skill in evaluation.book.skills if evaluation.build.ranks[skill] > 0]
    for skill in trained:
        packer.pack_weapon(skill, [item for options in kit.weapons for item in options])
    for options in kit.armor:
        packer.pack_liked_armor(options)
    packer.pack_armor("torso")
    packer.pack_gear(kit.gear)
    if not kit.armor:  # A kit that lists armor lists all the protection that it wants.
        packer.pack_armor("head")
        packer.pack_field()
    for skill in trained:
        packer.pack_tool(skill)
    packer.pack_everyday_things()
    return packer.packed


def weapons_within_reach(evaluation: Evaluation) -> list[Item]:
    """Those that the character could own, given a rank in their skill."""
    limit = max(spending_limit(evaluation.profile), kit_limit(evaluation.profile))
    return [
        item
        for item in evaluation.book.items.values()
        if item.weapon and item.cr is not None and item.cr <= limit and _suits(evaluation, item)
    ]


class _Packer:
    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation, self._profile = evaluation, evaluation.profile
        self._titles = evaluation.ownerships
        self._owned = [owned.item for owned in evaluation.build.possessions if not owned.item.innate]
        self._shelf = [item for item in evaluation.book.items.values() if _suits(evaluation, item)]
        self._is_armored_by_kit = False
        self.packed: list[Item] = []

    def pack_weapon(self, skill: str, liked: Sequence[str]) -> None:
        def fits(item: Item) -> bool:
            weapon = item.weapon
            return bool(weapon and weapon.skill == skill and (item.id in liked or not weapon.grenade))

        if not any(map(fits, self._owned)):
            self._pack_first(filter(fits, self._stocked(liked)))
        if not any(map(fits, self._owned)):
            self._pack_best((i for i in self._shelf if fits(i) and i.weapon and _is_plain(i.weapon)), _might)

    def pack_armor(self, region: Region) -> None:
        covered = {part for item in self._owned if item.armor for part in item.armor.covers}
        suits = (
            item
            for item in self._shelf
            if item.armor
            and region in item.armor.covers
            and covered.isdisjoint(item.armor.covers)
            and not is_burden(self._profile, item.armor)
        )
        self._pack_best(suits, _protection)

    def pack_liked_armor(self, liked: Sequence[str]) -> None:
        """One that is no burden, or else the lightest."""
        covered = {part for item in self._owned if item.armor for part in item.armor.covers}
        burdens = [
            (item, armor.dr * is_burden(self._profile, armor))
            for item in self._stocked(liked)
            if (armor := item.armor) and covered.isdisjoint(armor.covers)
        ]
        self._pack_first(item for item, _ in sorted(burdens, key=lambda found: found[1]))

    def pack_gear(self, liked: Sequence[str]) -> None:
        for item in self._stocked(liked):
            if item not in self._owned and not (item.field and any(each.field for each in self._owned)):
                self._pack_first([item])

    def pack_field(self) -> None:
        if not any(item.field for item in self._owned):
            self._pack_best((i for i in self._shelf if i.field and i.field.stops != "none"), _protection)

    def pack_tool(self, skill: str) -> None:
        if not any(skill in item.tool_for for item in self._owned):
            tools = (item for item in self._shelf if skill in item.tool_for)
            self._pack_best(tools, lambda item: any(e.to == f"skill.{skill}" for e in item.effects))

    def pack_everyday_things(self) -> None:
        for item in self._shelf:
            is_everyday = item.kind == "gear" and not item.tool_for and (item.cr or 0) <= _EVERYDAY_CR
            if is_everyday and item not in self._owned:
                self._pack_best([item], _protection)

    def _stocked(self, ids: Sequence[str]) -> list[Item]:
        return [item for wanted in ids for item in self._shelf if item.id == wanted]

    def _pack_best(self, items: Iterable[Item], merit: Callable[[Item], float]) -> None:
        """The cheapest of the best."""
        self._pack_first(sorted(items, key=lambda item: (-merit(item), item.cr or 0)))

    def _pack_first(self, items: Iterable[Item]) -> None:
        """The first that the character may own."""
        titles = {
            item.id: (item, ownership_if_taken(self._profile, self._titles, item, as_gift=False))
            for item in items
        }
        allowed = [
            (item, title)
            for item, title in titles.values()
            if title is Ownership.WEALTH
            or (title is Ownership.KIT and not (item.armor and self._is_armored_by_kit))
        ]
        for item, title in allowed:
            if self._is_within_limits(item):
                self._is_armored_by_kit |= bool(item.armor) and title is Ownership.KIT
                self._owned.append(item)
                self.packed.append(item)
                return

    def _is_within_limits(self, item: Item) -> bool:
        """Whether it takes no number past a limit of the campaign, or further past it (C20)."""
        start = self._evaluation
        limits = {key: most for key in MEASURES if (most := getattr(start.rules.limits, key)) is not None}
        if not limits or not (item.weapon or item.armor or item.effects):
            return True
        packed = combine(*(add_item(each.id) for each in (*self.packed, item)))
        return all(
            peak.value <= limits.get(key, peak.value)
            or (key in start.peaks and peak.value <= start.peaks[key].value)
            for key, peak in start.of(packed(start.character)).peaks.items()
        )


def _suits(evaluation: Evaluation, item: Item) -> bool:
    """Usable, with nothing to decide and no standing penalty."""
    return (
        not (item.innate or item.choice)
        and item.tech_level <= evaluation.stat("tech_level").number
        and item.meta_level <= evaluation.stat("meta_level").number
        and not caps_passed(evaluation.rules.limits, item.cr, item.tech_level)
        and f"item.{item.id}" not in evaluation.campaign.banned
        and not any(effect.add < 0 and not effect.when for effect in item.effects)
        and all_met(evaluation.profile.unequipped, item.requires)
    )


def _is_plain(weapon: Weapon) -> bool:
    """It wounds one target, and nobody standing near."""
    return bool(weapon.dice) and not (weapon.area or weapon.blast or weapon.nonlethal is True)


def _might(item: Item) -> float:
    if not (weapon := item.weapon):
        return 0
    count, sides, bonus = re.findall(r"(\d*)d(\d+)(.*)", (weapon.dice or "").lower().replace(" ", ""))[0]
    damage = int(count or 1) * (int(sides) + 1) / 2 + int(bonus or 0) + weapon.penetration / 2
    return damage * sqrt(min(weapon.range or 1, _USEFUL_RANGE) * min(weapon.capacity or 1, _USEFUL_CAPACITY))


def _protection(item: Item) -> float:
    if field := item.field:
        return field.dr * field.ap * (4 if field.stops == "all" else 1)
    return item.armor.dr * (1 + len(item.armor.covers)) if item.armor else 0
