"""An item's numbers in words."""

from tangent_builder.text import either, joined

from .schema.equipment import Armor, ForceField, Item
from .schema.weapons import Weapon


def weapon_extras(weapon: Weapon) -> str:
    """All but its dice, type and range."""
    return joined(
        weapon.nonlethal and ("non-lethal" if weapon.nonlethal is True else "may be non-lethal"),
        weapon.penetration and f"penetration {weapon.penetration}",
        weapon.reach and f"reach {weapon.reach} ft",
        weapon.thrown and f"thrown {weapon.thrown} ft",
        weapon.blast and f"blast {weapon.blast} ft",
        weapon.area,
        weapon.capacity and f"holds {weapon.capacity}",
        weapon.light and "light",
        weapon.autofire and "automatic",
        *weapon.traits,
        weapon.on_critical and f"{weapon.on_critical} on a critical",
    )


def weapon_line(weapon: Weapon) -> str:
    damage = (
        f"{weapon.dice} {either(filter(None, (weapon.type, *weapon.other_types)))}" if weapon.dice else ""
    )
    return joined(
        damage or (weapon.payload and f"as its {weapon.payload}") or "no damage",
        weapon.range and f"range {weapon.range} ft",
        weapon_extras(weapon),
    )


def armor_line(armor: Armor) -> str:
    covered = either((region + "s" if region in ("arm", "leg") else region for region in armor.covers), "and")
    return joined(
        f"DR {armor.dr} on {covered or 'nothing'}",
        "hard" if armor.hard else "soft",
        armor.sp and f"{armor.sp} SP",
        armor.mobility and f"mobility {armor.mobility}",
        armor.movement and f"speed {armor.movement} ft",
    )


def field_line(field: ForceField) -> str:
    return joined(
        f"DR {field.dr}",
        f"{field.ap} AP",
        {"all": "", "none": "stops nothing"}.get(field.stops, f"{field.stops} damage only"),
        field.dr_energy and f"DR {field.dr_energy} against energy",
        field.dr_adapted and f"DR {field.dr_adapted} once adapted",
    )


def item_lines(item: Item) -> list[str]:
    lines = (
        item.weapon and weapon_line(item.weapon),
        item.armor and armor_line(item.armor),
        item.field and field_line(item.field),
    )
    return [line for line in lines if line]
