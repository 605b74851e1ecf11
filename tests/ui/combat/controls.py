"""Reading and working the Combat screen."""

from PySide6.QtWidgets import QComboBox, QWidget

from tests.ui.player import pick_row


def pick(player, name, text):
    (box,) = player.shown(QComboBox, name)
    rows = [row for row in range(box.count()) if box.itemText(row).startswith(text)]
    (row,) = [row for row in rows if box.itemText(row) == text] or rows
    pick_row(box, row)
    player.settle()


def figures(*tiles):
    return [tile.value.text() for tile in tiles]


def fill(player, values):
    for name, text in values.items():
        player.fill(name, str(text))
        player.settle()


def names(player):
    return {each.accessibleName() for each in player.shown(QWidget)}


def rows(tree):
    items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return [[item.text(column) for column in range(tree.columnCount())] for item in items]


def guard_against_thug(player):
    player.click("Combat")
    pick(player, "Attacker", "Security guard")
    pick(player, "Target", "Street thug")
    return player
