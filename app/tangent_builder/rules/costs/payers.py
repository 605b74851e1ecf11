"""Which pools pay for which ranks, so that the fewest are bought with BP: ruling C7."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from tangent_builder.character.edits import Edit, combine, put, set_ranks
from tangent_builder.character.model import BACKGROUNDS, POOLS, BackgroundKind, Picks, PoolName, SkillRanks

from .flow import Claim, OpenPicks, Purse, best_picks, pay

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation

Ranks = dict[PoolName, Counter[str]]
_Picked = dict[BackgroundKind, tuple[str, ...]]


class Split(NamedTuple):
    ranks: Ranks
    """Of every skill, by who pays."""
    picks: _Picked

    def edit(self, evaluation: Evaluation) -> Edit:
        """Touches only what differs."""
        character, edits = evaluation.character, []
        for pool, new in self.ranks.items():
            old = character.skills.of(pool)
            edits += [set_ranks(pool, s, new[s]) for s in {**old, **new} if new[s] != old.get(s, 0)]
        for kind, picked in self.picks.items():
            had = evaluation.pools[kind].picked
            if picked != had:
                kept = [
                    skill for skill in character.picked_skills(kind) if skill in picked or skill not in had
                ]
                edits.append(put(("picks", kind, "skills"), (*kept, *(s for s in picked if s not in had))))
        return combine(*edits)


def settled_ranks(evaluation: Evaluation) -> Ranks:
    """Those of earlier stages, which nothing moves (P1)."""
    earlier = evaluation.previous.character.skills if evaluation.previous else SkillRanks()
    now = evaluation.character.skills
    return {pool: Counter(earlier.of(pool)) & Counter(now.of(pool)) for pool in POOLS}


def held_ranks(evaluation: Evaluation) -> Ranks:
    """Those, and the ranks that a finding is about, which wait for the player to mend them."""
    held, known = settled_ranks(evaluation), evaluation.book.skills
    for name in POOLS:
        pool = None if name == "bp" else evaluation.pools[name]
        overspent = pool and pool.is_overspent
        for skill, ranks in evaluation.character.skills.of(name).items():
            if ranks < 0 or skill not in known or overspent or (pool and not pool.lists(skill)):
                held[name][skill] = ranks
    return held


def cheapest_split(
    evaluation: Evaluation, held: Ranks | None = None, totals: Mapping[str, int] | None = None
) -> Split:
    """The build's ranks, or the `totals` where given. Any but the `held` may move, and only to save BP."""
    held = held or {pool: Counter() for pool in POOLS}
    owed: Counter[Claim] = Counter()
    for pool in POOLS:
        owed.update({Claim(skill): ranks for skill, ranks in evaluation.character.skills.of(pool).items()})
    for skill, total in (totals or {}).items():
        owed[Claim(skill)] = total
    for pool, ranks in held.items():
        for skill, rank in ranks.items():
            owed[Claim(skill)] -= rank
            owed[Claim(skill, pool)] = rank * (pool != "bp")
    owed = +owed
    made = {
        kind: pool.picked
        for kind, pool in evaluation.pools.items()
        if pool.pick and kind in Picks.model_fields
    }
    if not made:
        return _split(evaluation, held, owed, made)
    movable = {kind: _movable_picks(evaluation, kind, held) for kind in made}
    # A pick goes back with the last rank that it paid for.
    made = {k: tuple(s for s in made[k] if owed[Claim(s)] or s not in movable[k]) for k in made}
    most, picks = _picks(evaluation, owed, made)
    if any(movable.values()):
        more, others = _picks(
            evaluation, owed, {k: tuple(s for s in made[k] if s not in movable[k]) for k in made}
        )
        if more > most:
            first, second = (_split(evaluation, held, owed, each) for each in (picks, others))
            # The occupation's list counts toward Wealth (C18).
            kept, moved = (
                evaluation.of(each.edit(evaluation)(evaluation.character)) for each in (first, second)
            )
            return second if moved.stat("wealth").number >= kept.stat("wealth").number else first
    return _split(evaluation, held, owed, picks)


def cheaper_split(evaluation: Evaluation, held: Ranks) -> Split | None:
    """None if the same ranks cannot cost less."""
    bought = Counter(evaluation.character.skills.bp)
    # Nearly every finished character stops here.
    if bought <= held["bp"] or all(pool.left <= 0 for pool in evaluation.pools.values()):
        return None
    split = cheapest_split(evaluation, held)
    return split if split.ranks["bp"].total() < bought.total() else None


def _movable_picks(evaluation: Evaluation, kind: BackgroundKind, held: Ranks) -> set[str]:
    """One that pays for nothing yet was made by the player, and stays."""
    pool, before = evaluation.pools[kind], evaluation.previous
    if evaluation.character.picked_skills(kind) != pool.picked:
        return set()
    earlier = before.character.picked_skills(kind) if before else ()
    return {s for s in pool.picked if pool.ranks.get(s) and not held[kind][s] and s not in earlier}


def _purses(evaluation: Evaluation, owed: Counter[Claim], picks: _Picked) -> list[Purse]:
    """The shortest list first: a long one can still pay for something else."""
    shares = [(kind, share) for kind, pool in evaluation.pools.items() for share in pool.shares]
    purses = []
    for kind, share in sorted(shares, key=lambda each: len(each[1].skills)):
        pool = evaluation.pools[kind]
        listed = share.skills if share.unpicked is None else share.unpicked.union(picks.get(kind, ()))
        claims = (
            claim
            for claim in owed
            if claim.pool in ("", kind)
            and (claim.skill in listed or (claim.pool and not pool.lists(claim.skill)))
        )
        purses.append(Purse(kind, share.points, frozenset(claims), share.unpicked is not None))
    return purses


def _picks(evaluation: Evaluation, owed: Counter[Claim], made: _Picked) -> tuple[int, _Picked]:
    """The most ranks that the pools can pay for, and the picks made with those that this takes."""
    open_picks: dict[str, OpenPicks] = {
        kind: OpenPicks(pool.pick.count - len(made[kind]), frozenset(map(Claim, pool.pickable)))
        for kind, pool in evaluation.pools.items()
        if pool.pick and kind in made
    }
    most, added = best_picks(_purses(evaluation, owed, made), owed, open_picks)
    return most, {k: (*made[k], *(claim.skill for pool, claim in added if pool == k)) for k in made}


def _split(evaluation: Evaluation, held: Ranks, owed: Counter[Claim], picks: _Picked) -> Split:
    purses, unpaid = _purses(evaluation, owed, picks), owed.copy()
    spent: list[Counter[Claim]] = [Counter() for _ in purses]
    for claim in owed:
        if claim.pool:
            pay(purses, spent, claim, unpaid.pop(claim))
    # Each pool first keeps what it pays for now.
    for name in dict.fromkeys(purse.pool for purse in purses):
        kind = next(kind for kind in BACKGROUNDS if kind == name)
        own = [at for at, purse in enumerate(purses) if purse.pool == kind]
        for skill, ranks in evaluation.pools[kind].ranks.items():
            claim = Claim(skill)
            wanted = min(ranks - held[kind][skill], unpaid[claim])
            unpaid[claim] -= pay([purses[at] for at in own], [spent[at] for at in own], claim, wanted)
    # What was bought with BP comes last, so that a full pool does not swap one skill for another.
    bought = evaluation.character.skills.bp
    for claim in sorted(+unpaid, key=lambda claim: (claim.skill in bought, -owed[claim], claim)):
        unpaid[claim] -= pay(purses, spent, claim, unpaid[claim])
    split = {pool: held[pool].copy() for pool in POOLS}
    split["bp"].update({claim.skill: ranks for claim, ranks in (+unpaid).items()})
    for kind in BACKGROUNDS:
        for purse, paid in zip(purses, spent, strict=True):
            if purse.pool == kind:
                split[kind].update({claim.skill: ranks for claim, ranks in (+paid).items() if not claim.pool})
    had = {kind: evaluation.pools[kind].picked for kind in picks}
    return Split(split, {k: tuple(s for s in picks[k] if s in had[k] or split[k][s]) for k in picks})
