"""Rulings K3 and V3 in an encounter."""

import pytest

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.conditions import add_condition
from tangent_builder.play.encounter.aiming import usual_targets
from tangent_builder.play.encounter.forecast import assumptions, forecast
from tangent_builder.play.encounter.turns import act, roll_initiative, set_initiative
from tangent_builder.play.harm import lose
from tangent_builder.play.state import PlayState, SavedSeat
from tests.rules.companions.owners import FIGHTER, HOUND, MULE, ace, handler, only

from .sides import RIFLE, deadeye, fight_of, gunner

GUNSHIP = FIGHTER | {"weapons": ["pulse-laser-battery"]}


def pair(owner, **keys):
    return [
        {"key": "owner", "character": owner},
        {"key": "pet", "character": owner, "companion": only(owner).key, **keys},
    ]


def felled(fight, key):
    return act(fight, [key], lambda now, _: lose(now, 500), Rolls())


def test_a_companion_acts_on_its_owners_initiative_and_holds_back_with_it():
    fight = roll_initiative(fight_of(pair(handler(HOUND)), [gunner("Bo")]), Rolls(seed=3))
    assert fight.saved.initiative["pet"] == fight.saved.initiative["owner"]
    assert set_initiative(fight, "owner", -5).saved.initiative["pet"] == (-5,)
    apart = set_initiative(set_initiative(fight, "pet", 99), "owner", -5)
    assert apart.saved.initiative["pet"] == (99,)


def test_a_companion_has_an_initiative_that_was_called_out_and_rolls_if_it_is_alone():
    owner, pet = pair(handler(HOUND))
    called = set_initiative(fight_of([owner, pet], [gunner("Bo")]), "owner", 77)
    assert roll_initiative(called, Rolls(seed=3)).saved.initiative["pet"] == (77,)
    hostile = set_initiative(fight_of([owner], [pet]), "owner", 77)
    assert roll_initiative(hostile, Rolls(seed=3)).saved.initiative["pet"] < (77,)


def test_a_companion_fights_on_when_its_owner_is_down():
    assert felled(fight_of(pair(handler(HOUND)), [gunner("Bo")]), "owner.1").winner is None


def test_a_vehicle_is_out_of_the_fight_with_its_owner_unless_another_fires_it():
    fight = felled(fight_of(pair(ace(GUNSHIP)), [gunner("Bo")]), "owner.1")
    assert (fight.winner, usual_targets(fight, fight.on_side(1))) == (1, [])
    seated = pair(ace(GUNSHIP), state=PlayState(gunner=SavedSeat(ability=2, rank=5)))
    assert felled(fight_of(seated, [gunner("Bo")]), "owner.1").winner is None


@pytest.mark.parametrize("design", [MULE, GUNSHIP])
def test_the_forecast_ends_a_fight_once_only_an_empty_vehicle_is_left(design):
    fight = fight_of(pair(ace(design)), [deadeye("Bo", initiative=99)])
    found = forecast(fight, trials=40)
    assert (found.wins, found.rounds, found.down["owner.1"], found.down["pet.1"]) == ((0, 1), 1, 1, 0)
    assert "Mule is out of the fight once" in assumptions(fight)[0]


def test_an_owner_and_its_vehicle_have_one_turn_between_them():
    """The battery has one action at rank 4, so one minion falls before the others fell the owner."""
    owner = ace(GUNSHIP, items=[{"id": "medium-rifle"}], skills={"bp": {"heavy-energy": 4, "ballistic": 4}})
    fight = fight_of(pair(owner), [deadeye("Mook", 5, initiative=-99, defense=-99, dr=0)])
    assert fight.combatants["owner.1"].now.attack(RIFLE)
    found = forecast(fight, trials=40)
    assert sum(found.down[each.key] for each in fight.on_side(1)) <= 1


def test_a_vehicle_fires_again_once_its_gunner_is_no_longer_stunned():
    harmless = gunner("Bo", grade="minion", items=[], overrides={"attack.innate.fists.damage": "0"})
    fight = fight_of(pair(ace(GUNSHIP, skills={"bp": {"heavy-energy": 4}})), [harmless])
    stunned = act(fight, ["owner.1"], lambda now, _: add_condition(now, "stunned", 3), Rolls())
    assert forecast(stunned, trials=300).rounds == pytest.approx(
        forecast(fight, trials=300).rounds + 3, abs=0.3
    )
