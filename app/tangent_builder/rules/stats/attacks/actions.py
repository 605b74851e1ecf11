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


def at_range(band: RangeBand, percent: int) -> int:
    """What the band adds to the strike of one who takes only so much of a penalty."""
    return band.strike if band.strike >= 0 else -(-band.strike * percent // 100)
