import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.damage_systems.force_blocked import SYSTEM
from tangent_builder.damage_systems.interface import Blow
from tests.damage_systems.every_roll import assert_odds_match_the_account, run, said

SWORD = {"pfb": 8, "soak": 3, "penetration": 3}


def scene(attack=None, **target):
    return SYSTEM.scenario.model_validate({"attack": attack or {}, "target": target})


def hit(attack, **target):
    return run(SYSTEM, "Hit", scene(attack, **target))


def test_printed_armor_stops_the_blow_and_loses_three():
    result = hit({"damage": 5, "penetration": 7}, armor={"pfb": 12, "soak": 3})
    assert (result.damage, result.after.target.armor.left) == (0, 9)


def test_printed_knife_does_three():
    attack = {"damage": 5, "penetration": 4, "weak_point": False}
    assert SYSTEM.odds(scene(attack, natural_pfb=0, armor={"pfb": 6, "soak": 3})).damage.mean == 3


def test_printed_punch_does_two():
    assert hit({"damage": 5}, natural_pfb=3).damage == 2


@pytest.mark.parametrize(
    ("attack", "target", "taken"),
    [
        ({}, {"natural_pfb": 3, "armor": {"pfb": 4}, "magic": {"pfb": 2}}, 1),
        ({"penetration": 6}, {"natural_pfb": 3, "armor": {"pfb": 4}}, 9),
        ({"penetration": 50}, {"armor": {"pfb": 4}}, 10),
        ({"natural_penetration": 2}, {"armor": {"pfb": 4}}, 8),
        ({"natural_penetration": 2, "melee": False}, {"armor": {"pfb": 4}}, 6),
        ({"weak_point": True}, {"natural_pfb": 5, "armor": {"pfb": 4}}, 4),
        ({"injury_red": 1}, {"natural_pfb": 6}, 4),
        ({"injury_red": 2}, {"natural_pfb": 6}, 7),
        ({"injury_red": 2, "weak_point": True}, {"natural_pfb": 6}, 7),
        ({}, {"natural_pfb": 6, "active": False}, 10),
        ({}, {"armor": {"pfb": 8, "less_in_melee": 5}}, 7),
        ({"melee": False}, {"armor": {"pfb": 8, "less_in_melee": 5, "less_here": 1}}, 3),
        ({"penetration": 3, "weapon": {"pfb": 9, "lost": 5}}, {"armor": {"pfb": 4}}, 7),
        ({"parried": True}, {"weapon": {"pfb": 4, "lost": 4}}, 10),
    ],
)
def test_what_gets_through_of_ten_damage(attack, target, taken):
    assert hit({"damage": 10, **attack}, **target).damage == taken


@pytest.mark.parametrize(
    ("damage", "penetration", "armor", "left"),
    [
        (2, 2, {"pfb": 12, "soak": 3}, 12),
        (6, 6, {"pfb": 12, "soak": 6, "soak_penetration": 2}, 8),
        (30, 0, {"pfb": 6, "soak": 3}, 4),
        (5, 4, {"pfb": 6, "soak": 3}, 5),
        (9, 9, {"pfb": 6}, 6),
    ],
)
def test_armor_wears_by_what_it_held_of_damage_and_penetration_apart(damage, penetration, armor, left):
    assert hit({"damage": damage, "penetration": penetration}, armor=armor).after.target.armor.left == left


@pytest.mark.parametrize(("damage", "armor", "natural"), [(4, 4, 3), (5, 4, 2), (0, 0, 2)])
def test_natural_pfb_drops_unless_armor_stops_everything(damage, armor, natural):
    assert hit({"damage": damage}, natural_pfb=3, armor={"pfb": armor}).after.target.natural_pfb == natural


def test_wear_carries_over_until_it_is_repaired():
    scenario, taken = scene({"damage": 6}, armor={"pfb": 6, "soak": 3}), []
    for _ in range(3):
        _, damage, scenario = run(SYSTEM, "Hit", scenario)
        taken.append(damage)
    assert taken == [0, 2, 3]
    assert said(SYSTEM.state(scenario))["Armor"] == "PFb 2 of 6"
    assert scenario.target.damage_taken == 5
    assert run(SYSTEM, "Repair armor", scenario).after.target.armor.left == 6


def test_red_damage_deactivates_and_one_ki_reactivates():
    assert hit({"damage": 3, "red": True}, natural_pfb=3).after.target.active
    off = hit({"damage": 5, "red": True}, natural_pfb=3, ki=2).after
    assert not off.target.active
    on = run(SYSTEM, "Reactivate with Ki", off).after
    assert (on.target.active, on.target.ki, on.target.natural_pfb) == (True, 1, 2)
    assert run(SYSTEM, "Reactivate with Ki", on).after == on


def test_a_whole_block_wears_both_weapons():
    result = run(SYSTEM, "Parry", scene({"damage": 7, "weapon": {"pfb": 5}}, weapon=SWORD, natural_pfb=2))
    after = result.after
    assert (result.damage, after.target.natural_pfb, after.attack.parried) == (0, 2, False)
    assert after.attack.weapon.left == 4
    assert said(SYSTEM.state(after))["Weapon"] == "PFb 6 of 8, penetration 2"


@pytest.mark.parametrize(("breaks_at", "left"), [(0, 6), (13, 6), (12, 0)])
def test_an_overcome_parry_lets_nothing_through_and_may_break(breaks_at, left):
    result = hit(
        {"damage": 20, "parried": True, "weapon": {"pfb": 5}}, weapon={**SWORD, "breaks_at": breaks_at}
    )
    assert (result.damage, result.after.target.weapon.left, result.after.attack.weapon.left) == (0, left, 5)
    assert ("Weapon breaks" in said(result.lines)) == (left == 0)


@pytest.mark.parametrize(
    ("attack", "left"),
    [({"critical": True}, 4), ({"shatter": True}, 2), ({"shatter": True, "melee": False}, 5), ({}, 5)],
)
def test_backlash_on_the_attackers_melee_weapon(attack, left):
    assert (
        hit({"damage": 1, "weapon": {"pfb": 5}, **attack}, armor={"pfb": 9}).after.attack.weapon.left == left
    )


@pytest.mark.parametrize(
    ("step", "standing"),
    [
        ("Own strike is blocked", "PFb 7 of 8, penetration 3"),
        ("Own critical strike", "PFb 7 of 8, penetration 3"),
        ("Own shatter", "PFb 5 of 8, penetration 2"),
        ("Wear after combat", "PFb 4 of 8, penetration 1"),
    ],
)
def test_backlash_on_ones_own_weapon(step, standing):
    after = run(SYSTEM, step, scene(weapon={**SWORD, "combat_wear": 4})).after
    assert said(SYSTEM.state(after))["Weapon"] == standing


def test_a_weapon_breaks_at_no_pfb_and_can_be_repaired():
    after = run(SYSTEM, "Own shatter", scene(weapon={"pfb": 2})).after
    assert said(SYSTEM.state(after))["Weapon"] == "Broken"
    assert run(SYSTEM, "Repair weapon", after).after.target.weapon.left == 2


@pytest.mark.parametrize(
    ("step", "scenario", "words"),
    [
        ("Reactivate with Ki", scene(active=False), "target.ki"),
        ("Parry", scene(), "target.weapon.*no PFb"),
        ("Own shatter", scene(weapon={"pfb": 1, "lost": 1}), "target.weapon.*broken"),
        ("Hit", scene({"weapon": {"pfb": 1, "lost": 1}}), "attack.weapon.*broken"),
        ("Hit", scene(damage_taken=9_999_999), "target.damage_taken"),
    ],
)
def test_a_step_that_cannot_be_taken_says_why(step, scenario, words):
    with pytest.raises(ScenarioError, match=words):
        run(SYSTEM, step, scenario)


@pytest.mark.parametrize(
    "attack", [{"damage": "999d999"}, {"damage": "d"}, {"penetration": True}, {"red": 7}]
)
def test_bad_input_is_refused(attack):
    with pytest.raises(ValidationError):
        scene(attack)


def test_odds_of_dice_and_a_roll_below_zero():
    odds = SYSTEM.odds(scene({"damage": "1d6-2"}, natural_pfb=1, armor={"pfb": 1}))
    assert dict(odds.damage.items()) == pytest.approx({0: 4 / 6, 1: 1 / 6, 2: 1 / 6})
    assert odds.events == pytest.approx({"Stopped by artificial PFb": 0.5, "Natural PFb drops": 0.5})


def test_a_tangent_blow_is_mapped():
    scenario, _ = SYSTEM.from_blow(Blow("9", "piercing", 2, 5, 1))
    assert SYSTEM.odds(scenario).damage.mean == 5
    with pytest.raises(ScenarioError, match=r"attack\.damage"):
        SYSTEM.from_blow(Blow("900d6", "piercing", 0, 0, 0))


SMALL = st.integers(0, 8)
LAYER = {"pfb": SMALL, "soak": st.integers(0, 3), "soak_penetration": st.integers(0, 3)}
SWITCHES = dict.fromkeys(["melee", "weak_point", "red", "parried", "critical", "shatter"], st.booleans())
WORKINGS = {"Damage", "Penetration", "Parry", "Magic", "Armor", "Natural", "Damage taken"}


@settings(max_examples=60)
@given(
    st.fixed_dictionaries(
        {
            "damage": st.sampled_from(["7", "1d4-2", "3d6", "1d8+2d4+1"]),
            "penetration": SMALL,
            "weapon": st.fixed_dictionaries({"pfb": SMALL}),
            **SWITCHES,
        }
    ),
    st.fixed_dictionaries(
        {
            "natural_pfb": SMALL,
            "armor": st.fixed_dictionaries(LAYER),
            "magic": st.fixed_dictionaries(LAYER),
            "weapon": st.fixed_dictionaries({**LAYER, "breaks_at": SMALL}),
        }
    ),
)
def test_the_odds_are_the_account_over_all_dice(attack, target):
    assert_odds_match_the_account(SYSTEM, scene(attack, **target), WORKINGS)
