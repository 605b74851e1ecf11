"""The numbers of a power, in words."""

from tangent_builder.rules.stats.powers.power import Power


def numbers(power: Power) -> dict[str, str]:
    found = {
        "Check": power.check.signed,
        "Save CR": "—" if power.save_cr is None else str(power.save_cr),
        "Stage": str(power.stage),
        "Damage": power.damage,
        "Healing": power.healing,
    }
    return {name: text for name, text in found.items() if text}


def numbers_line(power: Power) -> str:
    return " · ".join(f"{name} {text}" for name, text in numbers(power).items())


def changes(before: Power, after: Power) -> list[str]:
    """What moves, a line each, then what stays."""
    old, new = numbers(before), numbers(after)
    moved = [f"{name} {old[name]} → {text}" for name, text in new.items() if old[name] != text]
    return [*moved, " · ".join(f"{name} {text}" for name, text in new.items() if old[name] == text)]
