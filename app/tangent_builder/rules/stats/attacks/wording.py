"""A weapon's particulars in words."""

from tangent_builder.rulebook.schema.weapons import Weapon
from tangent_builder.text import joined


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
