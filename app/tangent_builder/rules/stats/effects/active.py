"""What is in force on a character now, beside its build, and what that does to Defense and speed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.rulebook.schema.play import Condition
from tangent_builder.rules.stats.stat import Stat, Term

if TYPE_CHECKING:
    from tangent_builder.rules.stats.profile import Profile


FLYING = "flying"
BOOST = "so-mote-it-be"
"""The keys of two switches that no entry gives."""


class StanceSetting(NamedTuple):
    points: int = 1
    pick: str = ""
    boosted: bool = False
    """It was cast with So Mote it Be."""
    pool: int | None = None
    """What is left of its temporary pool, once that has been rolled or struck."""


@dataclass(frozen=True)
class ActiveCondition:
    """A condition in force, whether it was added or follows from wounds."""

    key: str
    entry: Condition
    name: str
    """With its body part, if it has one."""
    label: str
    """With its stage and the rounds left too."""
    index: int | None
    """Its place among the saved conditions. None where it follows from wounds."""
    walk_factor: Fraction = Fraction(1)


@dataclass(frozen=True)
class ActiveEffects:
    """The conditions and switches that a profile is worked out under."""

    conditions: tuple[ActiveCondition, ...] = ()
    switches: frozenset[str] = frozenset()
    """The keys of the situational effects and stances that are switched on."""
    settings: Mapping[str, StanceSetting] = field(default_factory=dict)
    out_of_order: frozenset[str] = frozenset()
    """The keys of what has failed or is used up, and so does nothing."""

    def __bool__(self) -> bool:
        return bool(self.conditions or self.switches or self.settings or self.out_of_order)


AT_REST = ActiveEffects()


def hindered_defense(profile: Profile, stat: Stat, agility: int) -> Stat:
    """The Defense score without the parts that conditions take away."""
    by_kind = {each.entry.defense: each for each in profile.conditions}
    if any(each.rule.keeps_agility for each in profile.immunities):
        by_kind.pop("no-agility", None)
    if cause := by_kind.get("none"):
        return Stat(stat.key, stat.name, None, why_none=f"no defense: {cause.name}")
    if not (cause := by_kind.get("untrained") or by_kind.get("no-agility")):
        return stat
    rank = profile.build.ranks[profile.book.combat.defense_skill] if "untrained" in by_kind else 0
    return stat.plus(stat.name, Term(cause.name, -max(agility, 0) - rank, cause.key))


def multiplied(speed: Stat) -> Stat:
    """With the effects that multiply it and are in force."""
    if not any(each.times is not None for each in speed.situational):
        return speed
    terms, rest, value = list(speed.terms), [], speed.number
    for each in speed.situational:
        if each.times is None or each.when:
            rest.append(each)
        else:
            terms.append(Term(each.label, (more := int(value * each.times) - value), each.origin))
            value += more
    return Stat.sum(speed.key, speed.name, terms, rest)


def slowed(profile: Profile, speed: Stat) -> Stat:
    """Only the worst slowing counts."""

    def factor(condition: ActiveCondition) -> Fraction:
        return min(
            condition.entry.speed_factor, condition.walk_factor if speed.key == "speed.walk" else Fraction(1)
        )

    if not (worst := min(profile.conditions, key=factor, default=None)):
        return speed
    return speed.plus(
        speed.name, Term(worst.name, int(speed.number * factor(worst)) - speed.number, worst.key)
    )
