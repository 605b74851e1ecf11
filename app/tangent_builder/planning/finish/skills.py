"""Ranks: from the pools first, then for BP."""

import re
from collections.abc import Iterable

from tangent_builder.character.edits import Edit, combine, put
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.rules.costs.pools import Pool, paying_order
from tangent_builder.rules.stats.powers.power import invocation_needs
from tangent_builder.rules.stats.prerequisites import all_met
from tangent_builder.rules.stats.ranks import rank_cap

from .concept import CORE
from .draft import Draft
from .tuning import tuning

_RANKS_OF_A_SHORT_LIST = 3


def fill_pool_picks(draft: Draft, want: dict[str, float]) -> None:
    edits, pools = [], draft.now.pools.values()
    # A pool with a short list needs its skills for itself.
    short = [pool for pool in pools if sum(map(pool.lists, want)) * _RANKS_OF_A_SHORT_LIST <= pool.left]
    claimed = {skill for pool in short if not pool.picks_left for skill in want if pool.lists(skill)}
    for pool in (pool for pool in pools if pool.picks_left > 0):
        held = draft.character.picked_skills(pool.kind)
        options = [
            skill
            for skill in dict.fromkeys([*pool.ranks, *want])
            if skill in pool.pickable and skill not in held
        ]
        options.sort(key=lambda s: (pool.lists(s), s not in pool.ranks, s in claimed))
        more = options[: pool.picks_left]
        claimed.update(more)
        edits.append(put(("picks", pool.kind, "skills"), (*held, *more)))
    draft.attempt_each(edits)


def spend_pools(draft: Draft, want: dict[str, float]) -> None:
    """The wanted skills go to the advised rank, and others to a useful one. Only a full list goes higher."""
    ranks, advised = draft.now.build.ranks.copy(), draft.book.numbers.advised_rank
    caps = {skill: rank_cap(draft.now.profile, draft.book.skills[skill])[0] for skill in want}
    pools = [pool._replace(ranks=dict(pool.ranks)) for pool in paying_order(draft.now.pools.values())]

    def pour(pool: Pool, skill: str, goal: int, least: int = 1) -> None:
        lacking = min(goal, caps[skill]) - ranks[skill]
        open_to = lacking > 0 and pool.left > 0 and pool.lists(skill) and pool.ranks.get(skill, 0) >= 0
        if open_to and (points := min(lacking, pool.room(skill))) >= (1 if ranks[skill] else least):
            pool.ranks[skill] = pool.ranks.get(skill, 0) + points
            ranks[skill] += points

    side = tuning().side_rank
    for skill in (skill for skill, level in want.items() if level >= CORE):
        for pool in pools:
            pour(pool, skill, advised)
    for pool in pools:
        for skill in (skill for skill in want if want[skill] >= 0):
            pour(pool, skill, side, least=side - 1)
        for skill in [skill for skill in want if ranks[skill]]:
            pour(pool, skill, advised)
        for goal in (advised, draft.rules.limits.rank):
            for skill in want:
                pour(pool, skill, goal)
    edits: list[Edit] = [
        combine(
            *(put(("skills", pool.kind, skill), points) for skill, points in pool.ranks.items() if points > 0)
        )
        for pool in pools
    ]
    draft.attempt_each(edits)


def buy_ranks(draft: Draft, skills: Iterable[str], rank: int, most: int | None = None) -> None:
    ranks, bought = draft.now.build.ranks, draft.character.skills.bp
    goals = []
    for skill in skills:
        goal = min(rank, rank_cap(draft.now.profile, draft.book.skills[skill])[0])
        goals.append((("skills", "bp", skill), bought.get(skill, 0) + goal - ranks[skill]))
    draft.raise_to(goals, draft.rules.prices.rank, most)


def _difficulty(invocation: Invocation) -> int:
    """The first CR that is printed for it."""
    found = re.search(r"\d+", invocation.cr)
    return int(found[0]) if found else tuning().usual_cr


def buy_powers(draft: Draft, archetype: Archetype) -> None:
    """Invocations of the trained disciplines, an attack first, and ranks in what features have opened."""
    book, ranks, taste, known = draft.book, draft.now.build.ranks, tuning(), draft.character.invocations
    castable = [
        entry
        for entry in book.invocations.values()
        if ranks[entry.skill or ""] > 0
        and entry.id not in known
        and draft.allows("invocation", entry.id)
        and all_met(draft.now.profile, invocation_needs(book, entry))
    ]
    own = (*archetype.skills, *archetype.priorities.skills)
    count = taste.caster_invocations if archetype.requires else taste.invocations
    best = draft.ranked(
        castable,
        lambda entry: (
            ranks[entry.skill or ""] / 3
            + (entry.skill in own)
            + bool(entry.healing)
            - entry.minor
            - _difficulty(entry) / 4
        ),
        2,
    )
    attack = [entry for entry in best if entry.damage][:1]
    chosen = list(dict.fromkeys(entry.id for entry in (*attack, *best)))[: max(count - len(known), 0)]
    places: list[Place] = [power.place for power in draft.now.powers if power.place[0] == "special_abilities"]
    places += [("invocations", key) for key in chosen]
    places += [found.place for found in draft.now.specializations]
    goals = [(place, rank) for rank in (taste.power_rank // 2, taste.power_rank) for place in places]
    draft.raise_to(goals, draft.rules.prices.rank, draft.left // 2)
