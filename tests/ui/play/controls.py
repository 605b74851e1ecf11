"""Reading and working the Play screen."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QTabBar,
)

from tangent_builder.bundled import RESOURCES
from tangent_builder.exchange.readings import read_character
from tangent_builder.ui.shared.fight.trays import FOLD
from tests.support import plain
from tests.ui.player import pick_text


def sample(name):
    return read_character(RESOURCES / "samples" / f"{name}.tangent.json")


def guard(**keys):
    """Vitality 30, Health 30, Karma 3, Toughness 2, Fortitude 6, Might 2, and no armor."""
    return plain(name="Guard", abilities={"stamina": 2}, **keys)


def pool(player, key):
    return player.screen.vitals.meters[key].figure.text()


def latest(player):
    """The title of the top card."""
    return card(player).facts or card(player).name


def card(player):
    return player.screen.log.spots[0].cell


def ready(player, name):
    """Opens the options for this roll, and keeps them open."""
    (fold,) = player.shown(QAbstractButton, FOLD) or [None]
    if not fold:
        player.click("Close")
        ready(player, name)
        return
    if fold.accessibleDescription() == "Folded":
        player.click(FOLD)
    player.click(name)


def rolls(player):
    view = player.screen.sheet.view
    return [view.name_of(spot) for spot in view.spots if spot.cell.roll and not spot.chip]


def forecast(player):
    return player.screen.trays.tray.forecast.text()


def life(player):
    banner = player.screen.vitals.life
    return banner.text() if banner.isVisible() else ""


def figure(player, name):
    return player.cell(name).figure


def pick(player, name, text):
    (choice,) = player.shown(QComboBox, name)
    pick_text(choice, text)


def tick(player, name):
    (box,) = player.shown(QAbstractButton, name)
    QTest.keyClick(box, Qt.Key.Key_Space)


def choose(player, name, start):
    (control,) = player.shown(QAbstractButton, name)
    menu = control.menu()
    menu.popup(control.pos())
    (action,) = [each for each in menu.actions() if each.text().startswith(start)]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    menu.close()
    player.settle()


def tab(player, name):
    bar = player.screen.tabs.findChild(QTabBar)
    place = [bar.tabText(index) for index in range(bar.count())].index(name)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(place).center())
    player.settle()


def hit(player, damage):
    player.press("F5")
    player.type(str(damage))
    player.press("Return")


def afflict(player, name, rounds=0):
    player.click("Add a condition")
    pick(player, "Condition", name)
    player.fill("Rounds", str(rounds))
    player.click("Add the condition")


def switcher(player):
    (bar,) = player.shown(QTabBar, "Who is played")
    return [bar.tabText(place) for place in range(bar.count())]


def switch(player, place):
    (bar,) = player.shown(QTabBar, "Who is played")
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(place).center())
    player.settle()
