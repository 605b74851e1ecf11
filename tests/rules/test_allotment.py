from itertools import product
from random import Random
from typing import NamedTuple

from tangent_builder.rules.allotment import cheapest


class Way(NamedTuple):
    uses: tuple[int, ...]
    cost: int


def test_it_agrees_with_trying_everything():
    uses = list(product(range(3), repeat=3))
    for seed in range(300):
        dice = Random(seed)
        full = tuple(dice.randint(0, 2) for _ in range(3))
        ways = [
            [Way(each, dice.randint(0, 6)) for each in (uses[0], *dice.sample(uses[1:], dice.randint(0, 3)))]
            for _ in range(dice.randint(0, 6))
        ]

        def outcome(taken, full=full):
            left = tuple(count - sum(way.uses[at] for way in taken) for at, count in enumerate(full))
            return min(left) < 0, sum(way.cost for way in taken), -sum(left), left

        left, taken = cheapest(full, ways)
        assert outcome(taken) == (*min(map(outcome, product(*ways)))[:3], left)
