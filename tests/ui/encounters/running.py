"""Uses the tracker as a GM does."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tangent_builder.library.prepared.store import ENCOUNTERS, Prepared
from tangent_builder.play.encounter.model import Encounter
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


def click_on(player, name, keys=Qt.KeyboardModifier.NoModifier):
    order = player.screen.page.order
    index = order.model().index(order.rows.index(row(player, name)))
    order.scrollTo(index)
    QTest.mouseClick(order.viewport(), Qt.MouseButton.LeftButton, keys, order.visualRect(index).center())
    player.settle()


def pools(player, name):
    return {key: each.now for key, each in row(player, name).fighters[0].now.pools.items()}


def command(player, text):
    (action,) = [each for each in player.screen.page.more.menu().actions() if each.text() == text]
    action.trigger()
    player.settle()
