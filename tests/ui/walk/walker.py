"""Clicks and types at random on whatever the window shows."""

import os
from collections import deque
from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt, QThread, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

SEED = int(os.environ.get("TANGENT_WALK_SEED", "1"))
LEFT = Qt.MouseButton.LeftButton
KEYS = (
    *("Tab", "Shift+Tab", "Return", "Space", "Down") * 3,
    *("Up", "Left", "Right", "Home", "End", "PgDown", "Escape", "Delete", "Backspace", "+", "-", "3"),
)
NUMBERS = ("0", "1", "2", "3", "5", "12", "-1", "-7", "100", "99999999999", "")
WORDS = (*NUMBERS, "a", "e", "ar", "sk", "ion", "will", " ", "[(%_'", "Salt & <b>x", "剣術", "../x", "2d6+1")


def press(key):
    combination = QKeySequence(key)[0]
    top = front()  # The handle's wrapper lives only as long as this one.
    QTest.keyClick(top.windowHandle(), combination.key(), combination.keyboardModifiers())


def front():
    return QApplication.activePopupWidget() or QApplication.activeModalWidget() or QApplication.activeWindow()


def describe(widget):
    return f"{type(widget).__name__} {widget.accessibleName()!r}"


def controls(window):
    def usable(each):
        wanted = each.focusPolicy() != Qt.FocusPolicy.NoFocus or isinstance(each, QAbstractButton)
        return wanted and each.isEnabled() and each.window() is window and not isinstance(each, QHeaderView)

    return [each for each in window.findChildren(QWidget) if each.isVisible() and usable(each)]


class Walker:
    def __init__(self, window, seed, folder, shortcuts, shunned=lambda control: False):
        """Files are saved in `folder`. No control for which `shunned` holds is pressed."""
        self.window, self.folder, self.shortcuts, self.shunned = window, folder, shortcuts, shunned
        self.random, self.trail = Random(seed), deque(maxlen=12)
        self._answering = QTimer(window)
        self._answering.timeout.connect(self._answer)

    def step(self):
        self._answering.start(20)
        top, luck = front(), self.random.random()
        if isinstance(top, QFileDialog):
            self._pick_file(top)
        elif isinstance(top, QMenu):
            self._pick_command(top)
        elif top is not self.window and luck < 0.06:
            self._press("Escape")
        elif top is self.window and luck < 0.1:
            self._press(self.random.choice(self.shortcuts))
        elif luck < 0.3:
            self._press(self.random.choice(KEYS))
        else:
            self._use(top)
        self.settle()

    def settle(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # With no window manager, nothing hands the focus back when a dialog closes.
        wanted = QApplication.activeModalWidget() or self.window
        if QApplication.activeWindow() is not wanted and not QApplication.activePopupWidget():
            wanted.activateWindow()
            QApplication.processEvents()

    def close_dialogs(self):
        while (top := front()) is not self.window:
            top.close()
            self.settle()

    def _press(self, key):
        focused = QApplication.focusWidget()
        if not (focused and self.shunned(focused)):
            self.trail.append(f"{key} in {focused and describe(focused)}")
            press(key)

    def _use(self, top):
        # By kind first, so that a page's one list is not drowned by its forty buttons.
        kinds = {}
        for each in controls(top):
            if not self.shunned(each):
                kinds.setdefault((type(each), each.property("role")), []).append(each)
        if not kinds:
            return self._press("Escape")
        groups = list(kinds.values())
        (group,) = self.random.choices(groups, [min(len(each), 4) for each in groups])
        control = self.random.choice(group)
        self.trail.append(describe(control))
        if isinstance(control, QAbstractItemView):
            return self._click_row(control)
        if isinstance(control, QAbstractSpinBox | QLineEdit | QPlainTextEdit):
            return self._type(control)
        if isinstance(control, QComboBox):
            return self._choose(control)
        spot = QPoint(min(8, control.width() // 2), control.height() // 2)
        if isinstance(control, QTabBar):
            spot = control.tabRect(self.random.randrange(control.count() or 1)).center()
        return QTest.mouseClick(control, LEFT, pos=spot)

    def _click_row(self, view):
        model, root = view.model(), view.rootIndex()
        if rows := model.rowCount(root):
            index = model.index(self.random.randrange(rows), 0, root)
            view.scrollTo(index)
            across = self.random.randrange(view.viewport().width() or 1)
            spot = QPoint(across, view.visualRect(index).center().y())
            twice = self.random.random() < 0.3
            self.trail.append(f"  row {index.row()} at {across}{' twice' * twice}")
            QTest.mouseClick(view.viewport(), LEFT, pos=spot)
            if twice and view.isVisible():
                QTest.mouseDClick(view.viewport(), LEFT, pos=spot)

    def _type(self, field):
        text = self.random.choice(NUMBERS if isinstance(field, QAbstractSpinBox) else WORDS + ("",) * 8)
        self.trail.append(f"  {text!r}")
        field.setFocus()
        press("Ctrl+A")
        if text:
            typed = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text)
            QApplication.sendEvent(field, typed)
        else:
            press("Backspace")
        if self.random.random() < 0.5:
            self._press("Return")

    def _choose(self, box):
        box.setFocus()
        box.showPopup()
        if box.count() and box.view().isVisible():
            box.view().setCurrentIndex(box.model().index(self.random.randrange(box.count()), 0))
            self.trail.append(f"  {box.view().currentIndex().data()!r}")
            QTest.keyClick(box.view(), Qt.Key.Key_Return)

    def _pick_command(self, menu):
        if actions := [each for each in menu.actions() if each.isEnabled() and each.text()]:
            action = self.random.choice(actions)
            self.trail.append(f"menu {action.text()!r}")
            menu.setActiveAction(action)
            QTest.keyClick(menu, Qt.Key.Key_Return)
        else:
            menu.close()

    def _pick_file(self, dialog):
        self.trail.append(dialog.windowTitle())
        files = sorted(self.folder.iterdir())
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.folder / f"saved-{len(files)}"
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.folder
        else:
            path = self.random.choice(files)
        if self.random.random() < 0.5:
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()
        if dialog.isVisible():
            dialog.reject()

    def _answer(self):
        """A question that waits for its answer holds up `step`, so it is answered from here."""
        if QThread.currentThread().loopLevel():
            top = front()
            if isinstance(top, QMessageBox):
                QTest.mouseClick(self.random.choice(top.buttons()), LEFT)
            elif isinstance(top, QMenu):
                self._pick_command(top)
            elif top and top is not self.window:
                top.close()
