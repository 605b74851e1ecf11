"""Raising a skill for the fewest BP."""

from tangent_builder.character import edits
from tangent_builder.rules import Evaluation
from tangent_builder.rules.costs.pools import paying_order
from tangent_builder.rules.stats.ranks import lower_to, set_pool_ranks


def train_to(evaluation: Evaluation, skill: str, rank: int, *, with_picks: bool = False) -> edits.Edit:
    """Spends the points left in pools before any BP, and takes back BP first.

    `with_picks` also spends a pool's open pick to list the skill, once those that list it are empty.
    """
    short = rank - evaluation.build.ranks[skill]
    if rank < 0:
        return edits.combine(lower_to(skill, 0), edits.set_ranks("bp", skill, rank))
    if short < 0:
        return lower_to(skill, rank)
    purchases = []
    for pool in sorted(paying_order(evaluation.pools.values()), key=lambda pool: not pool.lists(skill)):
        if (with_picks or pool.lists(skill)) and (free := min(pool.room(skill), short)):
            purchases.append(set_pool_ranks(pool, skill, pool.ranks.get(skill, 0) + free))
            short -= free
    bought = evaluation.character.skills.bp.get(skill, 0)
    return edits.combine(*purchases, edits.set_ranks("bp", skill, bought + short))
