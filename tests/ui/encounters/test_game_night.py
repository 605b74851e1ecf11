"""A whole fight, from an empty screen to the wounds in Play."""

import pytest

from tangent_builder.library.play_format import parse_state
from tests.ui.combat.controls import fill, pick
from tests.ui.encounters.preparing import add, enter, on_disk, samples, sides
from tests.ui.encounters.running import answer, click_on, row
from tests.ui.play.controls import hit
from tests.ui.player import stock

pytestmark = pytest.mark.trial


def test_six_pirates_a_boss_and_a_robot_are_prepared_and_run_for_three_rounds_against_five(start):
    party = stock(*samples())
    player = enter(start())
    player.click("Add the party")
    for typed in ("6 pirates", "pirate boss", "guard robot"):
        add(player, typed)
    assert [sum(count for _, count in side) for side in sides(player)] == [5, 8]
    player.click("Run the fight")
    fill(player, {"Initiative of Mara Voss": 99, "Initiative of Pirate ×6": 98})
    player.press("F8")

    view = player.screen.page
    click_on(player, "Pirate ×6", member=3)
    fill(player, {"attack 1: Strike dice": 17, "attack 1: Defense dice": 3, "attack 1: Weapon dice": 15})
    # 15 + 15, less Defense 5, DR 8 and Toughness 1.
    assert "1. Pirate 3: hit for 16" in view.attack.account.toPlainText()
    player.press("Ctrl+Shift+Return")
    assert view.turn.text() == "Turn: Pirate ×6"
    player.press("Ctrl+Z")
    assert [each.now.wounds.health for each in row(player, "Pirate ×6").fighters] == [45] * 6
    click_on(player, "Pirate boss")
    player.press("F7")
    pick(player, "Condition", "Blinded")
    fill(player, {"Rounds": 9})
    player.press("Ctrl+Return")
    click_on(player, "Hrodna Stonewake")
    hit(player, 30)

    while (saved := on_disk()[0].fight).round <= 3:
        player.press("Ctrl+L", "Ctrl+Shift+G")  # Each turn begins from what is on disk.
        player.press("Ctrl+Shift+Return")
        assert (on_disk()[0].fight.round, on_disk()[0].fight.turn) != (saved.round, saved.turn)
    assert sum("→" in each.title for each in saved.log) >= 8

    answer(player, "Carry them")
    library = player.window.library
    (key,) = (str(each.id) for each in party if each.name == "Hrodna Stonewake")
    lost = parse_state(library.play.load(key), library.evaluation(key)).health_lost
    assert lost == row(player, "Hrodna Stonewake").fighters[0].now.state.health_lost > 0
