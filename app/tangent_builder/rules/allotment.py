"""Sharing out a few allowances among many purchases, for the lowest total."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from operator import sub
from typing import Protocol, TypeVar

Counts = tuple[int, ...]


class Way(Protocol):
    """One way to pay for a purchase."""

    @property
    def uses(self) -> Counts: ...

    @property
    def cost(self) -> int: ...


W = TypeVar("W", bound=Way)


def cheapest(full: Counts, ways: Sequence[Sequence[W]]) -> tuple[Counts, list[W]]:
    """What is left, and the way taken for each purchase. Each one's first way must use nothing up.

    Of equal totals, it takes the one that leaves the most.
    """
    choices = _worth_trying(sum(full), ways)
    last_use = {
        place: at
        for at, options in choices.items()
        for way in options
        for place, used in enumerate(way.uses)
        if used
    }
    best: dict[Counts, tuple[int, tuple[W, ...]]] = {full: (0, ())}
    for at, options in choices.items():
        reached: dict[Counts, tuple[int, tuple[W, ...]]] = {}
        for way in options:
            uses, price = way.uses, way.cost
            for state, (cost, taken) in best.items():
                left = _after(state, uses)
                if left and (left not in reached or cost + price < reached[left][0]):
                    reached[left] = (cost + price, (*taken, way))
        best = reached
        if at in last_use.values():
            # Of states that differ only in what nothing further can use, the best is enough.
            wanted = [last_use.get(place, at) > at for place in range(len(full))]
            kept: dict[Counts, Counts] = {}
            for state in sorted(reached, key=lambda state: (reached[state][0], -sum(state))):
                kept.setdefault(tuple(compress(state, wanted)), state)
            best = {state: reached[state] for state in kept.values()}
    ((remaining, (_, taken)),) = best.items()
    chosen = dict(zip(choices, taken, strict=True))
    return remaining, [chosen.get(at, options[0]) for at, options in enumerate(ways)]


def _worth_trying(total: int, ways: Sequence[Sequence[W]]) -> dict[int, list[W]]:
    """By purchase. Few can use anything up, so each use is kept only for those that it saves the most."""
    savings: dict[Counts, list[tuple[int, int]]] = {}
    for at, options in enumerate(ways):
        for way in options[1:]:
            if way.cost < options[0].cost:
                savings.setdefault(way.uses, []).append((way.cost - options[0].cost, at))
    kept = {(at, uses) for uses, found in savings.items() for _, at in sorted(found)[: total - sum(uses) + 1]}
    return {
        at: [ways[at][0], *(way for way in ways[at] if (at, way.uses) in kept)]
        for at in sorted({at for at, _ in kept})
    }


@lru_cache(maxsize=4096)
def _after(state: Counts, uses: Counts) -> Counts | None:
    """What is left of the allowances, if they suffice."""
    left = tuple(map(sub, state, uses))
    return left if min(left) >= 0 else None
