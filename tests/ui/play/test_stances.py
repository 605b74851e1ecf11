"""Options, stances and powers, from the builder's details to Play and Combat."""

from tests.play.seats import pools
from tests.support import fault, features, plain
from tests.ui.combat.controls import fill
from tests.ui.play.controls import hit, ready, tab, tick

MAGE = plain(
    abilities={"intellect": 3},
    key_ability="intellect",
    features=features(("awakened", "energy")),
    skills={"bp": {"attune": 6, "elemental": 6, "force": 6}},
    invocations={"burst": 1, "force-armor": 1},
)


def test_an_option_is_declared_with_an_attack_and_ends_with_the_round(playing):
    player = playing(fault("vital-strike"))
    ready(player, "Attack with Sword")
    tray, session = player.screen.trays.tray, player.screen.session
    fill(player, {"Power Attack: how many": 4})
    assert (tray.title.text(), tray.detail.text().split()[0]) == ("Sword +9", "2d6+17")
    tray.run()
    assert list(session.character.stance_labels.values()) == ["Power Attack 4, 1 round"]
    assert "Action 2 of 3, at +4" in tray.forecast.text()
    player.press("F8")
    assert tray.title.text() == "Sword +13"


def test_options_count_in_the_odds_and_the_duel(playing, qtbot):
    player = playing(fault("vital-strike"))
    player.press("Ctrl+T")
    screen = player.screen
    fill(player, {"Power Attack: how many": 4})
    tick(player, "Vital Strike")
    assert (screen.attack.currentText(), screen.odds.strike.value.text()[:3]) == ("Sword · 4d6+17", "+9 ")
    screen.tabs.setCurrentWidget(screen.duel)
    qtbot.waitUntil(lambda: "Sword, 1 action a round" in screen.duel.sides.text())


def test_a_buff_is_cast_from_the_effects_tab_and_takes_a_hit(playing):
    player = playing(MAGE)
    session = player.screen.session
    tab(player, "Effects")
    tick(player, "Force Armor: keep it on")
    assert (pools(session.character)["essence"], session.character.target.defense) == (21 - 1, 6)
    hit(player, 4)
    assert pools(session.character)["health"] == 30
    player.click("End Force Armor")
    assert session.character.target.defense == 0


def test_a_power_with_a_save_asks_for_the_save(playing):
    player = playing(MAGE)
    ready(player, "Attack with Burst")
    tick(player, "I know its numbers")
    fill(player, {"Its save": 4})
    tray = player.screen.trays.tray
    assert tray.title.text() == "Burst CR 19"
    assert tray.forecast.text().startswith("70% to land in full")
    tick(player, "So Mote it Be")
    assert "4d6+9" in tray.detail.text()
    fill(player, {"Reflex save dice": 21})
    assert tray.forecast.text() == "✗ The Reflex save roll is 21, and 1d20 shows 1 to 20."
