"""Combat takes each fighter as it stands in Play, and keeps what happens to it."""

from tests.support import fault
from tests.ui.combat.controls import figures, fill, guard_against_thug, pick
from tests.ui.play.controls import afflict, hit, tick


def test_conditions_and_wounds_come_from_play_and_never_go_back(playing):
    player = playing(fault("blinded-odds"))
    afflict(player, "Blinded")
    hit(player, 12)
    player.press("Ctrl+T")
    screen = player.screen
    assert screen.odds.strike.value.text().startswith("+4 ")
    assert screen.slots[0].ailments.text() == "Ilsa Brandt: Blinded · Health 18 of 30"
    player.click("Make the attacker unhurt")
    assert screen.odds.strike.value.text().startswith("+9 ")
    player.press("Ctrl+R")
    assert [each.name for each in player.screen.session.character.conditions] == ["Blinded"]


def test_rage_is_a_switch_in_the_odds_and_the_duel(playing, qtbot):
    player = playing(fault("rage"))
    player.press("Ctrl+T")
    screen = player.screen
    assert screen.attack.currentText() == "Sword · 2d6+7"
    tick(player, "Rage, raging")
    assert (screen.attack.currentText(), screen.odds.strike.value.text()[:3]) == ("Sword · 2d6+9", "+9 ")
    player.click("Swap")  # It parries with Melee 5.
    assert screen.odds.strike.value.text().endswith("vs 3")
    player.click("Reset the switches")
    assert screen.odds.strike.value.text().endswith("vs 5")


def test_wounds_last_through_a_swap_and_the_unconscious_do_not_dodge(start):
    player = guard_against_thug(start())
    tab = player.screen.happened
    player.screen.tabs.setCurrentWidget(tab)
    pick(player, "Called shot", "Head")
    fill(player, {"Strike dice": 19, "Defense dice": 2})
    fill(player, {"Weapon dice": 2})
    fill(player, {"Save dice": 1})
    player.click("Apply the hit")  # 2 + 6, less Defense 1 and Toughness 1. The save of -8 is 14 short.
    player.click("Swap")
    player.click("Swap")
    player.click("Next round")
    assert figures(tab.health) == ["24 / 30"]
    assert tab.condition.text() == "Street thug: Incapacitated, 13 rounds."
    assert "Unopposed" in tab.account.toPlainText()
