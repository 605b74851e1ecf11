"""What stands between a window and somebody with only a keyboard or a screen reader."""

import os
import re
from collections import Counter

from PySide6.QtCore import QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QRadioButton,
    QScrollArea,
    QTabBar,
)

from tangent_builder.reports.mentions import mentions
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.ui.help.screen_text import passages
from tangent_builder.ui.shared.marks import StatTile
from tests.ui.walk.walker import controls, describe, press

NOT_THE_GAMES = {"PDF", "PNG", "GIF", "BMP", "MB", "GNU", "GPL", "LLC", "ICU", "AI", "ID"}

SMALL = QSize(960, 600)
"""As low as a 1024x600 screen, and as narrow as half of a 1920 one."""
TAB_KEYS = ("Tab", "Shift+Tab") if "TANGENT_WALK" in os.environ else ("Tab",)


def faults(window):
    return [*_nameless(window), *_out_of_reach(window), *_clashes(window), *_turned_by_the_wheel(window)]


def unexplained(window):
    """Abbreviations and stat tiles for which the glossary has nothing."""
    book = core_rulebook()
    lines = {line for each in passages(window) for line in each.text.splitlines() if not line.isupper()}
    for line in lines:
        for word in re.finditer(r"\b[A-Z]{2,3}b?\b", line):
            known = (found.start <= word.start() < found.end for found in mentions(book, line))
            if word[0] not in NOT_THE_GAMES and not any(known):
                yield f"{word[0]} has no meaning in the glossary"
    for tile in window.findChildren(StatTile):
        if tile.isVisible() and type(tile) is StatTile and not any(mentions(book, tile.accessibleName())):
            yield f"{describe(tile)} has no meaning in the glossary"


def misfits(window):
    """What does not fit a small window, which is where the tour is made."""
    if window.size().expandedTo(SMALL) != SMALL:
        screen = getattr(window, "current", window)
        page = getattr(screen, "page", screen)
        yield f"{type(page).__name__} makes it {window.width()}x{window.height()}"
    for area in window.findChildren(QScrollArea):
        fixed = area.horizontalScrollBarPolicy() == Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        if fixed and area.isVisible() and (lost := area.widget().width() - area.viewport().width()) > 0:
            yield f"{type(area.widget()).__name__} in {type(area.parent()).__name__} is cut off by {lost} px"


def _turned_by_the_wheel(window):
    for control in controls(window):
        if isinstance(control, QComboBox | QAbstractSpinBox):
            shown = control.currentText if isinstance(control, QComboBox) else control.text
            before, keys = shown(), (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
            for turn in (120, -120):
                way = QPoint(), QPoint(0, turn)
                event = QWheelEvent(QPointF(), QPointF(), *way, *keys, Qt.ScrollPhase.NoScrollPhase, False)
                QApplication.sendEvent(control, event)
                if shown() != before:
                    yield f"{describe(control)} is changed by the wheel"
                    break


def _focus_of(control):
    return _focus_of(control.focusProxy()) if control.focusProxy() else control


def _takes_focus(control):
    return _focus_of(control).focusPolicy() != Qt.FocusPolicy.NoFocus


def _stops(window):
    """Not text that can only be selected, nor the picture in a search field."""
    found = {_focus_of(each) for each in controls(window)}
    return {
        each
        for each in found
        if (_takes_focus(each) or isinstance(each, QAbstractButton))
        and not (isinstance(each, QLabel) or isinstance(each.parent(), QLineEdit))
    }


def _nameless(window):
    for control in filter(_takes_focus, _stops(window)):
        caption = control.text() if isinstance(control, QAbstractButton) else ""
        if isinstance(control, QTabBar):
            caption = control.tabText(control.currentIndex())
        if not any(letter.isalnum() for letter in control.accessibleName() or caption):
            yield f"{describe(control)} in {type(control.parent()).__name__} has no name"


def _has_other_keys(control):
    """Arrows move within a group of buttons, scroll tabs and step numbers."""
    beside = control.parent()
    steps = not _takes_focus(control) and beside.findChildren(
        QAbstractSpinBox, options=Qt.FindChildOption.FindDirectChildrenOnly
    )
    grouped = isinstance(control, QAbstractButton) and control.group() and control.group().exclusive()
    return grouped or isinstance(control, QRadioButton) or isinstance(beside, QTabBar) or bool(steps)


def _out_of_reach(window):
    wanted = {each for each in _stops(window) if not _has_other_keys(each)}
    for key in TAB_KEYS:
        reached = []
        press(key)
        while (focused := QApplication.focusWidget()) not in reached:
            reached.append(focused)
            press(key)
        if focused is not reached[0]:
            yield f"{key} is trapped at {describe(focused)}"
        for control in wanted - set(reached):
            yield f"{key} misses {describe(control)} in {type(control.parent()).__name__}"


def _clashes(window):
    def own(kind):
        found = window.findChildren(kind)
        return [each for each in found if each.isEnabled() and each.parent().isWidgetType()]

    def here(widget):
        return widget.isVisible() and widget.window() is window

    def letters(menu):
        return [QKeySequence.mnemonic(each.text()) for each in menu.actions()]

    keys = [key for each in own(QAction) if here(each.parent()) for key in each.shortcuts()]
    keys += [key for each in own(QShortcut) if here(each.parent()) for key in QShortcut.keys(each)]
    keys += [each.shortcut() for each in own(QAbstractButton) if here(each)]
    keys += [key for bar in own(QMenuBar) for key in letters(bar)]
    for place, some in [("the window", keys), *((each.title(), letters(each)) for each in own(QMenu))]:
        counts = Counter(key.toString() for key in some)
        yield from (f"{key} is bound twice in {place}" for key, count in counts.items() if key and count > 1)
