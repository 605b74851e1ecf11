"""What a player does with the mouse and the keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def click(button):
    assert button.isVisible() and button.isEnabled()
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def type_over(field, text, *, enter=False):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    if enter:
        QTest.keyClick(field, Qt.Key.Key_Return)


def find(browser, name):
    type_over(browser.search, name)
    assert browser.current.entry.name == name
    return browser.current


def pick(box, value):
    assert box.isVisible() and box.isEnabled()
    row = list(box.options).index(value)
    while box.currentIndex() != row:
        QTest.keyClick(box, Qt.Key.Key_Down if box.currentIndex() < row else Qt.Key.Key_Up)


def open_taken(picker, row, column=0):
    tabs = picker.held.tabs
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(1).center())
    cell = picker.taken.visualRect(picker.taken.model().index(row, column))
    QTest.mouseClick(picker.taken.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())


def taken(picker):
    items = map(picker.taken.topLevelItem, range(picker.taken.topLevelItemCount()))
    return [tuple(item.text(column) for column in range(3)) for item in items]


def read(view):
    """Its text, with a bar between the cells of a table and between lines."""
    return "|".join(filter(None, view.toPlainText().splitlines()))
