"""Paying as many claims as possible from a few purses: a maximum flow, and the picks that widen it most."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

# The bound is nearly always exact, so only homebrew with very many picks could come near this.
_MOST_TRIALS = 300


class Claim(NamedTuple):
    skill: str
    pool: str = ""
    """The only pool that may pay it. Empty where any that lists the skill may."""


class Purse(NamedTuple):
    pool: str
    points: int
    claims: frozenset[Claim]
    takes_picks: bool


class OpenPicks(NamedTuple):
    left: int
    among: frozenset[Claim]


class _Cut(NamedTuple):
    """Some purses are emptied, and the others pay in full for all that they list. No flow is larger."""

    paid: int
    covered: frozenset[Claim]
    widened: frozenset[str]
    """The pools whose picks would raise it."""


Picked = tuple[tuple[str, Claim], ...]


def best_picks(
    purses: Sequence[Purse], owed: Mapping[Claim, int], picks: Mapping[str, OpenPicks]
) -> tuple[int, Picked]:
    """The most that can be paid, and the pools and claims to pick for it. A branch and bound on the cuts."""
    dearest = sorted(owed, key=lambda claim: (-owed[claim], claim))
    trials, best = count(), (-1, Picked())

    def search(cuts: list[_Cut], made: Picked, options: list[tuple[str, Claim]]) -> None:
        nonlocal best
        least = min(cuts, key=lambda cut: cut.paid)
        if least.paid > best[0]:
            best = least.paid, made
        left = {pool: each.left - sum(pool == by for by, _ in made) for pool, each in picks.items()}
        options = [option for option in options if left[option[0]]]
        # Nothing is gained unless the least cut is raised.
        for pool, claim in [each for each in options if _raises(least, *each)]:
            if next(trials) > _MOST_TRIALS or any(
                cut.paid + _most_gained(cut, options, left, owed) <= best[0]
                for cut in cuts
                if cut.paid <= best[0]
            ):
                return
            options = [option for option in options if option != (pool, claim)]
            raised = [
                _Cut(cut.paid + owed[claim], cut.covered | {claim}, cut.widened)
                if _raises(cut, pool, claim)
                else cut
                for cut in cuts
            ]
            search(raised, (*made, (pool, claim)), options)

    narrowest = sorted(picks, key=lambda pool: len(picks[pool].among))
    search(_cuts(purses, owed), (), [(p, c) for c in dearest for p in narrowest if c in picks[p].among])
    return best


def _cuts(purses: Sequence[Purse], owed: Mapping[Claim, int]) -> list[_Cut]:
    cuts = [_Cut(0, frozenset(), frozenset())]
    for purse in purses:
        pools = {purse.pool} if purse.takes_picks else set()
        cuts = [
            each
            for paid, covered, widened in cuts
            for each in (
                _Cut(paid + purse.points, covered, widened),
                _Cut(
                    paid + sum(owed[c] for c in purse.claims - covered),
                    covered | purse.claims,
                    widened | pools,
                ),
            )
        ]
    return cuts


def _raises(cut: _Cut, pool: str, claim: Claim) -> bool:
    return pool in cut.widened and claim not in cut.covered


def _most_gained(
    cut: _Cut, options: list[tuple[str, Claim]], left: Mapping[str, int], owed: Mapping[Claim, int]
) -> int:
    """No more than each pool's dearest picks, nor than as many of the dearest of them all."""
    useful = [option for option in options if _raises(cut, *option)]
    pools = cut.widened & left.keys()
    apart = sum(sum([owed[claim] for by, claim in useful if by == pool][: left[pool]]) for pool in pools)
    together = [owed[claim] for claim in dict.fromkeys(claim for _, claim in useful)]
    return min(apart, sum(together[: sum(left[pool] for pool in pools)]))


def pay(purses: Sequence[Purse], spent: Sequence[Counter[Claim]], claim: Claim, ranks: int) -> int:
    """Adds up to so many ranks to `spent`, moving as few others as it must. Gives how many it paid.

    Earlier purses are tried first. What is paid already stays paid.
    """
    paid = 0
    while paid < ranks and (path := _path(purses, spent, claim)):
        last = path[-1][0]
        moves = [(giver, taker, moved) for (giver, _), (taker, moved) in pairwise(path)]
        amount = min(
            ranks - paid, purses[last].points - spent[last].total(), *(spent[g][c] for g, _, c in moves)
        )
        spent[path[0][0]][claim] += amount
        for giver, taker, moved in moves:
            spent[giver][moved] -= amount
            spent[taker][moved] += amount
        paid += amount
    return paid


def _path(purses: Sequence[Purse], spent: Sequence[Counter[Claim]], claim: Claim) -> list[tuple[int, Claim]]:
    """The shortest chain of purses that ends in one with points, each with the claim that it takes on."""
    paths = [[(at, claim)] for at, purse in enumerate(purses) if claim in purse.claims]
    seen = {path[0][0] for path in paths}
    for path in paths:  # Grows as it goes.
        full = path[-1][0]
        if spent[full].total() < purses[full].points:
            return path
        for at, purse in enumerate(purses):
            if at not in seen and (moved := next((c for c in +spent[full] if c in purse.claims), None)):
                seen.add(at)
                paths.append([*path, (at, moved)])
    return []
