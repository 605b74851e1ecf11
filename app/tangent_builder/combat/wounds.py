"""What damage does to a body: rulings P2, P3 and A15."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from ..rules.rulebook import Rulebook

Harm = Literal["lethal", "nonlethal", "shared"]
""""shared" is concussive damage that the character tried to reduce."""


class Life(StrEnum):
    UP = "Standing"
    DEATHS_DOOR = "At Death's Door"
    DEAD = "Dead"
    DESTROYED = "Destroyed"


class Limb(StrEnum):
    SOUND = "Sound"
    DISABLED = "Disabled"
    DESTROYED = "Destroyed"


@dataclass(frozen=True)
class Wounds:
    full_health: int
    """Or full Structure."""
    health: int
    """Below 0, it counts the damage past 0."""
    vitality: int = 0
    structure: bool = False
    parts: Mapping[str, int] = field(default_factory=dict)
    """Unhealed damage by location."""
    synthetic: frozenset[str] = frozenset()

    @classmethod
    def fresh(cls, health: int, vitality: int = 0, *, structure: bool = False) -> "Wounds":
        return cls(health, health, 0 if structure else vitality, structure)

    def after(self, damage: int, harm: Harm = "lethal", location: str | None = None) -> "Wounds":
        """What comes off Health also counts against the part that was struck."""
        buffered = min({"lethal": 0, "nonlethal": damage, "shared": (damage + 1) // 2}[harm], self.vitality)
        lost, parts = damage - buffered, dict(self.parts)
        if location and lost:
            parts[location] = parts.get(location, 0) + lost
        return replace(self, vitality=self.vitality - buffered, health=self.health - lost, parts=parts)

    def life(self, book: Rulebook) -> Life:
        if self.health > 0:
            return Life.UP
        if self.structure:
            return Life.DESTROYED
        lingers = self.vitality > 0 and -self.health <= self.vitality * book.fighting.deaths_door_share
        return Life.DEATHS_DOOR if lingers else Life.DEAD

    def limb(self, book: Rulebook, location: str) -> Limb:
        limbs, taken = book.fighting.limbs, self.parts.get(location, 0)
        if not (taken and book.fighting.injuries[book.body_parts[location].region].disabled):
            return Limb.SOUND
        bears = self.full_health * (limbs.synthetic if location in self.synthetic else 1)
        if taken >= bears * limbs.destroyed:
            return Limb.DESTROYED
        return Limb.DISABLED if taken >= bears * limbs.disabled else Limb.SOUND
