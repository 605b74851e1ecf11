"""Uses the tracker as a GM does."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tangent_builder.library.prepared.store import ENCOUNTERS, Prepared
from tangent_builder.play.encounter.model import Encounter
from tangent_builder.ui.encounters.tracker.order_rows import member_boxes
from tests.ui.combat.controls import pick


def open_fight(player, *sides):
    listed = [{"name": name, "fighters": side} for name, side in zip(("Party", "Foes"), sides, strict=True)]
    encounter = Encounter.model_validate({"name": "Docks", "sides": listed})
    stored = Prepared(player.window.library.database, ENCOUNTERS).add(encounter, "")
    player.window.open("encounters", encounter_id=stored.id)
    player.settle()
    return player


def run_duel(player, attacker):
    """From Combat, for one attack at a time."""
    player.click("Run this fight")
    pick(player, "Attacker", attacker)
    attack = player.screen.page.attack
    if attack.every_action.isEnabled():
        attack.every_action.click()
    return attack


def part(player, name):
    """A tab of the tracker, or of its Attack tab."""
    view = player.screen.page
    tabs = view.attack.tabs if name in ("Dice", "Situation") else view.tabs
    tabs.setCurrentIndex(next(at for at in range(tabs.count()) if tabs.tabText(at).startswith(name)))
    player.settle()


def row(player, name):
    return next(each for each in player.screen.page.order.rows if each.name == name)


def click_on(player, name, keys=Qt.KeyboardModifier.NoModifier, member=0):
    order = player.screen.page.order
    index = order.model().index(order.rows.index(row(player, name)))
    order.scrollTo(index)
    box = order.visualRect(index)
    on_name = QPoint(box.center().x(), box.top() + 10)
    spot = list(member_boxes(box, row(player, name)))[member - 1][1].center() if member else on_name
    QTest.mouseClick(order.viewport(), Qt.MouseButton.LeftButton, keys, spot)
    player.settle()


def pools(player, name):
    return {key: each.now for key, each in row(player, name).fighters[0].now.pools.items()}


def command(player, text):
    (action,) = [each for each in player.screen.page.more.menu().actions() if each.text() == text]
    action.trigger()
    player.settle()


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
