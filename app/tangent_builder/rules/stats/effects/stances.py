"""The buffs, stances and attack options that a character has, and how each is set."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.schema.scales import Duration
from tangent_builder.rulebook.schema.stances import Stance
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.stats.powers.known import known_powers, stage_of

from .active import StanceSetting
from .scales import Grade, amount_of, settled

if TYPE_CHECKING:
    from tangent_builder.rules.stats.profile import Profile

MOST_POINTS = 20
"""Where an entry names no limit."""


class HeldStance(NamedTuple):
    key: str
    """Its entry's, or its power's."""
    name: str
    rule: Stance
    grade: Grade
    lasts: Duration | None
    points: int
    pick: str
    """An ability or a damage type, where it takes one."""
    stack: Stack | None = None
    """None for a power's."""

    @property
    def picks(self) -> tuple[str, ...]:
        return self.rule.abilities or self.rule.types


def held_stances(profile: Profile) -> Iterator[HeldStance]:
    """Reads no stat, since stats depend on it."""
    for stack in profile.stacks:
        if (rule := stack.first.entry.stance) and not profile.is_replaced(stack.first):
            yield _set(profile, stack.key, stack.label, rule, Grade(rank=stack.rank), None)._replace(
                stack=stack
            )
    for known in known_powers(profile):
        if known.invocation and (rule := known.invocation.stance):
            grade = Grade(stage_of(profile.book, known.skill_rank), known.rank)
            yield _set(profile, known.key, known.name, rule, grade, known.invocation.lasts)


def _set(
    profile: Profile, key: str, name: str, rule: Stance, grade: Grade, lasts: Duration | None
) -> HeldStance:
    setting = profile.active.settings.get(key, StanceSetting())
    grade = grade._replace(stage=grade.stage + profile.book.play.boost_stages * setting.boosted)
    found = HeldStance(key, rule.name or name, rule, grade, rule.lasts or lasts, 1, "")
    pick = setting.pick if setting.pick in found.picks else next(iter(found.picks), "")
    # The build may have changed since the points were set.
    points = (
        min(setting.points, most_points(profile.rested, found)) if rule.points and setting.points > 1 else 1
    )
    return found._replace(points=points, pick=pick)


def most_points(profile: Profile, stance: HeldStance) -> int:
    if not (points := stance.rule.points):
        return 1
    limits = [] if points.most is None else [amount_of(profile, points.most, stance.grade)]
    if points.ranks_in:
        limits.append(max(profile.build.ranks[skill] for skill in profile.book.skills_in(points.ranks_in)))
    return max(min(limits, default=MOST_POINTS), 1)


def duration_of(profile: Profile, stance: HeldStance) -> Duration | None:
    """It goes by the abilities as the stance itself leaves them."""
    return settled(profile.switched(stance.key), stance.lasts, stance.grade)


def temporary_dice(profile: Profile, stance: HeldStance) -> Dice:
    """What its temporary pool starts with."""
    if not (pool := stance.rule.temporary):
        return Dice()
    amount = max(amount_of(profile, pool.amount, stance.grade), 0)
    return Dice.of([(amount, pool.die)]) if pool.die else Dice(flat=amount)


def temporary_left(profile: Profile, stance: HeldStance) -> int:
    """A pool whose dice were never rolled has their mean."""
    if (left := profile.active.settings.get(stance.key, StanceSetting()).pool) is not None:
        return left
    dice = temporary_dice(profile, stance)
    return dice.flat + sum(number * (sides + 1) for number, sides in dice.groups) // 2
