"""Ruling P8 and the limb check of A15, worked by hand."""

import pytest

from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.wounds import Life
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.harm import take_blow
from tangent_builder.play.state import PlayState
from tangent_builder.rules import evaluate
from tests.play.seats import dice, pools
from tests.support import fault, features, judged


def rebuilt(before, after, **losses):
    return CharacterInPlay(judged(**after), CharacterInPlay(judged(**before), PlayState(**losses)).state)


@pytest.mark.parametrize(
    ("before", "after", "losses", "points"),
    [
        ({}, {"health": 2, "vitality": 2}, {"health_lost": 12}, {"health": 18, "vitality": 40}),
        ({"health": 6}, {}, {"health_lost": 40}, {"health": 20, "vitality": 30}),
        ({"health": 6}, {}, {"health_lost": 10}, {"health": 30}),
        ({"vitality": 2}, {"vitality": 4, "health": 1}, {"vitality_lost": 5}, {"vitality": 35, "health": 35}),
        ({}, {"features": features("karmic-blessing")}, {"karma_spent": 1}, {"karma": 2}),
        ({}, {"features": features("karmic-blessing")}, {"health_lost": 1}, {"karma": 4}),
        ({"species": "android"}, {"species": "android", "health": 4}, {"health_lost": 50}, {"structure": 10}),
        ({}, {"species": "android"}, {"health_lost": 25, "vitality_lost": 20}, {"structure": 15}),
        ({"species": "android"}, {}, {"health_lost": 50}, {"health": 10, "vitality": 30}),
        (
            {"species": "alterian", "key_ability": "intellect"},
            {"species": "alterian", "key_ability": "intellect", "abilities": {"wisdom": 3}},
            {"essence_spent": 1},
            {"essence": 1},
        ),
    ],
)
def test_a_wounded_pool_keeps_its_points_and_a_full_one_stays_full(before, after, losses, points):
    assert points.items() <= pools(rebuilt(before, after, **losses)).items()


@pytest.mark.parametrize(
    ("before", "after", "lost", "life"),
    [
        ({}, {"health": 6}, 35, Life.DEATHS_DOOR),
        ({"health": 6}, {}, 55, Life.UP),
        # 25 past 0 is within half of Vitality 60, and would not be within half of 30.
        ({"vitality": 6}, {}, 55, Life.DEATHS_DOOR),
    ],
)
def test_a_new_maximum_neither_wakes_nor_kills(before, after, lost, life):
    assert rebuilt(before, after, health_lost=lost).life is life


def test_the_limb_check_is_fortitude():
    """Stamina 3 is Fortitude 8, and takes 3 off the blow: 14 + 8 against CR 10 + 10."""
    outcome = take_blow(
        CharacterInPlay(evaluate(fault("limb-check"))), Blow(13, location="left-arm"), dice(save=20, limb=14)
    )
    assert any("Fortitude 22 against CR 20: it stays in use" in line for line in outcome.lines)
