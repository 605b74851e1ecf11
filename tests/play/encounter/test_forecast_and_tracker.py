"""The forecast draws from exact odds and the tracker rolls every die, so each checks the other."""

from random import Random
from statistics import fmean

import pytest

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.encounter.attacks import Volley, attack_with, fire
from tangent_builder.play.encounter.forecast import forecast
from tangent_builder.play.encounter.turns import next_turn

from .sides import RIFLE, fight_of, gunner

FIGHTS = 100


def played(fight, random):
    """Each fires all that it has at the foes in the order of their sides, which is the weakest first."""
    while fight.winner is None:
        fight = next_turn(fight, rolls := Rolls(seed=random))
        for each in fight.members(fight.acting):
            foes = [foe.key for foe in fight.on_side(1 - each.side) if not foe.down]
            if foes and each.now.can_act:
                fight = fire(
                    fight, Volley([each.key], foes, attack_with(RIFLE), every_action=True), rolls
                ).fight
    return fight


@pytest.mark.trial
def test_fights_played_in_the_tracker_end_as_the_forecast_says():
    field = [{"id": "medium-rifle"}, {"id": "light-force-field"}]
    party = [gunner("Ann", overrides={"health": 8}), gunner("Cy", items=field, overrides={"health": 14})]
    fight, random = fight_of(party, [gunner("Mook", 3, grade="minion")]), Random(1)
    ends, found = [played(fight, random) for _ in range(FIGHTS)], forecast(fight)
    # Three standard errors of a hundred fights.
    assert 0.2 < found.down["Ann.1"] < 0.8
    assert fmean(each.winner == 0 for each in ends) == pytest.approx(found.wins[0], abs=0.12)
    assert fmean(each.saved.round for each in ends) == pytest.approx(found.rounds, rel=0.15)
    down = {key: fmean(each.combatants[key].down for each in ends) for key in found.down}
    assert down == pytest.approx(found.down, abs=0.15)
