from fractions import Fraction

import pytest

from tangent_builder.combat.odds.hit_chance import hit_chance
from tangent_builder.dice.dice import Dice
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rules.stats.attacks.size import size_modifier, sized_dice

BOOK = core_rulebook()
RULES = BOOK.combat

# Worked out apart from this code: strike, action, range, attacker's size, target's size, defense, chance.
KNOWN = [
    (8, 1, "short", "medium", "medium", 5, "0.6075"),
    (8, 1, "short", "large", "small", 5, "0.4325"),
    (8, 1, "short", "huge", "large", 5, "0.525"),
    (8, 1, "short", "small", "large", 5, "0.7425"),
    (8, 1, "short", "tiny", "small", 5, "0.68"),
    (8, 1, "short", "large", "huge", 5, "0.68"),
    (8, 1, "short", "small", "tiny", 5, "0.525"),
    (8, 1, "short", "large", "large", 5, "0.6075"),
    (8, 1, "extreme", "medium", "medium", 5, "0.1225"),
    (14, 2, "short", "medium", "medium", None, "0.75"),
    (16, 2, "short", "medium", "medium", 1, "0.8175"),
    (2, 1, "short", "medium", "medium", 6, "0.32"),
    (2, 1, "medium", "small", "medium", 5, "0.2575"),
    (9, 1, "short", "medium", "medium", 2, "0.7425"),
    (8, 1, "short", "medium", "medium", 11, "0.355"),
    (1, 1, "medium", "medium", "medium", 0, "0.32"),
    (14, 1, "medium", "tiny", "medium", 10, "0.6075"),
    (10, 3, "short", "medium", "medium", 11, "0.1425"),
    (20, 2, "short", "medium", "medium", -1, "0.9225"),
    (8, 1, "short", "small", "medium", 11, "0.4325"),
    (4, 1, "short", "small", "small", 7, "0.355"),
    (14, 1, "short", "medium", "medium", 3, "0.8375"),
    (14, 1, "point-blank", "medium", "large", 1, "0.95"),
]


@pytest.mark.parametrize(("strike", "action", "reach", "mine", "theirs", "defense", "chance"), KNOWN)
def test_known_chances(strike, action, reach, mine, theirs, defense, chance):
    band = next(band for band in RULES.ranges if band.id == reach)
    strike += band.strike - (action - 1) * RULES.action_penalty
    strike += size_modifier(BOOK.sizes[mine], BOOK.sizes[theirs])
    assert hit_chance(RULES, strike, defense) == Fraction(chance)


def test_defender_wins_ties():
    assert hit_chance(RULES, 4, 4) == Fraction(190, 400)


def test_unopposed_attack_need_only_reach_the_cr():
    assert hit_chance(RULES, 0, None) == Fraction(6, 20)


@pytest.mark.parametrize(("strike", "chance"), [(-16, 0), (-15, "1/20"), (24, "19/20"), (25, 1)])
def test_naturals_count_30_and_minus_10_and_decide_nothing_alone(strike, chance):
    assert hit_chance(RULES, strike, None) == Fraction(chance)


def test_the_numbers_come_from_the_pack():
    house = RULES.model_copy(update={"naturals": {}, "unopposed_cr": 25})
    assert hit_chance(house, 0, None) == 0
    assert hit_chance(house, 6, None) == Fraction(2, 20)


@pytest.mark.parametrize(
    ("size", "dice"),
    [("medium", "2d6"), ("large", "4d6"), ("huge", "10d6"), ("small", "2d4"), ("miniscule", "2d1")],
)
def test_size_multiplies_dice_or_steps_them_down(size, dice):
    assert str(sized_dice(RULES, Dice.parse("2d6"), BOOK.sizes[size])) == dice
