"""The system's names, and its tables of types, zones and Stress."""

from typing import Literal

from tangent_builder.bundled import RESOURCES
from tangent_builder.combat.resolution.scenario import DiceText, ScenarioPart
from tangent_builder.rulebook.schema.weapons import DamageType

Kind = Literal[
    "acid", "bludgeoning", "cold", "electrical", "fire", "flash", "force",
    "piercing", "poison", "radiation", "slashing", "sound", "stun", "stress",
]  # fmt: skip
ZoneId = Literal["head", "torso", "arms", "hands", "pelvis", "legs", "feet"]
Side = Literal["left", "right"]
Triage = Literal["other", "orange", "red"]
Timed = Literal[
    "slowed", "paralyzed", "blinded", "deafened", "stunned", "pelvis", "left-arm", "right-arm",
    "left-hand", "right-hand", "left-leg", "right-leg", "left-foot", "right-foot",
]  # fmt: skip
Lasting = Literal["poisoned", "burning", "bleed", "major-bleed"]


class TypeRule(ScenarioPart):
    timed: Timed | None = None
    lasting: Lasting | None = None
    subdual: Literal["declared", "too"] | None = None
    ignites: bool = False
    bleeds: bool = False
    stress: bool = False


class Band(ScenarioPart):
    low: int
    high: int
    condition: Lasting


class Bleed(ScenarioPart):
    triage: tuple[Triage, ...]
    bands: tuple[Band, ...]


class Heal(ScenarioPart):
    dice: DiceText
    wisdom: bool = True


class Threshold(ScenarioPart):
    dc: int
    condition: str
    short: Heal | None
    """None where only medical help will do."""
    long: Heal | None


class Zone(ScenarioPart):
    penalty: int
    critical: bool = False
    part: Timed | None = None
    limbs: dict[Side, Timed] | None = None
    effect: str = ""
    both: str = ""


class Charts(ScenarioPart):
    duration: DiceText
    natural_20_dice: int
    bladed_factor: int
    types: dict[Kind, TypeRule]
    bleed: Bleed
    stress: tuple[Threshold, ...]
    zones: dict[ZoneId, Zone]
    from_tangent: dict[DamageType, Kind]

    def level(self, multiple: int) -> int:
        """The row for so many times Wisdom, counted from 1. The end rows serve beyond the table."""
        return min(max(multiple, 1), len(self.stress))


CHARTS = Charts.model_validate_json((RESOURCES / "systems" / "zones-and-stress.json").read_bytes())
EFFECTS: dict[str, str] = {
    part: zone.effect
    for zone in CHARTS.zones.values()
    for part in (zone.part, *(zone.limbs or {}).values())
    if part
}
"""What a failed save does to each part of the body."""


def named(condition: str) -> str:
    if condition in EFFECTS:
        return f"{condition.replace('-', ' ').capitalize()} hurt"
    return condition.replace("-", " ").title()
