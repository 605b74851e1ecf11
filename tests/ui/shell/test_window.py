"""At 1280x720 nothing covers a control, and the long tables have room."""

from itertools import permutations

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QAbstractButton, QDialog, QMenuBar

from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.library.screen import Shelf
from tests.support import case
from tests.ui.player import stock


@pytest.mark.parametrize("as_on_macos", [False, True])
def test_a_long_remark_covers_no_button_and_no_menu(editing, monkeypatch, as_on_macos):
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda _: as_on_macos)
    player = editing(case("soldier"))
    window, menus = player.window, player.window.menuBar()
    menus.setVisible(not as_on_macos)
    player.step("features")
    notify(window, "A long remark. " * 40, ("Undo", print))
    toast = player.toast()
    buttons = [each for each in player.shown(QAbstractButton) if not toast.isAncestorOf(each)]
    places = [QRect(each.mapTo(window, QPoint()), each.size()) for each in buttons]
    places += [menus.actionGeometry(action) for action in menus.actions()]
    assert not [place for place in places if place.intersects(toast.geometry())]
    assert window.rect().contains(toast.geometry())
    assert toast.geometry().bottom() < window.centralWidget().y()


@pytest.mark.parametrize(
    ("room", "fills"), [((1920, 1032), False), ((1366, 728), True), ((1080, 1872), True), ((800, 800), False)]
)
def test_the_first_window_fills_a_screen_that_is_too_small_for_its_usual_size(
    start, monkeypatch, room, fills
):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(*room))
    assert start().window.isMaximized() == fills


def test_a_dialogs_remark_is_shown_beside_the_menus(start):
    player = start()
    notify(QDialog(player.window), "Backed up.")
    assert player.toast().window() is player.window


def test_no_change_of_shelf_widens_the_window(start):
    stock(case("soldier"), case("ability-5"))
    player = start()
    player.window.showNormal()
    player.window.resize(1280, 720)
    player.click("Delete")
    for before, after in permutations(Shelf, 2):
        for shelf in (before, after):
            player.shelf(shelf)
        assert player.window.width() == 1280


def test_the_skill_table_shows_fourteen_rows_whatever_is_highlighted(editing):
    player = editing(case("soldier"))
    player.window.showNormal()
    player.window.resize(1280, 720)
    table = player.step("skills").table
    for row in (1, 2, 6):
        player.click_row(table, row)
        assert table.viewport().height() // table.rowHeight(row) >= 14
