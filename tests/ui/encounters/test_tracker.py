"""Running a fight of several. A gunner has two actions, one defense, DR 8, Toughness 1 and Health 45."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMessageBox

from tangent_builder.library.play_format import dump_state, parse_state
from tangent_builder.play.state import PlayState
from tests.play.encounter.sides import deadeye, gunner
from tests.ui.combat.controls import fill, names, pick
from tests.ui.encounters.preparing import on_disk, turn_to
from tests.ui.encounters.running import click_on, command, open_fight, part, pools, row
from tests.ui.play.controls import guard, hit, tick
from tests.ui.player import stock

CTRL = Qt.KeyboardModifier.ControlModifier


def begin(player, party, foes, **initiative):
    view = turn_to(open_fight(player, party, foes), "Run")
    fill(player, {f"Initiative of {name.replace('_', ' ×')}": total for name, total in initiative.items()})
    player.press("F8")
    return view


def test_initiative_is_typed_or_rolled_and_a_squad_takes_its_turn_in_one_step(start):
    player = start()
    view = begin(player, [gunner("Ada"), gunner("Bo")], [deadeye("Pirate", 3)], Ada=98, Pirate_3=99)
    assert [(each.name, each.initiative) for each in view.order.rows[:2]] == [
        ("Pirate ×3", "99"),
        ("Ada", "98"),
    ]
    assert view.order.rows[2].initiative.lstrip("-").isdigit()
    click_on(player, "Ada")
    click_on(player, "Bo", CTRL)
    assert view.attack.target.text() == "→ Ada and Bo"
    assert view.attack.sentence.text().endswith("Ada and Bo go down.")
    player.press("Ctrl+Return")
    assert (view.turn.text(), view.attack.sentence.text()) == ("Won by Foes", "No foe is left standing.")
    assert on_disk()[0].fight.log[-1].lead.endswith("Down: Ada, Bo")
    player.click("Undo")
    assert (view.turn.text(), pools(player, "Ada")["health"]) == ("Turn: Pirate ×3", 45)


def test_a_turn_is_one_key_and_the_target_is_kept_for_the_next_round(start):
    player = start()
    tough = {"health": 900}
    foes = [gunner("Boss", overrides=tough), gunner("Robot", overrides={"health": 800})]
    view = begin(player, [gunner("Ada", overrides=tough)], foes, Ada=3, Boss=2, Robot=1)
    assert view.attack.target.text() == "→ Robot"
    click_on(player, "Boss")
    player.press("Ctrl+Shift+Return")
    assert (view.turn.text(), view.attack.target.text()) == ("Turn: Boss", "→ Ada")
    assert (row(player, "Ada").remaining, row(player, "Robot").remaining) == (
        "0 actions · 1 defense",
        "2 actions · 1 defense",
    )
    player.press("F8", "F8")
    assert (view.round.text(), view.attack.target.text()) == ("Round 2", "→ Boss")
    player.click("Reload")
    assert view.attack.attack.currentText().endswith("40 left")


def test_an_area_attack_has_one_roll_for_all_and_they_may_resist_a_concussion(start):
    player = start()
    thrower = gunner("Ada", items=[{"id": "high-explosive-grenade"}])
    view = begin(player, [thrower], [gunner("Pirate", 2)], Ada=99)
    pick(player, "Attack", "High")
    assert view.attack.area.isChecked()
    if view.attack.every_action.isEnabled():
        view.attack.every_action.click()
    fill(player, {"Strike dice": 19, "Pirate 1: Defense dice": 2, "Pirate 2: Defense dice": 2})
    fill(player, {"Weapon dice": 30})
    tick(player, "Tries to reduce the concussion")
    player.click("Apply")
    one, other = (each.now.wounds for each in row(player, "Pirate ×2").fighters)
    assert one == other
    assert 45 - one.vitality > 0 and abs(one.vitality - one.health) <= 1


def test_harm_by_hand_comes_to_all_who_are_marked_and_a_squad_unfolds(start):
    player = start()
    view = begin(player, [gunner("Ada")], [gunner("Pirate", 3)], Ada=99)
    click_on(player, "Pirate ×3")
    hit(player, 20)  # Less DR 8 and Toughness 1.
    assert [each.now.wounds.health for each in row(player, "Pirate ×3").fighters] == [34, 34, 34]
    click_on(player, "Pirate ×3")
    player.press("Right")
    click_on(player, "Pirate 2")
    player.press("F6")
    player.type("5")
    player.press("Return", "F7")
    pick(player, "Condition", "Blinded")
    fill(player, {"Rounds": 3})
    player.press("Ctrl+Return")
    assert [each.now.wounds.health for each in row(player, "Pirate ×3").fighters] == [34, 39, 34]
    assert [row(player, f"Pirate {number}").note for number in (1, 2)] == ["", "Blinded, 3 rounds"]
    player.click("Close")
    player.click("Roll Fortitude")
    assert view.latest.text().startswith("Pirate 2: Fortitude")
    player.click("Attack with Medium Rifle")
    assert (view.attack.attacker.currentText(), view.attack.target.text()) == ("Pirate 2", "→ Ada")
    assert "Seed" in names(player)


def answer(player, *captions):
    """Each question in turn. Gives what they said."""
    asked = []

    def answer_one():
        (box,) = player.shown(QMessageBox)
        asked.append(box.text())
        if len(asked) < len(captions):
            QTimer.singleShot(0, answer_one)
        next(
            each for each in box.buttons() if each.text().replace("&", "") == captions[len(asked) - 1]
        ).click()

    QTimer.singleShot(0, answer_one)
    command(player, "Carry wounds to Play…")
    return asked


def test_wounds_go_to_play_and_never_silently_over_newer_ones(start):
    (character,) = stock(guard())
    player = start()
    library, key = player.window.library, str(character.id)

    def in_play():
        return parse_state(library.play.load(key), library.evaluation(key))

    begin(player, [{"character": character, "source": "library"}], [gunner("Pirate")], Pirate=99)
    for lost in (8, 16):  # Each blow of 10 meets Toughness 2.
        hit(player, 10)
        answer(player, "Carry them")
        assert in_play().health_lost == lost
    library.play.save(key, dump_state(PlayState(health_lost=25)))
    hit(player, 3)
    asked = answer(player, "Carry them", "Cancel")
    assert "In Play: Health 5 of 30\nIn this fight: Health 13 of 30" in asked[1]
    assert in_play().health_lost == 25
    answer(player, "Carry them", "Replace it")
    assert (in_play().health_lost, in_play().log[-1].title) == (17, "Back from the fight: Docks")


def test_the_forecast_in_mid_fight_keeps_the_order_that_was_rolled(start):
    player = start()
    view = begin(player, [deadeye("Ada")], [deadeye("Pirate")], Ada=2, Pirate=1)
    part(player, "Forecast")
    player.qtbot.waitUntil(view.forecast.work.is_idle)
    assert view.forecast.wins.value.text() == "100%"
