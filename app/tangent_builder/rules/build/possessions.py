"""The items of a character, looked up or made from the player's own numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

from tangent_builder.campaign.findings import Code, Finding, Speller, removal
from tangent_builder.character.item_keys import item_keys
from tangent_builder.character.model import CustomItem, TakenItem
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.equipment import Armor, ForceField, Item
from tangent_builder.rulebook.schema.weapons import Upgrade, Weapon


@dataclass(frozen=True, eq=False)
class Possession:
    """An item that a build has, with its entry and upgrade looked up."""

    key: str
    item: Item
    taken: TakenItem
    place: Place
    upgrade: Upgrade | None = None

    @property
    def equipped(self) -> bool:
        return self.taken.equipped and self.is_present

    @property
    def is_present(self) -> bool:
        """Ruling C18: an item of quantity 0 does nothing."""
        return self.taken.quantity > 0

    @property
    def label(self) -> str:
        name = f"{self.upgrade.name} {self.item.name}" if self.upgrade else self.item.name
        own = self.taken.name.strip()
        return f"{own} ({name})" if own and not self.taken.custom else name

    @property
    def cr(self) -> int | None:
        if self.item.cr is None:
            return None
        ranks = self.item.cr_per_rank * (self.taken.rank - 1)
        return self.item.cr + ranks + (self.upgrade.add_cr if self.upgrade else 0)

    @property
    def tech_level(self) -> int:
        return max(self.item.tech_level, self.upgrade.tech_level if self.upgrade else 0)


def highest_rank(item: Item) -> int:
    return item.repeat.limit if isinstance(item.repeat.limit, int) else 1


def takes_upgrade(item: Item) -> bool:
    return bool(item.weapon and item.weapon.kind == "melee" and item.weapon.dice and not item.innate)


def look_up(book: Rulebook, items: tuple[TakenItem, ...], speller: Speller) -> Iterator[Possession | Finding]:
    for index, (key, taken) in enumerate(zip(item_keys(items), items, strict=True)):
        place = ("items", index)
        item = _custom(taken.name, taken.custom) if taken.custom else book.items.get(taken.id)
        if item is None:
            yield speller.unknown_id("property", place, "item", taken.id, book.items)
            continue
        if item.weapon and item.weapon.skill not in book.skills:
            yield speller.unknown_id("property", place, "skill", item.weapon.skill, book.skills)
            continue
        upgrade = book.upgrades.get(taken.upgrade or "")
        if taken.upgrade and not upgrade:
            yield speller.unknown_id("property", (*place, "upgrade"), "upgrade", taken.upgrade, book.upgrades)
        elif upgrade and not takes_upgrade(item):
            message = f"{upgrade.name} is an upgrade for hand weapons, not for {item.name}."
            fitted = (*place, "upgrade")
            yield Finding(
                Code.NOT_OFFERED, "property", fitted, message, removal(fitted), item.id, remedy="Remove it"
            )
            upgrade = None
        yield Possession(key, item, taken, place, upgrade)


def _custom(name: str, made: CustomItem) -> Item:
    weapon = armor = field = None
    if made.kind == "weapon":
        # Not validated, so that an unknown skill becomes a finding instead of an error.
        weapon = Weapon.model_construct(
            skill=made.skill,
            kind=made.weapon_kind,
            dice=made.dice,
            type=made.type,
            range=made.range,
            penetration=made.penetration,
            capacity=made.capacity,
            light=made.light,
            autofire=made.autofire,
        )
    elif made.kind == "armor":
        armor = Armor(dr=made.dr, covers=made.covers, hard=made.hard)
    elif made.kind == "field":
        field = ForceField(dr=made.dr, ap=made.ap)
    return Item(
        id="custom",
        name=name.strip() or f"Custom {made.kind}",
        kind=made.kind,
        cr=made.cr,
        tech_level=made.tech_level,
        weapon=weapon,
        armor=armor,
        field=field,
    )
