"""Folio stores a skill's rank and not who paid for it. This finds the split that leaves the least to buy."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, islice, product
from typing import NamedTuple

from tangent_builder.character.model import BackgroundKind
from tangent_builder.rules import Evaluation
from tangent_builder.rules.costs.pools import Pool

Picks = dict[BackgroundKind, tuple[str, ...]]
_MOST_TRIALS = 2_000


class Purse(NamedTuple):
    kind: BackgroundKind
    points: int
    skills: frozenset[str]
    takes_picks: bool


class Split(NamedTuple):
    ranks: dict[BackgroundKind, Counter[str]]
    picks: Picks

    @property
    def paid(self) -> Counter[str]:
        return sum(self.ranks.values(), Counter())


def cheapest_split(evaluation: Evaluation, ranks: Mapping[str, int]) -> Split:
    wanted = {
        skill: ranks[skill] for skill in sorted(ranks, key=lambda s: (-ranks[s], s)) if ranks[skill] > 0
    }
    purses = [
        Purse(kind, share.points, share.skills, bool(given.picks))
        for kind, entry in evaluation.build.backgrounds.items()
        for share, given in zip(evaluation.pools[kind].shares, entry.pools, strict=True)
    ]
    open_picks = {kind: _pickable(pool, wanted) for kind, pool in evaluation.pools.items() if pool.pick}
    most = _most_paid(purses, open_picks, wanted)
    best: Picks = {}
    paid = _most_paid(purses, best, wanted)
    for picks in islice(_ways_to_pick(evaluation, open_picks), _MOST_TRIALS):
        if paid == most:
            break
        if (gain := _most_paid(purses, picks, wanted)) > paid:
            best, paid = picks, gain
    split = _pay(purses, best, wanted)
    return Split(split, {kind: tuple(filter(split[kind].get, picked)) for kind, picked in best.items()})


def _pickable(pool: Pool, wanted: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(skill for skill in wanted if pool.could_list(skill))


def _ways_to_pick(evaluation: Evaluation, open_picks: Picks) -> Iterator[Picks]:
    """Those among the highest ranks come first, each once."""
    counts = {kind: evaluation.pools[kind].picks_left for kind in open_picks}
    seen = set()
    for spare in range(max(map(len, open_picks.values()), default=0) + 1):
        each = (
            combinations(skills[: counts[kind] + spare], min(counts[kind], len(skills)))
            for kind, skills in open_picks.items()
        )
        for picked in product(*each):
            if picked not in seen:
                seen.add(picked)
                yield dict(zip(open_picks, picked, strict=True))


def _lists(purses: list[Purse], picks: Picks, wanted: Mapping[str, int]) -> list[frozenset[str]]:
    return [
        purse.skills.intersection(wanted).union(picks.get(purse.kind, ()) if purse.takes_picks else ())
        for purse in purses
    ]


def _most_paid(purses: list[Purse], picks: Picks, wanted: Mapping[str, int]) -> int:
    """The least cut: some purses are emptied, and the others pay in full for all that they list."""
    cuts: list[tuple[int, frozenset[str]]] = [(0, frozenset())]
    for purse, listed in zip(purses, _lists(purses, picks, wanted), strict=True):
        cuts = [
            cut for points, full in cuts for cut in ((points + purse.points, full), (points, full | listed))
        ]
    return min(points + sum(map(wanted.__getitem__, full)) for points, full in cuts)


def _pay(purses: list[Purse], picks: Picks, wanted: Mapping[str, int]) -> dict[BackgroundKind, Counter[str]]:
    lists = [[skill for skill in wanted if skill in listed] for listed in _lists(purses, picks, wanted)]
    owed = Counter(wanted)
    spent: list[Counter[str]] = [Counter() for _ in purses]

    def spend(payer: int, asked: set[int]) -> bool:
        """One point: on a rank still owed, or in place of another purse that can spend it elsewhere."""
        asked.add(payer)
        if skill := next(filter(owed.get, lists[payer]), None):
            owed[skill] -= 1
            spent[payer][skill] += 1
            return True
        for other, skill in product(range(len(purses)), lists[payer]):
            if other not in asked and spent[other][skill] and spend(other, asked):
                spent[other][skill] -= 1
                spent[payer][skill] += 1
                return True
        return False

    # Narrow lists go first, so that each pool pays for what is most its own.
    for index in sorted(range(len(purses)), key=lambda index: len(lists[index])):
        for _ in range(purses[index].points):
            spend(index, set())
    split: dict[BackgroundKind, Counter[str]] = {purse.kind: Counter() for purse in purses}
    for purse, ranks in zip(purses, spent, strict=True):
        split[purse.kind] += ranks
    return split
