"""A character's stats as conditions, wounds and switched-on effects leave them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.mechanics import Effect
from tangent_builder.rulebook.schema.play import Condition
from tangent_builder.rules.stats.movement import PaceSpeed, paces
from tangent_builder.rules.stats.profile import AppliedEffect, Profile
from tangent_builder.rules.stats.skills import skill_ability
from tangent_builder.rules.stats.stat import SituationalModifier, Stat, Term

_POOLS = ("vitality", "health", "structure", "karma", "karma_debt", "essence")
_EVERY_SKILL = "group.any"
SUBTLE = "fine or quiet work at that pace"


@dataclass(frozen=True)
class ActiveCondition:
    """A condition in force, whether it was added or follows from wounds."""

    entry: Condition
    name: str
    """With its body part, if it has one."""
    label: str
    """With its stage and the rounds left too."""
    index: int | None
    """Its place in the state's conditions. None where it follows from wounds."""
    walk_factor: Fraction = Fraction(1)


def switch_key(source: str, when: str) -> str:
    return f"{source}: {when}"


def unhurried(switches: Collection[str]) -> tuple[str, ...]:
    """Without a pace's penalty on subtle actions."""
    return tuple(key for key in switches if not key.endswith(SUBTLE))


class CurrentStats(Profile):
    def __init__(
        self, rested: Profile, conditions: Sequence[ActiveCondition], switches: Collection[str]
    ) -> None:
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
        suffered = [Term(name, effect.add) for name, effect in effects if effect.to == _EVERY_SKILL]
        return [*suffered, *(Term(haste.source, haste.add) for haste in self._hastes_on())]

    def paces(self) -> list[PaceSpeed]:
        lame = any(each.entry.stops_rushing or each.walk_factor < 1 for each in self._conditions)
        free, found = CurrentStats(self._rested, (), self._switches), []
        for each in paces(free):
            key = f"speed.{'walk' if each.pace.of_walk else each.pace.mode}"
            now, usual = self.stat(key).number, free.stat(key).number
            if now and not (lame and each.pace.id in self.book.play.rushes):
                slowed = each._replace(feet=each.feet * now // max(usual, 1), why=f"{each.why}, slowed")
                found.append(each if now == usual else slowed)
        return found

    def hastes(self) -> list[SituationalModifier]:
        """Each penalty that a pace puts on subtle actions, named for the paces that have it."""
        names: dict[int, list[str]] = {}
        for pace, _, _ in self._rested.paces():
            if pace.modifier < 0:
                names.setdefault(pace.modifier, []).append(pace.name)
        return [
            SituationalModifier(", ".join(each), _EVERY_SKILL, add, None, SUBTLE)
            for add, each in names.items()
        ]

    def _hastes_on(self) -> list[SituationalModifier]:
        hastes = self.hastes() if self._switches else []
        return [haste for haste in hastes if switch_key(haste.source, SUBTLE) in self._switches]

    def _applied(self) -> Iterator[tuple[Ref, AppliedEffect]]:
        suffered = (
            (effect.to, AppliedEffect(each.name, effect, 1))
            for each in self._conditions
            for effect in each.entry.effects
        )
        for target, applied in (*super()._applied(), *suffered):
            source, effect, times = applied
            if effect.when and switch_key(source, effect.when) in self._switches:
                yield target, AppliedEffect(source, effect.model_copy(update={"when": ""}), times)
            else:
                yield target, applied
        for haste in self._hastes_on():
            for skill in self.book.skills:
                if skill != self.book.combat.defense_skill:
                    effect = Effect(to=f"skill.{skill}", add=haste.add)
                    yield effect.to, AppliedEffect(haste.source, effect, 1)

    def _defense(self, stat: Stat) -> Stat:
        by_kind = {each.entry.defense: each.name for each in self._conditions}
        if "none" in by_kind:
            return Stat(stat.key, stat.name, None, why_none=f"no defense: {by_kind['none']}")
        skill = self.book.combat.defense_skill
        agility = max(skill_ability(self, skill).number, 0)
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
