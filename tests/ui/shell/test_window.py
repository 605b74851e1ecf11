"""At 1280x720 nothing covers a control, and the long tables have room."""

from itertools import permutations

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton

from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.library.screen import Shelf
from tests.support import case
from tests.ui.player import stock


def test_a_long_remark_covers_no_button_and_no_menu(editing):
    player = editing(case("soldier"))
    window, menus = player.window, player.window.menuBar()
    player.step("features")
    notify(window, "A long remark. " * 40, ("Undo", print))
    toast = player.toast()
    buttons = [each for each in player.shown(QAbstractButton) if not toast.isAncestorOf(each)]
    places = [QRect(each.mapTo(window, QPoint()), each.size()) for each in buttons]
    places += [menus.actionGeometry(action) for action in menus.actions()]
    assert not [place for place in places if place.intersects(toast.geometry())]
    assert window.rect().contains(toast.geometry())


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
