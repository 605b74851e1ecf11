"""How often an entry may be taken with one choice."""

from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rulebook.schema.perks import Perk

from .profile import Profile


def rank_limit(profile: Profile, entry: Perk) -> tuple[int | None, str]:
    """The highest rank, or None for no limit, and where that number comes from."""
    limit = entry.repeat.limit
    if not entry.repeat.ranked:
        return 1, ""
    if not isinstance(limit, str):
        return limit, ""
    if kind_of(limit) == "tier":
        rank = profile.build.ranks[id_of(limit)]
        reached = sum(rank >= step for step in profile.book.numbers.tier_limit_ranks)
        why = f", by the tier of {profile.book.skills[id_of(limit)].name} {rank}"
    else:
        stat = profile.stat(limit)
        reached, why = stat.number, f", by {stat.name}"
    # Whether the first rank may be taken is a matter for the prerequisites.
    return max(reached, 1), why
