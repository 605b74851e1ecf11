"""The bonus of each action in a round: ruling A2."""

from tangent_builder.rulebook.schema.combat import RangeBand
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.rules.stats.stat import Stat


def action_bonuses(profile: Profile, first: Stat, rank: int) -> tuple[int, ...]:
    """Empty where the first rests on a Non-Ability."""
    if first.value is None:
        return ()
    book = profile.book
    return tuple(first.value - done * book.combat.action_penalty for done in range(book.tier(rank).actions))


def with_penalty(band: RangeBand, percent: int) -> RangeBand:
    """The band for one who takes only so much of its penalty."""
    if band.strike >= 0 or percent == 100:
        return band
    return band.model_copy(update={"strike": -(-band.strike * percent // 100)})
