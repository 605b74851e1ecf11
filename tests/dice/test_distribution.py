from collections import Counter
from itertools import product

import pytest

from tangent_builder.combat.odds.tally import Tally, chance_of
from tangent_builder.dice.dice import Dice
from tangent_builder.dice.distribution import NEGLIGIBLE, Distribution


def roll(text):
    return Distribution.of(Dice.parse(text))


def counted(sides, result=sum):
    rolls = list(product(*(range(1, each + 1) for each in sides)))
    return pytest.approx({value: ways / len(rolls) for value, ways in Counter(map(result, rolls)).items()})


@pytest.mark.parametrize(
    ("text", "sides"),
    [("3", [1] * 3), ("4d1", [1] * 4), ("5d2", [2] * 5), ("4d6", [6] * 4), ("2d3+d20+2", [3, 3, 20, 1, 1])],
)
def test_dice_agree_with_counting_every_roll(text, sides):
    assert dict(roll(text).items()) == counted(sides)


@pytest.mark.parametrize(("advantage", "keep"), [(1, max), (-1, min)])
def test_the_better_or_worse_of_two(advantage, keep):
    assert dict(roll("2d4").of_two(advantage).items()) == counted(
        [4] * 4, lambda d: keep(sum(d[:2]), sum(d[2:]))
    )


def test_many_dice_lose_only_what_is_negligible():
    many = roll("1000d6")
    assert sum(many.chances) == pytest.approx(1, abs=1e-13)
    assert many.mean == pytest.approx(3500, abs=1e-9)
    assert NEGLIGIBLE <= many.chances[0] < 2 * NEGLIGIBLE


def test_taking_off_keeps_what_is_left_above_zero():
    assert dict(roll("d4").less(2).items()) == {1: 0.25, 2: 0.25}
    assert dict(roll("d2").less(-1).items()) == {2: 0.5, 3: 0.5}
    assert not roll("d4").less(9).chances


@pytest.mark.parametrize(("limit", "ways"), [(2, 0), (3, 1), (8, 21), (13, 36), (10**9, 36)])
def test_a_tally_keeps_the_totals_below_its_limit(limit, ways):
    tally = Tally(limit)
    die = tally.packed(roll("d6"))
    assert chance_of(tally.settled(die * die)) == pytest.approx(ways / 36, abs=1e-15)


def test_the_sum_of_long_rolls_keeps_even_its_far_ends():
    whole = dict(Distribution.of(Dice.parse("300d20")).items())
    summed = dict(Distribution.of(Dice.parse("100d20")).plus(Distribution.of(Dice.parse("200d20"))).items())
    likely = [total for total, chance in whole.items() if chance > 1e-20]
    assert [summed[total] for total in likely] == pytest.approx([whole[t] for t in likely], rel=1e-9, abs=0)
