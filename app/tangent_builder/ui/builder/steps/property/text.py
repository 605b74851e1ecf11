"""What the shop and the inventory say about an item."""

from tangent_builder.rulebook.item_text import armor_line, field_line, weapon_line
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rulebook.schema.mechanics import ItemKind

KINDS: dict[ItemKind, str] = {
    "weapon": "Weapons",
    "armor": "Armor",
    "shield": "Shields",
    "field": "Force fields",
    "gear": "Gear",
}


def shelf_of(book: Rulebook, item: Item) -> str:
    if item.weapon:
        return f"Weapons: {book.skills[item.weapon.skill].name}"
    return f"{KINDS[item.kind]}: {item.category}" if item.category else KINDS[item.kind]


def numbers_of(item: Item) -> str:
    if item.weapon:
        return weapon_line(item.weapon)
    if item.armor:
        return armor_line(item.armor)
    return field_line(item.field) if item.field else item.summary


def cr_text(cr: int | None) -> str:
    return "No CR" if cr is None else f"CR {cr}"
