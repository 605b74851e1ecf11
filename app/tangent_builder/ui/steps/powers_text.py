"""The numbers of a power, in words."""

from ...rules.powers import Power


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


def changes_line(before: Power, after: Power) -> str:
    old = numbers(before)
    return " · ".join(
        f"{name} {text}" if old[name] == text else f"{name} {old[name]} → {text}"
        for name, text in numbers(after).items()
    )
