"""The steps of one attack or one blow, and what came of them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tangent_builder.rulebook.schema.weapons import DamageType

from .guard import Guard
from .scenario import HitRider
from .strike import Quality, Strike


class AccountLine(NamedTuple):
    label: str
    text: str
    value: int | None = None
    """The total, or the damage that is left, after this step."""
    key: str = ""
    """Which step it is, where something reads it."""


class DamageStep(NamedTuple):
    label: str
    change: int
    """What it really took off or added: a layer takes no more than reaches it."""


@dataclass
class Account:
    strike: Strike | None
    """None for a blow that is known to have landed."""
    guard: Guard
    ap: int
    """The field's, afterwards."""
    lines: list[AccountLine] = field(default_factory=list)
    quality: Quality = "ordinary"
    hit: bool = False
    location: str | None = None
    called: bool = False
    """Whether the location was called, or struck by a critical, so that the hit calls for a save."""
    blow: int = 0
    """Before anything is taken off."""
    rush: int = 0
    """The part of the blow that came from speed."""
    damage: int = 0
    adapts_to: DamageType | None = None
    """The type that an adaptive field has just taken on."""
    wild: int | None = None
    """The damage of a Wild Shot, to whatever it finds."""
    miscast_by: int = 0
    """How far a power's own check fell short."""
    saved: bool = False
    spent: list[str] = field(default_factory=list)
    """The keys of the armor that it used up."""
    riders: list[HitRider] = field(default_factory=list)

    def say(self, label: str, text: str, value: int | None = None, key: str = "") -> None:
        self.lines.append(AccountLine(label, text, value, key))

    def totals(self) -> dict[str, int]:
        """The value after each step, by its key."""
        return {line.key: line.value for line in self.lines if line.key and line.value is not None}

    def after_blow(self) -> list[AccountLine]:
        """The lines that tell what became of the blow."""
        keys = [line.key for line in self.lines]
        return self.lines[keys.index("blow") + 1 :] if "blow" in keys else []

    def damage_steps(self) -> list[DamageStep]:
        """All that changed the blow. With `blow`, they add up to `damage`."""
        steps, left = [], self.blow
        for line in self.after_blow():
            if line.value is not None and line.value != left:
                steps.append(DamageStep(line.label, line.value - left))
                left = line.value
        return steps
