"""A character's stats as conditions, wounds and switched-on effects leave them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ...rules import formulas
from ...rules.profile import Applied, Profile
from ...rules.schema.base import Ref
from ...rules.schema.play import Status
from ...rules.stat import Stat, Term

_POOLS = ("vitality", "health", "structure", "karma", "karma_debt", "essence")
_EVERY_SKILL = "group.any"


@dataclass(frozen=True)
class Suffered:
    """A condition in force, whether it was added or follows from wounds."""

    entry: Status
    name: str
    """With its body part, if it has one."""
    label: str
    """With its stage and the rounds left too."""
    index: int | None
    """Its place in the state's conditions. None where it follows from wounds."""
    walk_factor: Fraction = Fraction(1)


def switch_key(source: str, when: str) -> str:
    return f"{source}: {when}"


class Hindered(Profile):
    def __init__(self, rested: Profile, conditions: Sequence[Suffered], switches: Collection[str]) -> None:
        super().__init__(rested.build)
        self._rested, self._conditions, self._switches = rested, conditions, switches

    @cached_property
    def unequipped(self) -> Profile:
        return self._rested.unequipped

    def stat(self, key: str) -> Stat:
        if key in _POOLS:
            return self._rested.stat(key)
        stat = super().stat(key)
        if key == "defense":
            return self._defense(stat)
        return self._speed(stat) if key.startswith("speed.") else stat

    @property
    def action_terms(self) -> list[Term]:
        """What conditions take off every skill, for an action that rests on none."""
        effects = ((each.name, effect) for each in self._conditions for effect in each.entry.effects)
        return [Term(name, effect.add) for name, effect in effects if effect.to == _EVERY_SKILL]

    def _applied(self) -> Iterator[tuple[Ref, Applied]]:
        suffered = (
            (effect.to, Applied(each.name, effect, 1))
            for each in self._conditions
            for effect in each.entry.effects
        )
        for target, applied in (*super()._applied(), *suffered):
            source, effect, times = applied
            if effect.when and switch_key(source, effect.when) in self._switches:
                yield target, Applied(source, effect.model_copy(update={"when": ""}), times)
            else:
                yield target, applied

    def _defense(self, stat: Stat) -> Stat:
        by_kind = {each.entry.defense: each.name for each in self._conditions}
        if "none" in by_kind:
            return Stat(stat.key, stat.name, None, why_none=f"no defense: {by_kind['none']}")
        skill = self.book.combat.defense_skill
        agility = max(formulas.skill_ability(self, skill).number, 0)
        if "untrained" in by_kind:
            return stat.plus(stat.name, Term(by_kind["untrained"], -agility - self.build.ranks[skill]))
        return (
            stat.plus(stat.name, Term(by_kind["no-agility"], -agility)) if "no-agility" in by_kind else stat
        )

    def _speed(self, stat: Stat) -> Stat:
        """Only the worst slowing counts."""
        factors = [
            (min(each.entry.speed_factor, each.walk_factor if stat.key == "speed.walk" else 1), each.name)
            for each in self._conditions
        ]
        factor, name = min(factors, default=(1, ""))
        return stat.plus(stat.name, Term(name, int(stat.number * factor) - stat.number))
