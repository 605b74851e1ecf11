import pytest

from tangent_builder.combat.fighter.fighter import side
from tangent_builder.combat.odds.duel import MOST_ROUNDS, duel
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.conditions import add_condition
from tangent_builder.play.encounter.forecast import assumptions, caveats, forecast, forecasts
from tangent_builder.play.encounter.grid import grid
from tangent_builder.play.encounter.tuning import tune
from tangent_builder.play.encounter.turns import act, set_initiative
from tangent_builder.play.harm import lose
from tangent_builder.play.outcome import Refusal
from tests.play.seats import TROOPER
from tests.support import case, plain

from .sides import RIFLE, deadeye, fight_of, gunner

QUICK, SLOW = {"initiative": 99}, {"initiative": -99}
FIELD = [{"id": "medium-rifle"}, {"id": "personal-force-field-tl-4"}]
CASTER = {"tier": 4, "role": "combative-meta-user", "items": []}
ROCKETS = [{"id": "mini-missile-launcher"}, {"id": "fragmentation-grenade", "quantity": 2}]
DUELS = {
    "two gunners": (gunner("Ann"), gunner("Bo", tier=4, overrides={"health": 25})),
    "a field that drains": (gunner("Ann", items=FIELD, overrides={"health": 12}), gunner("Bo", tier=4)),
    "a save for half": (
        gunner("Ann", **CASTER) | {"attack": "invocation.burst"},
        gunner("Bo", tier=4, overrides={"health": 30}),
    ),
    "a magazine of one": (gunner("Ann", items=ROCKETS), gunner("Bo", overrides={"health": 70})),
    "a minion": (gunner("Ann", tier=5, grade="minion"), gunner("Bo", overrides={"health": 15})),
    "a character": ({"character": plain(**TROOPER)}, gunner("Bo", overrides={"health": 12})),
    "a soldier": ({"character": case("soldier")}, gunner("Bo", overrides={"health": 20, "dr": 4})),
}


@pytest.mark.parametrize("name", DUELS)
def test_one_against_one_agrees_with_the_exact_duel_within_its_margin(name):
    fight = fight_of(*([each] for each in DUELS[name]))
    one, other = (each.now.fighter for each in fight.combatants.values())
    mine, theirs = (row.threats[0][1].attack for row in grid(fight))
    exact = duel(fight.book, side(one, mine, other), side(other, theirs, one), MOST_ROUNDS)
    found = forecast(fight, seed=1)
    assert not exact.trials
    assert 0.03 < exact.first_down[-1] < 0.97
    assert found.margin <= 0.02
    assert found.wins == pytest.approx((exact.second_down[-1], exact.first_down[-1]), abs=found.margin)
    ended = [0, *map(sum, zip(exact.first_down, exact.second_down, strict=True))]
    assert found.rounds == pytest.approx(sum(1 - each for each in ended[:-1]), rel=0.04)


def test_a_squad_shares_its_initiative():
    """Ann fells both if she acts first, and falls otherwise."""
    ann = [deadeye("Ann", actions=2)]
    squad, apart = (
        forecast(fight_of(ann, [deadeye("Mook", 2)])),
        forecast(fight_of(ann, [deadeye("Bo"), deadeye("Cy")])),
    )
    assert squad.wins[0] == pytest.approx(1 / 2, abs=0.025)
    assert apart.wins[0] == pytest.approx(1 / 3, abs=0.025)
    assert (squad.rounds, squad.down["Ann.1"]) == (1, squad.wins[1])


@pytest.mark.parametrize(("fire", "chances"), [("focused", [0, 0, 1]), ("spread", [1 / 3] * 3)])
def test_focused_fire_takes_the_weakest_and_spread_fire_anyone(fire, chances):
    party = [deadeye("Bo", health=60), deadeye("Cy", health=60), deadeye("Di")]
    found = forecast(fight_of([deadeye("Ann", **QUICK)], party, fire=fire))
    assert [found.down[f"{name}.1"] for name in ("Bo", "Cy", "Di")] == pytest.approx(chances, abs=0.025)


@pytest.mark.parametrize(("caught", "down"), [(1, 1), (3, 3)])
def test_an_area_attack_catches_as_many_as_its_side_says(caught, down):
    key = "attack.item.scattergun-shot"
    sure = {f"{key}.strike": 99, f"{key}.damage": "100d2", f"{key}.actions": 1}
    ann = gunner("Ann", grade="minion", items=[{"id": "scattergun-shot"}], overrides=sure | QUICK)
    found = forecast(fight_of([ann], [deadeye("Mook", 5)], caught=caught), trials=50)
    assert sum(found.down.values()) == pytest.approx(down + 1)


def test_many_wear_down_a_defense_that_stops_one():
    """2d8+9 cannot pass Defense 60, even on a critical hit, but Bo has only two defenses in a round."""
    bo = [
        gunner(
            "Bo",
            items=[],
            overrides={"defense": 60, "rank.defense": 6, "dr": 15, "attack.innate.fists.damage": "1"},
        )
    ]
    threat = grid(fight_of([gunner("Pirate")], bo))[0].threats[0][1]
    assert (threat.per_round, threat.worn_down.harm > 0.3) == (0, True)
    assert forecast(fight_of([gunner("Pirate")], bo), trials=20).undecided == 1
    assert forecast(fight_of([gunner("Pirate", 6)], bo), trials=20).wins[0] == 1


def test_three_sides_fight_until_one_is_left():
    found = forecast(
        fight_of([deadeye("Ann", **QUICK)], [deadeye("Bo", **SLOW)], [deadeye("Cy", **SLOW)], fire="spread")
    )
    assert found.wins == pytest.approx((0, 0.5, 0.5), abs=0.025)


def test_a_fight_under_way_keeps_its_order_its_fallen_and_its_stuns():
    fight = fight_of([deadeye("Ann")], [deadeye("Mook", 2)])
    fight = set_initiative(set_initiative(fight, "Ann", 20), "Mook", 1)
    assert forecast(fight, trials=20).wins == (0, 1)
    fight = act(fight, ["Mook.2"], lambda now, _: lose(now, 1), Rolls())
    assert forecast(fight, trials=20).wins == (1, 0)
    fight = act(fight, ["Ann.1"], lambda now, _: add_condition(now, "stunned", 1), Rolls())
    assert forecast(fight, trials=20).wins == (0, 1)


def test_a_weapon_fires_no_more_in_a_turn_than_it_holds():
    key = "attack.item.hold-out-pistol"
    sure = {f"{key}.strike": 99, f"{key}.damage": "100d2", f"{key}.actions": 4}
    ann = gunner("Ann", grade="minion", items=[{"id": "hold-out-pistol"}], overrides=sure | QUICK)
    assert sum(forecast(fight_of([ann], [deadeye("Mook", 5)]), trials=20).down.values()) == 2 + 1


def test_grenades_are_used_before_bare_hands_and_either_way_it_is_said():
    bare, armed = (
        fight_of([gunner("Ann", items=ROCKETS + more)], [gunner("Bo")]) for more in ([], [{"id": "knife"}])
    )
    assert grid(bare)[0].threats[0][1].attack.supply == "item.fragmentation-grenade"
    assert grid(armed)[0].threats[0][1].attack.key == "item.knife"
    assert [caveats(each)[0].partition(":")[0] for each in (bare, armed)] == [
        "Ann is weaker than shown",
        "Ann is stronger than shown",
    ]


def test_one_who_is_dead_with_health_left_is_down():
    found = forecast(fight_of([gunner("Ann") | {"state": {"dead": True}}], [gunner("Bo")]), trials=20)
    assert (found.wins, found.down["Ann.1"]) == ((0, 1), 1)


def test_the_party_is_not_an_empty_side():
    assert fight_of([], [gunner("Ann")], [gunner("Bo")]).party == 1


def test_what_the_forecast_leaves_out_of_this_very_fight_is_named():
    fight = fight_of([gunner("Ann", **CASTER, invocations=["blast", "stun"])], [gunner("Bo")])
    assert caveats(fight) == ["Ann is stronger than shown: the turns that foes lose to Stun are not counted."]
    for condition in ("burning", "stunned"):
        fight = act(fight, ["Bo.1"], lambda now, _, key=condition: add_condition(now, key), Rolls())
    assert assumptions(fight)[:2] == [
        "What Burning still does to Bo is not counted.",
        "Bo never acts, since Stunned has no time set.",
    ]


def test_a_seed_gives_one_answer_and_the_estimates_narrow_to_it():
    fight = fight_of([gunner("Ann")], [gunner("Bo")])
    first, *_, last = forecasts(fight, seed=7)
    assert (first.final, last.final, first.margin > 0.1) == (False, True, True)
    assert last == forecast(fight, seed=7) != forecast(fight, seed=8)


def test_a_sure_thing_still_has_a_margin():
    """Wilson's interval for 100 of 100 reaches down to 100 / (100 + 1.96 ** 2)."""
    found = forecast(fight_of([deadeye("Ann", **QUICK)], [deadeye("Bo")]), trials=100)
    assert found.margin == pytest.approx(1 - 100 / 103.8416)


def test_one_side_alone_is_no_fight():
    with pytest.raises(ScenarioError, match="needs fighters on two sides"):
        forecast(fight_of([gunner("Ann")], []))


@pytest.mark.parametrize(
    ("difficulty", "start", "count"), [("easy", 9, 3), ("fair", 1, 4), ("deadly", 30, 4)]
)
def test_tuning_by_number_finds_the_most_foes_that_leave_it_so(difficulty, start, count):
    """Three who act first fell three. A fourth foe fells one of them, and with a fifth they all fall."""
    party = [deadeye("Ann", 3, **QUICK)]
    foes = [deadeye("Mook", start, **SLOW)]
    tuned = tune(fight_of(party, foes), difficulty, "number")
    assert tuned.encounter.entrant("Mook").count == count


def test_tuning_by_tier_moves_all_foes_as_far_as_the_party_can_bear():
    def at(tier):
        return fight_of(
            [gunner("Ann", 3, tier=6)], [gunner("Pirate", 2, tier=tier), gunner("Boss", tier=tier + 1)]
        )

    tuned = tune(at(3), "deadly", "tier")
    tier = tuned.encounter.entrant("Pirate").npc.tier
    assert tuned.change == f"Pirate \N{MULTIPLICATION SIGN}2 at tier {tier} and Boss at tier {tier + 1}"
    assert forecast(at(tier), trials=300).wins[0] > 0.3 > forecast(at(tier + 1), trials=300).wins[0]


def test_tuning_says_when_even_one_foe_is_too_much_and_needs_an_npc():
    tuned = tune(fight_of([deadeye("Ann")], [deadeye("Mook", 4, **QUICK)]), "fair", "number")
    assert (tuned.encounter.entrant("Mook").count, tuned.caveat[:30]) == (1, "Even this is harder than fair.")
    with pytest.raises(Refusal, match="at least one NPC"):
        tune(fight_of([gunner("Ann")], []), "fair", "tier")


def test_the_grid_has_a_row_for_each_squad_with_its_best_attack():
    rows = grid(fight_of([gunner("Ann")], [gunner("Pirate", 6), gunner("Boss")]))
    assert [(row.attacker.key, [foe.key for foe, _ in row.threats]) for row in rows] == [
        ("Ann", ["Pirate", "Boss"]),
        ("Pirate", ["Ann"]),
        ("Boss", ["Ann"]),
    ]
    assert {threat.attack.key for row in rows for _, threat in row.threats} == {RIFLE}
