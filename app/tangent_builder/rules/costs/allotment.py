"""Sharing out a few picks, and a few features to name, among many purchases for the lowest total."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple


class PricedPurchase(NamedTuple):
    """All the ranks of one entry. Each cost is that of one rank."""

    ranks: int
    cost: int
    named_cost: int
    pick_costs: dict[int, int]
    """By the place of each allowance that can pay for it."""


# What is left of every allowance is one number, with a digit for each. It leads to the least that the total
# can change by, and to the uses that bring this about, as pairs of purchase and place.
_States = dict[int, tuple[int, tuple[tuple[int, int], ...]]]


def cheapest(counts: Sequence[int], names: int, purchases: Sequence[PricedPurchase]) -> list[list[int]]:
    """For each purchase, the places of the picks that pay for it, then `len(counts)` if it is named.

    Of equal totals, it takes the one that leaves the most.
    """
    full, naming = (*counts, names), len(counts)
    units = [1, *accumulate((count + 1 for count in full), mul)]
    choices = _worth_trying(counts, names, purchases)
    last_use = {place: at for at, places in choices.items() for place in places}
    best: _States = {units[-1] - 1: (0, ())}
    for at, places in choices.items():
        purchase, named = purchases[at], {}
        if naming in places:
            change = purchase.ranks * (purchase.named_cost - purchase.cost)
            named = {
                state - units[naming]: (total + change, (*uses, (at, naming)))
                for state, (total, uses) in best.items()
                if state >= units[naming]
            }
        for states, cost in ((best, purchase.cost), (named, purchase.named_cost)):
            changes = {place: purchase.pick_costs[place] - cost for place in places if place != naming}
            _use_picks(states, at, purchase.ranks, changes, units)
        best |= {state: way for state, way in named.items() if state not in best or way[0] < best[state][0]}
        if done := [place for place in places if last_use[place] == at]:
            best = _forgetting(best, done, units)
    ((_, uses),) = best.values()
    shares: list[list[int]] = [[] for _ in purchases]
    for at, place in sorted(uses):
        shares[at].append(place)
    return shares


def _use_picks(states: _States, at: int, ranks: int, changes: dict[int, int], units: list[int]) -> None:
    """One rank at a time, going on only from the states that the rank before made cheaper."""
    fresh = states
    for _ in range(ranks):
        reached: _States = {}
        for place, change in changes.items():
            if change >= 0:
                continue
            unit, above = units[place], units[place + 1]
            for state, (total, uses) in fresh.items():
                if state % above >= unit:
                    known = reached.get(state - unit) or states.get(state - unit)
                    if not known or total + change < known[0]:
                        reached[state - unit] = (total + change, (*uses, (at, place)))
        if not (fresh := reached):
            return
        states |= reached


def _forgetting(states: _States, places: list[int], units: list[int]) -> _States:
    """Of states that differ only in what nothing further can use, the best is enough."""
    kept: _States = {}
    for state, way in sorted(states.items(), key=lambda item: (item[1][0], len(item[1][1]))):
        unused = sum(state % units[place + 1] - state % units[place] for place in places)
        kept.setdefault(state - unused, way)
    return kept


def _worth_trying(
    counts: Sequence[int], names: int, purchases: Sequence[PricedPurchase]
) -> dict[int, list[int]]:
    """Places, by purchase. Each is kept for those that it saves the most, until one is sure to be free."""
    picks, tried = sum(counts), []
    for place in range(len(counts)):
        changes = [
            (each.pick_costs.get(place, each.cost) - each.cost, at) for at, each in enumerate(purchases)
        ]
        ranks: list[int] = []
        for change, at in sorted(changes):
            # A pick saves less on a named purchase, and the longest may be the named ones.
            if change >= 0 or sum(sorted(ranks, reverse=True)[names:]) >= picks:
                break
            ranks.append(purchases[at].ranks)
            tried.append((at, place))
    if names:
        changes = [(each.ranks * (each.named_cost - each.cost), at) for at, each in enumerate(purchases)]
        tried += [(at, len(counts)) for change, at in sorted(changes)[: picks + names] if change < 0]
    choices: dict[int, list[int]] = {}
    for at, place in sorted(tried):
        choices.setdefault(at, []).append(place)
    return choices
