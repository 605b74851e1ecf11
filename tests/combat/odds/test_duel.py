from collections import defaultdict
from copy import copy
from itertools import product

import pytest

from tangent_builder.combat.odds import duel as engine
from tangent_builder.combat.odds.duel import acts_first, duel
from tangent_builder.combat.odds.endings import Side
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.scenario import Scenario, ScenarioError
from tangent_builder.rulebook.packs import core_rulebook

BOOK = core_rulebook()
D20 = [-10, *range(2, 20), 30]


def side(dice, to_fell, bonus=0, actions=1, initiative=0, weapon=None, **target):
    scenario = {
        "attacker": {"ability": 0, "rank": 0, "bonus": bonus},
        "weapon": {"dice": dice, "type": "piercing", "kind": "melee"} | (weapon or {}),
        "target": target,
    }
    return Side(Scenario.model_validate(scenario), actions, initiative, to_fell)


def test_one_blow_each():
    # Each hits on 15 to 20. The first always starts: 0.3, then 0.7 x 0.7 x 0.3 more.
    found = duel(BOOK, side("5", 5, initiative=50), side("5", 5), rounds=2)
    assert found.second_down == pytest.approx((0.3, 0.447))
    assert found.first_down == pytest.approx((0.21, 0.3129))
    assert (found.first_starts, found.trials, found.error) == (1, 0, 0)


def test_initiative_settles_a_duel_of_sure_blows():
    found = duel(BOOK, side("5", 10, bonus=30), side("5", 10, bonus=30), rounds=3)
    assert found.first_down == found.second_down == pytest.approx((0, 0.5, 0.5))


def test_the_second_action_is_at_minus_five():
    found = duel(BOOK, side("5", 10, actions=2), side("5", 5, actions=0), rounds=1)
    assert found.second_down == pytest.approx((6 / 20 * 1 / 20,))
    assert found.first_down == (0,)


def test_a_field_runs_down_and_recharges():
    # Blows of 6 on DR 4 and 6 AP do 2, 4, 6 in the first round. With 4 AP back they do 2, 6, 6.
    def round_felled(health):
        attacker = side("6", health, bonus=50, actions=3, field={"dr": 4, "ap": 6})
        return duel(BOOK, attacker, side("1", 1, actions=0)).second_down.index(1) + 1

    assert [round_felled(health) for health in (12, 13, 26, 27)] == [1, 2, 2, 3]


def test_tied_initiative_is_rolled_again():
    leads = [mine + 3 - theirs for mine, theirs in product(D20, D20) if mine + 3 != theirs]
    assert acts_first(BOOK, 4, 1) == pytest.approx(sum(lead > 0 for lead in leads) / len(leads))


def test_a_known_duel_without_naturals_or_criticals():
    house = copy(BOOK)
    house.combat = BOOK.combat.model_copy(update={"naturals": {}})
    house.fighting = BOOK.fighting.model_copy(update={"critical_factor": 1})
    first = side("6d10+3", 60, bonus=3, initiative=50, defense=0, armor=12)
    second = side("6d10+3", 60, bonus=-3, defense=0, armor=12)
    assert odds(house, first.attack).mean == pytest.approx(14.82002, abs=1e-5)
    assert duel(house, first, second).second_down[-1] == pytest.approx(0.839414, abs=1e-6)


def blows(fighter, action, ap):
    """By the rules alone, for a d6 weapon: the chance of each damage with the AP that is left."""
    target, weapon, found = fighter.attack.target, fighter.attack.weapon, defaultdict(float)
    score = target.defense - 5 * action
    for mine, theirs, rolled in product(D20, D20, range(1, 7)):
        damage, left = 0, ap
        if mine + fighter.attack.attacker.bonus - 5 * action > theirs + score:
            blow = rolled * (2 if mine == 30 else 1) - max(score, 0)
            if not ap or blow > target.field.dr:
                left -= min(ap, target.field.dr)
                damage = max(blow - (ap - left) - target.armor, 0)
            left = max(left - weapon.penetration, 0)
        found[damage, left] += 1 / 2400
    return found


def joint_duel(fighters, order, rounds):
    """Follows both fighters' wounds and fields together."""
    fields = [fighter.attack.target.field for fighter in fighters]
    tables = [
        [[blows(fighter, action, ap) for ap in range(field.ap + 1)] for action in range(fighter.actions)]
        for fighter, field in zip(fighters, fields, strict=True)
    ]
    states, won, history = {tuple((0, field.ap) for field in fields): 1.0}, [0.0, 0.0], []
    for _ in range(rounds):
        for who, table in [(each, table) for each in order for table in tables[each]]:
            before, states = states, defaultdict(float)
            for state, chance in before.items():
                done, ap = state[who]
                for (damage, left), its_chance in table[ap].items():
                    if done + damage >= fighters[who].to_fell:
                        won[who] += chance * its_chance
                    else:
                        states[(*state[:who], (done + damage, left), *state[who + 1 :])] += (
                            chance * its_chance
                        )
        before, states = states, defaultdict(float)
        for state, chance in before.items():
            pairs = zip(state, fields, strict=True)
            states[tuple((done, min(ap + field.dr, field.ap)) for (done, ap), field in pairs)] += chance
        history.append(tuple(won))
    return history


DRAINING = {"type": "disruption", "kind": "energy", "penetration": 1}
SHIELDED = (
    side("d6", 9, bonus=8, actions=3, initiative=2, defense=1, armor=1, field={"dr": 2, "ap": 5}),
    side("d6", 7, bonus=5, actions=2, weapon=DRAINING, defense=0, field={"dr": 3, "ap": 7}),
)


def test_it_agrees_with_following_both_fighters_at_once():
    found = duel(BOOK, *SHIELDED, rounds=4)
    ahead, behind = (joint_duel(SHIELDED, order, 4) for order in ((0, 1), (1, 0)))
    for who, down in enumerate((found.second_down, found.first_down)):
        starts = found.first_starts
        known = [starts * a[who] + (1 - starts) * b[who] for a, b in zip(ahead, behind, strict=True)]
        assert down == pytest.approx(known, abs=1e-12)
        assert down[-1] > 0.2


def test_a_simulation_is_within_its_stated_error_and_repeats_by_seed():
    exact = duel(BOOK, *SHIELDED, rounds=4)
    runs = [duel(BOOK, *SHIELDED, rounds=4, seed=seed, trials=4000) for seed in range(5)]
    for run in runs:
        assert (run.trials, run.error) == (4000, pytest.approx(0.0219, abs=1e-4))
        assert run.first_down == pytest.approx(exact.first_down, abs=run.error)
        assert run.second_down == pytest.approx(exact.second_down, abs=run.error)
    assert runs[0] == duel(BOOK, *SHIELDED, rounds=4, trials=4000) != runs[1]


@pytest.mark.parametrize(
    "fighter",
    [
        side("4d10", 200, bonus=20, actions=5, defense=5, field={"dr": 15, "ap": 100}),
        side("2d8", 10**6, actions=4),
        side("100d6", 2000, bonus=10),
    ],
)
def test_what_is_quick_is_exact(fighter):
    assert duel(BOOK, fighter, fighter).trials == 0


def test_what_is_slow_is_simulated_in_a_bounded_number_of_draws(monkeypatch):
    exact = duel(BOOK, *SHIELDED)
    monkeypatch.setattr(engine, "MOST_EXACT_WORK", 100)
    monkeypatch.setattr(engine, "MOST_DRAWS", 30_000)
    found = duel(BOOK, *SHIELDED)
    assert found.trials == 1000
    assert found.first_down == pytest.approx(exact.first_down, abs=found.error)


def test_a_duel_too_large_even_to_simulate_is_refused(monkeypatch):
    monkeypatch.setattr(engine, "MOST_TABLE_WORK", 100)
    with pytest.raises(ScenarioError, match="too large"):
        duel(BOOK, *SHIELDED)


@pytest.mark.parametrize(("actions", "rounds", "trials"), [(1, 0, 0), (1, 10**9, 0), (99, 1, 0), (1, 1, -1)])
def test_an_impossible_duel_is_refused(actions, rounds, trials):
    with pytest.raises(ScenarioError):
        duel(BOOK, side("d6", 5, actions=actions), side("d6", 5), rounds, trials=trials)
