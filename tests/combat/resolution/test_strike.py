"""To hit. The plain strike is +8."""

import pytest

from tangent_builder.combat.resolution.initiative import turn_order
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.dice.rolls import RollError, Rolls
from tests.combat.scenes import BOOK, SWORD, said, strike, told


@pytest.mark.parametrize(
    ("attack", "bonus"),
    [
        ({}, 8),
        ({"action": 3}, -2),
        ({"range": "point-blank"}, 13),
        ({"range": "medium"}, 3),
        ({"range": "long"}, -2),
        ({"range": "extreme"}, -7),
        ({"aim": 1}, 10),
        ({"aim": 5}, 11),
        ({"flanking": True}, 10),
        ({"high_ground": True}, 10),
        ({"surprise": True}, 3),
        ({"feint": True}, 3),
        ({"feint": True, "surprise": True}, 3),
        ({"opening": "advancing"}, 3),
        ({"opening": "retreating"}, 3),
        ({"opening": "braced"}, 3),
        ({"charge": {"stage": 3}}, 5),
        ({"ram": {"stage": 3}}, 8),
        ({"called": "torso"}, 6),
        ({"called": "left-leg"}, 6),
        ({"called": "head"}, 4),
        ({"called": "Right arm"}, 4),
        ({"burst": 3}, 9),
        ({"burst": 4}, 8),
        ({"burst": 29}, 6),
        ({"burst": 3, "range": "medium"}, -1),
        ({"burst": 3, "range": "point-blank"}, 14),
        ({"burst": 20, "spray": 4}, 10),
        ({"blast": "area", "range": "medium"}, -2),
    ],
)
def test_each_edge_and_range(attack, bonus):
    assert strike(attack=attack).bonus.number == bonus


def test_an_energy_pulse_has_no_recoil():
    assert strike(weapon={"kind": "energy"}, attack={"burst": 30}).bonus.number == 8


@pytest.mark.parametrize(
    ("attacker", "target", "modifier"),
    [
        ("large", "small", -4),
        ("huge", "large", -2),
        ("small", "large", 4),
        ("tiny", "small", 2),
        ("huge", "huge", 0),
        ("large", "huge", 2),
        ("medium", "tiny", -4),
    ],
)
def test_the_books_size_examples(attacker, target, modifier):
    assert strike(attacker={"size": attacker}, target={"size": target}).bonus.number == 8 + modifier


@pytest.mark.parametrize(
    ("size", "dice"),
    [("huge", "10d8+1"), ("gargantuan", "20d8+1"), ("small", "2d6+1"), ("miniscule", "2d1+1")],
)
def test_size_scales_the_dice_and_not_the_flat_bonus(size, dice):
    assert str(strike(attacker={"size": size}, weapon={"dice": "2d8+1"}).dice) == dice


@pytest.mark.parametrize(
    ("parts", "defense"),
    [
        ({"target": {"defended": 2}}, -5),
        ({"target": {"parry": 9}}, 5),
        ({"target": {"parry": 9}, "weapon": SWORD}, 9),
        ({"target": {"parry": 3}, "weapon": SWORD}, 5),
        ({"target": {"evasive": 35}}, 9),
        ({"target": {"prone": True}}, 7),
        ({"target": {"prone": True}, "attack": {"range": "long"}}, 11),
        ({"target": {"prone": True}, "attack": {"high_ground": True}}, 5),
    ],
)
def test_the_defense_score(parts, defense):
    assert strike(**parts | {"target": {"defense": 5, **parts["target"]}}).defense.number == defense


def test_a_prone_target_gives_high_ground_up_close():
    close = strike(weapon=SWORD, target={"prone": True})
    assert (close.bonus.number, close.critical_from) == (10, 18)


def test_defender_wins_ties_and_a_cr_only_has_to_be_reached():
    assert [told({"strike": face, "defense": 10}, target={"defense": 5}).hit for face in (7, 8)] == [
        False,
        True,
    ]
    assert [told({"strike": face}).hit for face in (6, 7)] == [False, True]


def test_naturals_count_30_and_minus_10_and_decide_nothing_alone():
    lost = told({"strike": 20, "defense": 20}, target={"defense": 8})
    assert (said(lost)["Strike"].value, said(lost)["Defense"].value, lost.hit) == (38, 38, False)
    won = told({"strike": 1, "defense": 1}, target={"defense": 5})
    assert (said(won)["Strike"].value, said(won)["Defense"].value, won.hit) == (-2, -5, True)


def test_advantage_keeps_the_better_die():
    rolls = {"strike": 3, "second strike": 11}
    assert said(told(rolls, attack={"roll": "advantage"}))["Strike"].value == 19
    assert said(told(rolls, attack={"roll": "disadvantage"}))["Strike"].value == 11


def test_the_account_says_when_the_round_has_no_room():
    assert "Untrained" in said(told(attacker={"rank": 0}))
    assert not {"Untrained", "Too many actions"} & set(said(told(attack={"action": 2})))
    assert "rank 6 gives 2 actions" in said(told(attack={"action": 3}))["Too many actions"].text
    spent = said(told(target={"defense": 5, "defenses": 2, "defended": 2}))
    assert ("No defense left" in spent, spent["Unopposed"].value, spent["Damage"].value) == (True, 15, 20)


def test_initiative_goes_highest_first_and_only_ties_roll_again():
    typed = {"initiative 1": 10, "initiative 2": 20, "initiative 3": 8, "initiative 4": 1}
    rolls = Rolls(typed | {"initiative 1 tie 1": 2, "initiative 3 tie 1": 19})
    assert turn_order(BOOK, [4, -6, 6, 20], rolls) == [(1, (24,)), (2, (14, 25)), (0, (14, 6)), (3, (10,))]


@pytest.mark.parametrize(
    ("attack", "words"),
    [
        ({"range": "far"}, "attack.range"),
        ({"called": "tail"}, "attack.called"),
        ({"spray": 4, "burst": 3}, "attack.spray"),
        ({"charge": {"stage": 1}, "ram": {"stage": 1}}, "only one"),
    ],
)
def test_an_impossible_attack_is_refused(attack, words):
    with pytest.raises(ScenarioError, match=words):
        strike(attack=attack)


def test_a_roll_that_the_dice_cannot_show_is_refused():
    with pytest.raises(RollError, match="2d8 shows 2 to 16"):
        told({"weapon": 17})
