"""Combat takes each fighter as it stands in Play, and keeps what happens to it."""

from PySide6.QtWidgets import QComboBox

from tests.support import fault, features, plain
from tests.ui.combat.controls import figures, fill, guard_against_thug, pick
from tests.ui.play.controls import afflict, hit, tick


def test_conditions_and_wounds_come_from_play_and_never_go_back(playing):
    player = playing(fault("blinded-odds"))
    afflict(player, "Blinded")
    hit(player, 12)
    player.press("Ctrl+T")
    screen = player.screen
    assert screen.odds.strike.value.text().startswith("+4 ")
    assert screen.slots[0].ailments.text() == "Blinded · Health 18 of 30"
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


def test_a_stance_that_is_ticked_here_counts_down_as_in_play(playing):
    player = playing(fault("rage"))
    player.press("Ctrl+T")
    screen, tab = player.screen, player.screen.happened
    screen.tabs.setCurrentWidget(tab)
    tick(player, "Rage, raging")
    assert tab.condition.text().splitlines()[0] == "Rage: Rage, 6 rounds."  # 4, and Stamina 2 while it lasts.
    for _ in range(6):
        player.click("Next round")
    assert (screen.situation.effects.ticked(), screen.slots[0].ailments.text()) == ((), "Exhausted")


def test_a_reset_gives_the_off_hand_its_attack_back(playing):
    player = playing(plain(features=features("two-weapon-fighting")))
    player.press("Ctrl+T")
    player.screen.tabs.setCurrentWidget(player.screen.happened)
    pick(player, "Attack", "Fists, off hand")
    fill(player, {"Strike dice": 19, "Defense dice": 2})
    assert "- 2 off hand" in player.screen.happened.account.toPlainText()
    player.click("Apply the hit")
    (action,) = player.shown(QComboBox, "Action")
    assert action.currentText() == "None left"
    player.click("Reset the target")
    assert action.currentText() == "Next: No. 1 (-2)"


def test_the_targets_temporary_points_are_shown_and_lost_first(playing):
    player = playing(plain(name="Shielded", augmentations=[{"id": "kinetic-shield"}]))
    player.press("Ctrl+T")
    player.click("Swap")
    tab = player.screen.happened
    player.screen.tabs.setCurrentWidget(tab)
    assert not tab.temporary.isVisible()
    tick(player, "Kinetic Shield")
    fill(player, {"Strike dice": 19, "Defense dice": 2})
    fill(player, {"Weapon dice": 3})
    player.click("Apply the hit")  # The thug's club does 1d6+4.
    assert tab.temporary.isVisible()
    assert figures(tab.temporary, tab.health) == ["33", "30 / 30"]


def test_enhancement_is_offered_for_a_pistol_though_its_first_pick_is_strength(playing):
    player = playing(
        plain(
            key_ability="intellect",
            features=features(("awakened", "matter")),
            skills={"bp": {"attune": 2, "enhancement": 2, "ballistic": 3}},
            invocations={"enhancement": 1},
            items=[{"id": "light-pistol"}],
        )
    )
    player.press("Ctrl+T")
    pick(player, "Attack", "Light Pistol")
    assert player.screen.odds.strike.value.text().startswith("+3 ")
    pick(player, "Enhancement: which", "Agility")
    assert player.screen.odds.strike.value.text().startswith("+4 ")
