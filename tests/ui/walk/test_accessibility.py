"""Every screen, tab and dialog, for somebody with only a keyboard, a screen reader or a small screen."""

import importlib
import pkgutil
import re
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QLineEdit, QTabBar, QWidget

from tangent_builder import ui
from tangent_builder.bundled import RESOURCES
from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.model import Award
from tangent_builder.exchange.readings import read_character
from tangent_builder.ui.about import LicenceDialog
from tangent_builder.ui.builder.step_list import STEPS
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.help.window import HelpWindow
from tangent_builder.ui.kit.list_dialog import ListDialog
from tangent_builder.ui.shared import characters
from tangent_builder.ui.shared.campaigns.reading import HouseRulesDialog
from tangent_builder.ui.shared.fight.trays import FOLD
from tangent_builder.ui.shared.importing import import_files
from tangent_builder.ui.shell.opening_screen import OpeningScreen
from tangent_builder.ui.shell.screen import Screen
from tests.brews import EXAMPLE
from tests.support import case_path, plain
from tests.ui.encounters import preparing
from tests.ui.gm import gm
from tests.ui.player import pick_row
from tests.ui.walk.audit import SMALL, faults, misfits, unexplained
from tests.ui.walk.walker import Walker, front


class Tour:
    def __init__(self, player, folder):
        self.player, self.faults, self.seen = player, {}, set()
        player.window.showNormal()
        self._walker = Walker(player.window, 0, folder, ())

    def look(self, done=()):
        """At what is in front, and at each of its tabs."""
        self._walker.settle()
        self.player.window.resize(SMALL)
        self._walker.settle()
        top = front()
        bars = [each for each in top.findChildren(QTabBar) if each.isVisible() and each not in done]
        if bars:
            for tab in filter(bars[0].isTabVisible, range(bars[0].count())):
                bars[0].setCurrentIndex(tab)
                self.look((*done, bars[0]))
            bars[0].setCurrentIndex(0)
            self._walker.settle()
            return
        self.seen |= {kind for each in self.player.shown(QWidget) for kind in type(each).__mro__}
        for fault in (*faults(top), *unexplained(top), *misfits(top)):
            self.faults.setdefault(fault, top.windowTitle())

    def visit(self, *ways):
        """Each way is a key or a button. A dialog that it opens is closed again."""
        for way in ways:
            if re.match(r"Ctrl\+|F\d", way):
                self.player.press(way)
            else:
                self.player.shown(QAbstractButton, way)[0].click()
            self.look_and_close()

    def look_and_close(self):
        self.look()
        self._walker.close_dialogs()


def places():
    for module in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        for each in vars(importlib.import_module(module.name)).values():
            ours = isinstance(each, type) and each.__module__ == module.name
            if ours and issubclass(each, Screen | StepPage | QDialog):
                yield each


def tour_builder(tour, player):
    for step in STEPS:
        player.step(step.id)
        tour.look()
        if step.id == "skills":
            tour.visit("Who pays…")
        if step.id == "property":
            tour.visit("Custom item…")
        if step.id == "companions":
            tour_companions(tour, player)
    player.screen.page.tabs.setCurrentIndex(1)
    player.screen.page.ledger.setFocus()
    player.press("End")
    tour.visit("Correct…", "Ctrl+K", "Ctrl+B", "Ctrl+Shift+Y", "Ctrl+E")
    tour.visit("Try a variant", "Compare with the original", "F4")


def tour_companions(tour, player):
    for kind, ready in (("companion", ""), ("vehicle", "Picket Drone")):
        player.shown(QAbstractButton, f"Add a {kind}")[0].click()
        tour.look()
        front().browser.search.setText(ready)
        front().add.click()
        tour.look()
    player.screen.page.roster.setCurrentRow(0)
    player.screen.page.show_tab("parts")
    tour.visit("Custom part…")


def tour_combat(tour, player):
    player.press("Ctrl+T")
    tour.visit("Run this fight")
    player.press("Ctrl+T")
    (systems,) = player.shown(QComboBox, "Damage system")
    for row in range(systems.count()):
        pick_row(systems, row)
        tour.look()


def tour_encounters(tour, player):
    tour.visit("Ctrl+Shift+G")
    preparing.turn_to(player, "Prepare")
    player.click("Add the party")
    preparing.add(player, "pirate", 6)
    tour.visit("New NPC…")
    preparing.turn_to(player, "NPCs")
    for name in ("New NPC", "Roll a story", "DR"):
        player.click(name)
    tour.look()


def tour_homebrew(tour, player):
    tour.visit("Ctrl+Shift+H", "New pack", "Ctrl+L")
    import_files(player.window, [EXAMPLE])
    player.press("Ctrl+Shift+H")
    kinds = player.shown(QAbstractButton, "New entry")[0].menu().actions()
    next(each for each in kinds if not each.isSeparator()).trigger()
    tour.look_and_close()
    entries = player.screen.entries
    for row in range(entries.model().rowCount()):
        player.click_row(entries, row)
        tour.look()


@pytest.mark.trial
def test_every_screen_fits_every_control_has_a_name_and_is_in_reach_and_no_keys_clash(start, home, tmp_path):
    tour = Tour(start(), tmp_path)
    player = tour.player
    tour.look()
    tour.visit("Start from an archetype", "Surprise me", "New campaign")
    HouseRulesDialog(player.window, core_campaign()).open()
    tour.look_and_close()
    player.press("Ctrl+L")
    for command in ("About Tangent Builder", "Backups…"):
        player.command(command).trigger()
        tour.look_and_close()
    player.window.help_wanted.emit("basics")
    (helping,) = player.shown(HelpWindow)
    helping.hide()
    helping.open()  # The tour follows only what holds the window.
    tour.look_and_close()
    LicenceDialog(player.window).open()
    tour.look_and_close()
    ListDialog(player.window, "What the import did", "", {"Ada": ["A line"]}).open()
    tour.look_and_close()

    adept = read_character(RESOURCES / "samples" / "2-adept.tangent.json")
    characters.edit_copy(player.window, adept.model_copy(update={"awards": (Award(points=5),)}), "")
    tour_builder(tour, player)
    tour.visit("Ctrl+R", FOLD)
    for name in ("Roll Fortitude", "Attack with Staff"):
        player.click(name)
        tour.look()
    tour.visit("F5", "F6", "F7", "Add loot…", "Ctrl+L")
    tour_combat(tour, player)
    tour_encounters(tour, player)
    tour_homebrew(tour, player)
    player.window.open("file", paths=[case_path("three-faults")])
    tour.look()
    gm.sit_down(player)
    tour.look()
    gm.drop(player, case_path("ability-5"), case_path("soldier"))
    tour.look()
    for health in (1, 2):
        gm.drop(player, gm.submit(tmp_path, "ada", health=health))
    tour.visit("Versions…")
    player.click("Health")
    player.click("Veto")
    tour.look()
    player.screen.tabs.setCurrentWidget(player.screen.awards)
    tour.visit("Give an award…")

    with closing(sqlite3.connect(home / "library.sqlite")) as connection, connection:
        connection.execute("UPDATE packs SET document = x'7b'")
    player.command("Damaged items…").trigger()
    tour.look_and_close()

    assert not tour.faults, "\n".join(f"{place}: {fault}" for fault, place in tour.faults.items())
    assert set(places()) - tour.seen == {OpeningScreen}  # It has no controls.


def test_no_field_takes_the_key_of_a_command(editing):
    """The offscreen platform lacks X11's editing keys, so this field claims every key instead."""

    class Greedy(QLineEdit):
        def event(self, event):
            if event.type() == QEvent.Type.ShortcutOverride:
                event.accept()
                return True
            return super().event(event)

    def claims(combination):
        asking = QKeyEvent(QEvent.Type.ShortcutOverride, combination.key(), combination.keyboardModifiers())
        asking.ignore()
        QApplication.sendEvent(field, asking)
        return asking.isAccepted()

    player = editing(plain())
    field = Greedy(player.screen)
    field.show()
    field.setFocus()
    keys = [key for action in player.window.findChildren(QAction) for key in action.shortcuts()]
    assert {"Ctrl+E", "Ctrl+K", "Ctrl+D", "Ctrl+B"} <= {key.toString() for key in keys}
    assert [key.toString() for key in keys if claims(key[0])] == []
    assert claims(Qt.KeyboardModifier.ControlModifier | Qt.Key.Key_C)
