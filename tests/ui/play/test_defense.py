"""Defending and being hit in Play mode. The numbers are worked by hand from rulings A2 and A4."""

import pytest

from tangent_builder.ui.shared.fight.trays import FOLD
from tests.support import plain
from tests.ui.play.controls import forecast, hit, latest, pick, pool, ready, tick
from tests.ui.player import stock


@pytest.fixture
def player(start):
    """Defense 8 = rank 6 + Agility 2, which gives two defenses. Melee 9, a sword, Health 30, no armor."""
    skills = {"bp": {"defense": 6, "melee": 9}}
    stock(plain(abilities={"agility": 2}, skills=skills, items=[{"id": "sword"}]))
    player = start()
    player.click("Play")
    return player


def defend(player, face):
    player.fill("Check dice", str(face))
    player.click("Roll")


def test_each_defense_of_a_round_is_five_lower_until_they_run_out(player):
    ready(player, "Roll Defense score")
    assert forecast(player).endswith("d20 +8")
    defend(player, 10)
    assert forecast(player).endswith("d20 +3")
    defend(player, 10)
    assert latest(player) == "Defense score 13, needing 15: failure"
    assert "this round's 2 defenses" in forecast(player)
    player.click("Next round")
    assert forecast(player).endswith("d20 +8")
    pick(player, "Attacked from", "Melee")
    assert forecast(player).endswith("d20 +11")


def test_the_hit_after_a_failed_defense_meets_that_defense(player):
    ready(player, "Roll Defense score")
    defend(player, 2)
    hit(player, 20)
    assert pool(player, "health") == "18 / 30"  # 20 - 8
    hit(player, 5)
    assert pool(player, "health") == "13 / 30"  # No defense was made against this one.
    ready(player, "Roll Defense score")
    assert forecast(player).endswith("d20 +3")


def test_a_hit_after_a_defense_that_held_meets_the_next_one(player):
    ready(player, "Roll Defense score")
    defend(player, 19)
    player.press("F5")
    player.type("20")
    tick(player, "I defended")
    player.click("Take the hit")
    assert pool(player, "health") == "13 / 30"  # 20 - 3


def test_the_preview_of_a_hit_names_its_saves_and_rolls_none(player):
    player.press("F5")
    player.type("12")
    pick(player, "Called or critical hit", "Left arm")
    told = forecast(player)
    assert "save: CR 12, or" in told and "A Fortitude check of CR" in told
    assert "makes CR" not in told and "fails CR" not in told


def test_open_options_are_remembered(player):
    player.click(FOLD)
    player.click("Library")
    player.click("Play")
    player.click("Roll Might")
    assert not player.screen.history().count()
