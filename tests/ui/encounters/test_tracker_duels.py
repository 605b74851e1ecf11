"""Two fighters of Combat in the tracker, against numbers worked by hand.

The guard strikes at +6 for 2d6+6. The thug has Defense 1, Toughness 1, Health 30 and no armor.
"""

import pytest

from tests.rules.companions.owners import FIGHTER, ace
from tests.support import fault, features, plain
from tests.ui.combat.controls import fill, guard_against_thug, names, pick
from tests.ui.encounters.preparing import on_disk
from tests.ui.encounters.running import click_on, command, part, pools, row, run_duel
from tests.ui.play.controls import tick
from tests.ui.player import stock

THUG = "Street thug"


@pytest.fixture
def player(start):
    player = guard_against_thug(start())
    run_duel(player, "Security guard")
    return player


def next_round(player, attacker):
    command(player, "Next round")
    pick(player, "Attacker", attacker)


def test_typed_dice_are_told_and_applied_through_a_field(player):
    page = player.screen.page.attack
    assert page.odds.text().startswith("On Street thug: 68% to hit")  # 272 of the 400 pairs of faces.
    part(player, "Situation")
    tick(player, "Other numbers")
    fill(player, {"Field DR": 4, "Field AP": 20})
    assert page.tabs.tabText(1) == "Situation (1)"
    for health, ap, chain in (
        (22, 16, "14 → -1 Defense score → -4 Force field → -1 Toughness → 8"),
        (13, 12, "14 → -4 Force field → -1 Toughness → 9"),
    ):
        part(player, "Situation")
        pick(player, "Action", "No. 1")
        part(player, "Dice")
        fill(player, {"Strike dice": 15})
        fill(player, {"Defense dice": 5} if health == 22 else {})
        fill(player, {"Weapon dice": 8})
        # 8 + 6, less Defense 1, the field's 4 and Toughness 1. The thug has only one defense a round.
        assert page.account.toPlainText().splitlines()[0] == chain
        assert page.sentence.text() == f"Security guard hits Street thug for {chain[-1]} damage."
        player.press("Ctrl+Return")
        assert (pools(player, THUG)["health"], pools(player, THUG)["ap"]) == (health, ap)
    command(player, "Next round")
    assert player.screen.page.round.text() == "Round 2"
    (saved,) = player.screen.preparer.fight.on_side(1)
    assert saved.now.state.fields["field"].ap_lost == 4
    command(player, "Start the fight again")
    assert (player.screen.page.round.text(), pools(player, THUG)["health"]) == ("Round 1", 30)


def test_only_the_rolls_that_are_needed_are_asked_for_and_a_wrong_one_can_be_mended(player):
    page = player.screen.page.attack
    fill(player, {"Strike dice": 5, "Defense dice": 10})
    assert "the defender wins ties" in page.account.toPlainText()
    assert {name for name, field in page.dice.fields.items() if field.isVisible()} == {"strike", "defense"}
    fill(player, {"Strike dice": 20})
    assert {"Location dice", "Weapon dice"} <= names(player)
    fill(player, {"Strike dice": 15, "Defense dice": 5, "Weapon dice": 13})
    assert (
        page.sentence.text()
        == "✗ The weapon roll is 13, and 2d6 shows 2 to 12. Type what the dice show, with no bonus."
    )
    player.press("Ctrl+Return")
    assert (page.apply.isEnabled(), pools(player, THUG)["health"]) == (False, 30)
    fill(player, {"Weapon dice": 12})
    assert "for 16 damage" in page.sentence.text()


def test_a_seed_gives_the_same_account_again(player):
    told = []
    for seed in (5, 6, 5):
        fill(player, {"Seed": seed})
        told.append(player.screen.page.attack.account.toPlainText())
    assert told[0] == told[2] != told[1]


def test_a_layer_takes_no_more_than_reaches_it(player):
    page = player.screen.page.attack
    fill(player, {"Strike dice": 15, "Defense dice": 5})
    fill(player, {"Weapon dice": 8})
    part(player, "Situation")
    tick(player, "Other numbers")
    fill(player, {"Armor DR all over": 50})
    assert page.account.toPlainText().splitlines()[0] == "14 → -1 Defense score → -13 Armor → 0"
    assert page.sentence.text() == "Security guard hits Street thug, but nothing gets through."
    assert page.chart.series[0].points == {0: 14, 1: 13, 2: 0}


def test_a_called_shot_leaves_its_condition_and_the_unconscious_do_not_dodge(player):
    part(player, "Situation")
    pick(player, "Called shot", "Head")
    part(player, "Dice")
    fill(player, {"Strike dice": 19, "Defense dice": 2})
    fill(player, {"Weapon dice": 2})
    fill(player, {"Save dice": 1})
    player.click("Apply")  # 2 + 6, less Defense 1 and Toughness 1. The save of -8 is 14 short.
    next_round(player, "Security guard")
    assert (pools(player, THUG)["health"], row(player, THUG).note) == (24, "Incapacitated, 13 rounds")
    assert "Unopposed" in player.screen.page.attack.account.toPlainText()


def test_a_stance_that_is_ticked_in_combat_counts_down(playing):
    player = playing(fault("rage"))
    player.press("Ctrl+T")
    tick(player, "Rage, raging")
    run_duel(player, "Rage")
    assert row(player, "Rage").note == "Rage, 6 rounds"  # 4, and Stamina 2 while it lasts.
    for _ in range(6):
        command(player, "Next round")
    assert row(player, "Rage").note == "Exhausted"


def test_the_off_hand_has_its_own_attack_in_each_round(playing):
    player = playing(plain(name="Lefty", features=features("two-weapon-fighting")))
    player.press("Ctrl+T")
    pick(player, "Attack", "Fists, off hand")
    page = run_duel(player, "Lefty")
    pick(player, "Attack", "Fists, off hand")
    fill(player, {"Strike dice": 19, "Defense dice": 2})
    assert "- 2 off hand" in page.account.toPlainText()
    player.click("Apply")
    assert page.sentence.text() == "No action is left for Fists, off hand in this round."
    next_round(player, "Lefty")
    assert page.apply.isEnabled() and page.attack.currentText().startswith("Fists, off hand")


def test_the_targets_temporary_points_are_shown_and_lost_first(playing):
    player = playing(plain(name="Shielded", augmentations=[{"id": "kinetic-shield"}]))
    player.press("Ctrl+T")
    player.click("Swap")
    tick(player, "Target's Kinetic Shield")
    run_duel(player, THUG)
    fill(player, {"Strike dice": 19, "Defense dice": 2})
    fill(player, {"Weapon dice": 3})
    player.click("Apply")  # The thug's club does 1d6+4.
    assert (pools(player, "Shielded")["temporary"], pools(player, "Shielded")["health"]) == (33, 30)


def test_the_failure_that_is_shown_is_the_one_applied(start):
    stock(ace(FIGHTER))
    player = start()
    player.click("Combat")
    pick(player, "Attacker", "Mule")
    pick(player, "Target", "Mule")
    page = run_duel(player, "Mule")
    target = page.target.text().removeprefix("→ ")
    pick(player, "Attack", "Pulse Laser")
    fill(player, {"Strike dice": 20, "Defense dice": 2, "Weapon dice": 20, "Failure dice": 2})
    fill(player, {"Failed weapon dice": 3})
    assert "shows 1 to 2" in page.sentence.text()
    fill(player, {"Failed weapon dice": 1})
    assert "Anti-Tank Guided Missile" in page.account.toPlainText()
    player.click("Apply")  # 2 x 20 + 3 + 4, less Defense 11 and armor 10.
    assert pools(player, target)["structure"] == 74
    assert row(player, target).note == "Anti-Tank Guided Missile out of order"
    part(player, "Fighter")
    click_on(player, target)
    player.click("Repair Anti-Tank Guided Missile")
    assert row(player, target).note == ""


def test_combat_hands_over_its_switches_and_goes_back_to_a_fight_under_way(start):
    player = guard_against_thug(start())
    pick(player, "Range", "Medium")
    tick(player, "Other numbers")
    fill(player, {"Defense": 2})
    page = run_duel(player, "Security guard")
    # +6, less 5 for the range, must beat +2: 171 of the 400 pairs of faces, and 2 more by a natural 20.
    assert page.odds.text().startswith("On Street thug: 43% to hit")
    assert page.tabs.tabText(1) == "Situation (2)"
    command(player, "Next round")
    player.click("Combat")
    pick(player, "Attacker", "Security guard")
    pick(player, "Target", THUG)
    player.click("Run this fight")
    assert (player.screen.page.round.text(), len(on_disk())) == ("Round 2", 1)
