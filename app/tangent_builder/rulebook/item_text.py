"""An item's numbers in words."""

from tangent_builder.text import counted, either, joined

from .schema.base import id_of
from .schema.equipment import Armor, ForceField, Item
from .schema.powers import Save
from .schema.scales import Duration, Scaled
from .schema.weapons import Rider, Weapon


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
        weapon.short_bursts_only and "short bursts only",
        weapon.essence and f"{weapon.essence} Essence",
        *weapon.traits,
        *map(rider_text, weapon.riders),
        weapon.on_critical and f"{weapon.on_critical} on a critical",
    )


def scale_text(scaled: Scaled) -> str:
    """Such as "30 + 10 per stage"."""
    if isinstance(scaled, int):
        return f"{scaled:,}"
    squared, ranks = " squared" * scaled.squared, "rank" if scaled.every == 1 else f"{scaled.every} ranks"
    abilities = [
        f"{each} × " * (each != 1) + id_of(ref).replace("-", " ").title() for ref, each in scaled.per.items()
    ]
    parts = (
        scaled.base,
        scaled.per_stage and f"{scaled.per_stage} per stage{squared}",
        scaled.by_stage and f"{'/'.join(map(str, scaled.by_stage))} by stage",
        scaled.per_rank and f"{scaled.per_rank} per {ranks}{squared}",
        *([either(abilities)] if scaled.best else abilities),
    )
    return " + ".join(str(part) for part in parts if part) or "0"


def duration_text(duration: Duration) -> str:
    if isinstance(duration.amount, int):
        return counted(duration.amount, duration.unit)
    return f"({scale_text(duration.amount)}) {duration.unit}s"


_RIDER_ATTACKS = {
    "melee": "in melee",
    "ranged": "at range",
    "short-burst": "in a short burst",
    "boosted": "with the chosen weapon",
    "weapon": "with a weapon",
    "power": "with a power",
    "unarmed": "when unarmed",
}


def rider_text(rider: Rider) -> str:
    """Such as "bleeding 2 on a Sneak Attack"."""
    occasions = {"hit": "", "damage": "", "critical": "on a critical", "sneak": "on a Sneak Attack"}
    parts = (
        rider.condition.replace("-", " "),
        rider.amount and scale_text(rider.amount),
        rider.per_sneak_die and f"{rider.per_sneak_die} per sneak die",
        rider.lasts and f"for {duration_text(rider.lasts)}",
        occasions[rider.on],
        rider.attack and _RIDER_ATTACKS[rider.attack],
        rider.types and f"if {either(rider.types)}",
        rider.stages and f"at stage {either(map(str, rider.stages))}",
    )
    return " ".join(str(part) for part in parts if part)


def save_text(check: str, save: Save) -> str:
    """`check` is the name of its check."""
    results = {
        "negates": "negates",
        "half": "half",
        "survives": "to survive",
        "full": "eases all but the damage",
    }
    return f"{check} {results[save.success]}"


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
        field.fast_only and "not against melee",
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
