"""What damage does to a body: rulings P2, P3 and A15."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from math import ceil
from typing import Literal

from tangent_builder.rulebook.rulebook import Rulebook

Harm = Literal["lethal", "nonlethal", "shared"]
""""shared" is concussive damage that the character tried to reduce."""


class Life(StrEnum):
    UP = "Standing"
    DEATHS_DOOR = "At Death's Door"
    DOWN = "Down"
    """A minion, of whom the GM says whether it lives (N2)."""
    DEAD = "Dead"
    DESTROYED = "Destroyed"


class Limb(StrEnum):
    SOUND = "Sound"
    DISABLED = "Disabled"
    DESTROYED = "Destroyed"


@dataclass(frozen=True)
class Wounds:
    """What is left of a fighter's Vitality and Health, and the damage to each body part."""

    full_health: int
    """Or full Structure."""
    health: int
    """Below 0, it counts the damage past 0."""
    vitality: int = 0
    structure: bool = False
    parts: Mapping[str, int] = field(default_factory=dict)
    """Unhealed damage by location."""
    synthetic: frozenset[str] = frozenset()
    temporary: int = 0
    """Points that are lost first."""
    minion: bool = False

    @classmethod
    def fresh(cls, health: int, vitality: int = 0, *, structure: bool = False) -> "Wounds":
        return cls(health, health, 0 if structure else vitality, structure)

    def after(self, damage: int, harm: Harm = "lethal", location: str | None = None) -> "Wounds":
        """What comes off Health also counts against the part that was struck."""
        spared = min(self.temporary, damage)
        damage -= spared
        buffered = min({"lethal": 0, "nonlethal": damage, "shared": (damage + 1) // 2}[harm], self.vitality)
        lost, parts = damage - buffered, dict(self.parts)
        if location and lost:
            parts[location] = parts.get(location, 0) + lost
        return replace(
            self,
            vitality=self.vitality - buffered,
            health=self.health - lost,
            parts=parts,
            temporary=self.temporary - spared,
        )

    def to_fell(self, *, nonlethal: bool = False) -> int:
        """Ruling P2: non-lethal damage has the Vitality to get through as well."""
        return self.health + self.temporary + (self.vitality if nonlethal else 0)

    def life(self, book: Rulebook) -> Life:
        if self.health > 0:
            return Life.UP
        if self.structure:
            return Life.DESTROYED
        if self.minion:
            return Life.DOWN
        lingers = self.vitality > 0 and -self.health <= self.vitality * book.fighting.deaths_door_share
        return Life.DEATHS_DOOR if lingers else Life.DEAD

    def limb(self, book: Rulebook, location: str) -> Limb:
        limbs, taken, bears = book.fighting.limbs, self.parts.get(location, 0), self._bears(book, location)
        if not taken or bears is None:
            return Limb.SOUND
        if taken >= bears * limbs.destroyed:
            return Limb.DESTROYED
        return Limb.DISABLED if taken >= bears * limbs.disabled else Limb.SOUND

    def to_disable(self, book: Rulebook, location: str, *, nonlethal: bool = False) -> int | None:
        """The least damage that leaves the part disabled. None for a part that cannot be."""
        if (bears := self._bears(book, location)) is None:
            return None
        left = ceil(bears * book.fighting.limbs.disabled) - self.parts.get(location, 0)
        return max(left, 1) + self.temporary + (self.vitality if nonlethal else 0)

    def _bears(self, book: Rulebook, location: str) -> Fraction | None:
        if not book.fighting.injuries[book.body_parts[location].region].disabled:
            return None
        return self.full_health * (
            book.fighting.limbs.synthetic if location in self.synthetic else Fraction(1)
        )
