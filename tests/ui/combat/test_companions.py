"""Companions and vehicles on the Combat screen."""

import pytest

from tests.rules.companions.owners import FIGHTER, HOUND, MULE, ace, handler
from tests.support import plain
from tests.ui.combat.controls import names, pick, rows
from tests.ui.play import controls as play
from tests.ui.player import stock


def fight(start, owner, attacker, target):
    stock(owner)
    player = start()
    player.click("Combat")
    pick(player, "Attacker", attacker)
    pick(player, "Target", target)
    return player


def duel_text(player):
    screen = player.screen
    screen.tabs.setCurrentWidget(screen.duel)
    player.qtbot.waitUntil(lambda: screen.duel.sides.isVisible() and bool(screen.duel.sides.text()))
    return screen.duel.sides.text()


def test_a_companion_is_under_its_owner_with_its_wounds_from_play(playing):
    player = playing(handler(HOUND, name="Kira"))
    play.switch(player, 1)
    play.hit(player, 12)
    player.press("Ctrl+T")
    screen = player.screen
    assert list(screen.attacker.options.values())[:2] == ["Kira", "Rex (Kira's)"]
    pick(player, "Attacker", "Street thug")
    pick(player, "Target", "Rex")
    assert screen.slots[1].ailments.text() == "Health 20 of 30"
    assert "needs 20 damage to win" in duel_text(player)
    player.press("Ctrl+R")
    assert player.window.windowTitle().startswith("Playing Kira")


def test_one_with_only_a_name_must_be_built(start):
    player = fight(start, plain(companions=[{"name": "Rex"}]), "Rex", "Street thug")
    assert "Rex must be built first" in player.screen.error.text()


def test_an_unarmed_vehicle_is_a_target_with_no_locations(start):
    player = fight(start, ace(MULE), "Mule", "Security guard")
    assert "Mule has no working weapon" in player.screen.error.text()
    player.click("Swap")
    assert not {"Called shot", "Prone"} & names(player)
    options = [row[0] for row in rows(player.screen.odds.options)]
    assert options and not any(each.startswith("Called") for each in options)
    assert "Mule has no attack." in duel_text(player)


def test_a_vehicle_with_no_crew_is_unopposed_and_does_not_fire(playing):
    player = playing(ace(FIGHTER))
    play.switch(player, 1)
    for station in ("pilot", "gunner"):
        player.click(f"Change the {station}")
        play.pick(player, "Who", "Nobody")
        player.click("Change places")
    player.press("Ctrl+T")
    pick(player, "Attacker", "Mule")
    assert "Mule has no gunner" in player.screen.error.text()
    player.click("Swap")
    assert player.screen.odds.strike.value.text().endswith("vs 15")
    assert "Mule has no attack." in duel_text(player)


def test_a_colossal_ship_has_odds_and_a_duel(start):
    player = fight(
        start, ace(FIGHTER | {"size": "colossal", "armor": ["omnishield-generator"]}), "Mule", "Mule"
    )
    assert float(player.screen.odds.mean.value.text()) > 0
    assert "damage to win" in duel_text(player)


@pytest.mark.parametrize("tab", range(2))
def test_each_tab_fits_a_small_screen(start, tab):
    owner = plain(
        name="Warden Io",
        augmentations=[{"id": "kinetic-shield"}],
        items=[{"id": "personal-force-field-tl-4"}],
    )
    player = fight(start, owner, "Security guard", "Warden Io")
    play.tick(player, "Target's Kinetic Shield")
    player.screen.tabs.setCurrentIndex(tab)
    player.settle()
    least = player.window.minimumSizeHint()
    assert (max(least.width(), 1024), max(least.height(), 600)) == (1024, 600)
