"""Rolls, Karma, limited uses, Essence and ammunition, worked by hand."""

from fractions import Fraction

import pytest

from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.scenario import Situation
from tangent_builder.dice.rolls import RollError
from tangent_builder.play import karma, rest, uses
from tangent_builder.play.checks import Attempt, advantages, chance, reroll, rerolls, roll
from tangent_builder.play.conditions import add_condition
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.strikes import Shot, attack, reload, scenario_of
from tangent_builder.play.switches import set_switch
from tests.play.seats import CASTER, TROOPER, dice, labels, pools, seat, then
from tests.support import features

MIGHT = "check.might"


def way(table, name):
    return next(each for each in table.attacks if each.name.casefold() == name)


@pytest.mark.parametrize(
    ("face", "total", "succeeded"), [(13, 15, True), (12, 14, False), (20, 32, True), (1, -8, False)]
)
def test_a_check_reaches_its_cr_and_naturals_count_30_and_minus_10(face, total, succeeded):
    assert roll(seat(), Attempt(MIGHT, 15), dice(check=face))[3:] == (total, succeeded)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"cr": 15}, Fraction(8, 20)),
        ({"cr": 32}, Fraction(1, 20)),
        ({"cr": 15, "roll": "advantage"}, 1 - Fraction(12, 20) ** 2),
        ({"cr": 15, "roll": "disadvantage"}, Fraction(8, 20) ** 2),
        ({"cr": 15, "roll": "disadvantage", "i_got_this": True}, Fraction(8, 20)),
        ({"opposed": 2}, Fraction(190, 400)),
        # Athletics +0 adds 1 on 15 to 19, and 4 on a natural 20.
        ({"cr": 15, "synergy": "athletics"}, Fraction(14 * 8 + 5 * 9 + 12, 400)),
        ({}, None),
    ],
)
def test_the_chance_is_exact(keys, expected):
    assert chance(seat(), Attempt(MIGHT, **keys)) == expected


def test_an_opposed_tie_is_no_win():
    assert roll(seat(), Attempt(MIGHT, opposed=4), dice(check=12, opponent=10)).succeeded is False


def test_the_books_synergy_example():
    attempt = Attempt("check.reflex", 15, synergy="athletics")
    assert roll(seat(), attempt, dice(synergy=16, check=12))[3:] == (15, True)


def test_advantage_from_a_feature_cancels_disadvantage_from_a_condition():
    table, attempt = seat({"features": features("superb-reflexes")}), Attempt("check.reflex")
    assert roll(table, attempt, dice(check=5, second_check=15)).total == 17
    assert roll(then(table, add_condition, "restrained"), attempt, dice(check=5, second_check=15)).total == 7


def test_a_situational_effect_counts_once_whether_switched_or_ticked():
    table = seat({"features": features("eidetic-memory")})
    attempt = Attempt("check.reason", switches=("feature.eidetic-memory",))
    assert roll(table, Attempt("check.reason"), dice(check=10)).total == 12
    assert roll(table, attempt, dice(check=10)).total == 16
    table = then(table, set_switch, "feature.eidetic-memory", True)
    assert table.stat("check.reason").formula == "2 base + 4 Eidetic Memory"
    assert roll(table, attempt, dice(check=10)).total == 16


def test_a_non_ability_fails_and_an_impossible_die_is_refused():
    table = seat({"non_abilities": ["strength"]})
    assert (chance(table, Attempt(MIGHT, 1)), roll(table, Attempt(MIGHT, 1), dice()).succeeded) == (0, False)
    with pytest.raises(RollError):
        roll(seat(), Attempt(MIGHT), dice(check=21))


def test_karma_runs_into_debt_as_far_as_charisma_plus_one_and_a_game_refills_it():
    table = seat({"abilities": {"charisma": 1}})
    for _ in range(5):
        table = then(table, karma.by_will_alone)
    assert pools(table)["karma"] == -2
    with pytest.raises(Refusal, match="debt limit is 2"):
        karma.by_will_alone(table)
    table = then(then(table, karma.set_plot_points, 1), karma.by_will_alone, plot=True)
    assert (pools(table)["karma"], table.state.plot_points) == (-2, 0)
    assert pools(then(table, karma.regain_karma))["karma"] == -1
    assert pools(then(table, rest.new_game))["karma"] == 3


def test_not_what_i_meant_stands_even_if_worse_and_works_once():
    table = then(seat(), roll, Attempt(MIGHT, 15), dice(check=14))
    again = reroll(table, dice(check=3))
    assert (again.total, again.succeeded, again.state.karma_spent) == (5, False, 1)
    for late in (table.at(again.state), then(table, rest.new_day)):
        with pytest.raises(Refusal, match="straight after"):
            reroll(late, dice())


@pytest.mark.parametrize("key", ["skill.melee", "defense", "initiative"])
def test_not_what_i_meant_is_not_for_combat(key):
    with pytest.raises(Refusal, match="combat roll"):
        reroll(then(seat(), roll, Attempt(key), dice()), dice())


def test_shake_it_off_takes_one_stage():
    table = then(then(seat(), add_condition, "poisoned", stage=3), karma.shake_it_off, 0)
    assert labels(table) == ["Poisoned, Major"]
    table = then(then(table, karma.shake_it_off, 0), karma.shake_it_off, 0)
    assert (labels(table), pools(table)["karma"]) == ([], 0)
    with pytest.raises(Refusal, match="not a temporary"):
        karma.shake_it_off(then(table, add_condition, "crippled"), 0)


def test_so_mote_it_be_needs_metaphysics():
    assert (
        roll(seat(CASTER), Attempt("power.invocation.wound", so_mote_it_be=True), dice()).state.karma_spent
        == 1
    )
    with pytest.raises(Refusal, match="goes with a power"):
        roll(seat(CASTER), Attempt(MIGHT, so_mote_it_be=True), dice())


def test_believer_redoes_one_failed_skill_check_a_rank():
    table = seat({"abilities": {"wisdom": 2}, "features": features("believer", "believer")})
    assert rerolls(then(table, roll, Attempt(MIGHT, 15), dice(check=2))) == []
    assert rerolls(then(table, roll, Attempt("skill.athletics", 15), dice(check=15))) == []
    table = then(table, roll, Attempt("skill.athletics", 15), dice(check=2))
    table = then(table, reroll, dice(), "feature.believer")
    assert (table.uses["feature.believer"][2:4], pools(table)["karma"]) == ((1, 2), 3)
    table = then(table, rest.second_wind)
    assert (table.uses["feature.believer"].now, pools(table)["karma"], table.light_rests_left) == (2, 2, 4)


def test_a_daily_trait_gives_advantage_once():
    table = seat({"traits": [{"id": "resourceful", "from": "origin"}]})
    assert advantages(table, MIGHT) == []
    attempt = Attempt("skill.athletics", use=advantages(table, "skill.athletics")[0].key)
    outcome = roll(table, attempt, dice(check=4, second_check=9))
    assert outcome.total == 9
    with pytest.raises(Refusal, match="no uses left"):
        roll(table.at(outcome.state), attempt, dice())
    assert advantages(then(table.at(outcome.state), rest.new_day), "skill.athletics")


def test_a_supply_heals_and_does_not_come_back_with_rest():
    table = seat({"items": [{"id": "med-gel", "quantity": 2}]}, health_lost=10)
    table = then(table, uses.use, "item.med-gel", dice(healing=4))
    assert (pools(table)["health"], then(table, rest.full_rest).uses["item.med-gel"].now) == (24, 1)
    assert then(table, uses.restock, "item.med-gel").uses["item.med-gel"].now == 2


@pytest.mark.parametrize(("cr", "left"), [(10, 7), (None, 6), (18, 6), (20, 5), (35, 2)])
def test_a_power_costs_essence_by_cr(cr, left):
    assert (
        pools(then(seat(CASTER), roll, Attempt("power.invocation.wound", cr), dice(check=20)))["essence"]
        == left
    )


def test_an_empty_pool_costs_health_and_a_miss_costs_vitality():
    # CR 25 costs 3, with 1 in the pool; 8 + 6 misses by 11.
    table = then(seat(CASTER, essence_spent=6), roll, Attempt("power.invocation.wound", 25), dice(check=8))
    assert pools(table) == {"vitality": 28, "health": 26, "essence": 0, "karma": 3}


def test_a_power_used_as_an_attack_costs_essence():
    table = seat(CASTER)
    assert pools(then(table, attack, Shot(way(table, "wound")), dice()))["essence"] == 6


def test_an_attack_uses_ammunition():
    table = seat(TROOPER, fired={"item.medium-pistol": 19})
    shot = Shot(way(table, "medium pistol"), i_got_this_damage=True)
    outcome = attack(table, shot, dice(strike=8, weapon=3, second_weapon=9))
    assert (outcome.succeeded, outcome.total, outcome.state.karma_spent) == (True, 9 + 2 + 5, 1)
    empty = table.at(outcome.state)
    with pytest.raises(Refusal, match="0 rounds left"):
        attack(empty, shot, dice())
    assert then(empty, reload, shot.attack.key).ammunition[shot.attack.key].now == 20


def test_a_burst_uses_its_rounds_and_needs_an_automatic():
    table, burst = seat({"items": [{"id": "light-machinegun"}, {"id": "medium-pistol"}]}), Situation(burst=9)
    gun = way(table, "light machinegun")
    assert then(table, attack, Shot(gun, situation=burst), dice()).ammunition[gun.key].now == 91
    with pytest.raises(Refusal, match="cannot fire a burst"):
        attack(table, Shot(way(table, "medium pistol"), situation=burst), dice())


@pytest.mark.parametrize("condition", ["poisoned", "winded", "sickened", "shaken", "entangled"])
def test_the_list_the_odds_and_the_roll_agree_under_a_condition(condition):
    table = then(seat(TROOPER), add_condition, condition)
    shot = Shot(way(table, "medium pistol"))
    assert shot.attack.strike.value == 5
    assert odds(table.book, scenario_of(table, shot)).hit == pytest.approx(11 / 20)
    assert [attack(table, shot, dice(strike=face)).succeeded for face in (9, 10)] == [False, True]


def test_the_stunned_cannot_attack_but_can_save():
    table = then(seat(TROOPER), add_condition, "stunned")
    assert roll(table, Attempt("check.fortitude", 15), dice(check=9)).succeeded
    with pytest.raises(Refusal, match="Stunned allows no actions"):
        attack(table, Shot(table.attacks[0]), dice())
