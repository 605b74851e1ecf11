"""Uses the window as a player does: by clicks, keys and dialogs."""

from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox, QWidget

from tangent_builder.library.store import Library
from tangent_builder.ui.app import open_window
from tangent_builder.ui.builder.step_list import STEPS
from tangent_builder.ui.kit.messages import Toast
from tangent_builder.ui.shared.sheet.view import SheetView
from tangent_builder.ui.shared.sheet_dialog import SheetDialog


def stock(*characters):
    library = Library.open()
    added = [library.add(character) for character in characters]
    library.close()
    return added


def in_library(trashed=False):
    library = Library.open()
    found = [library.load(row.id) for row in library.summaries(trashed)]
    library.close()
    return found


class Player:
    def __init__(self, qtbot, path=None):
        self.qtbot = qtbot
        self.window = open_window(path)
        with qtbot.waitSignal(self.window.state_changed):
            pass
        self.settle()

    @property
    def screen(self):
        return self.window.current

    def settle(self):
        QApplication.processEvents()
        if not self.shown(QMessageBox) and not self.shown(QFileDialog):
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)

    def shown(self, kind, name=None):
        found = self.window.findChildren(kind)
        return [each for each in found if each.isVisible() and name in (None, each.accessibleName())]

    def click(self, name, keys=Qt.KeyboardModifier.NoModifier):
        """A button, or else something on a sheet."""
        if not self.shown(QAbstractButton, name) and (found := self.on_sheet(name)):
            ((view, row),) = found
            view.scrollTo(view.model().index(row, 0))
            corner = view.visualRect(view.model().index(row, 0)).topLeft() + QPoint(8, 8)
            QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, keys, corner)
        else:
            (control,) = self.shown(QAbstractButton, name)
            QTest.mouseClick(control, Qt.MouseButton.LeftButton)
        self.settle()

    def on_sheet(self, name):
        views = (view for view in self.shown(SheetView) if view.accessibleName() != "Log")
        return [
            (view, row) for view in views for row, spot in enumerate(view.spots) if view.name_of(spot) == name
        ]

    def cell(self, name):
        ((view, row),) = self.on_sheet(name)
        return view.spots[row].cell

    def click_row(self, view, row):
        middle = view.visualRect(view.model().index(row, 0)).center()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=middle)
        self.settle()

    def shelf(self, shelf):
        shelves = self.screen.shelves
        QTest.mouseClick(shelves, Qt.MouseButton.LeftButton, pos=shelves.tabRect(shelf).center())
        self.settle()

    def step(self, step):
        self.click_row(self.screen.rail.steps, [info.id for info in STEPS].index(step))
        return self.screen.page

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self.window.windowHandle(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def fill(self, name, text):
        (field,) = self.shown(QWidget, name)
        field.setFocus()
        field.selectAll()
        self.type(text)

    def command(self, text):
        (action,) = [
            each for each in self.window.findChildren(QAction) if each.text().replace("&", "") == text
        ]
        return action

    def accept_sheet(self):
        """As it is offered."""
        (dialog,) = self.shown(SheetDialog)
        dialog.proceed.click()
        self.settle()

    def choose_file(self, path, kind=None):
        if self.shown(SheetDialog):
            self.accept_sheet()
        (dialog,) = self.shown(QFileDialog)
        # Qt's own warning about a file that is not there would wait for ever.
        assert dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave or Path(path).exists()
        if kind:
            dialog.selectNameFilter(kind)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def read_message(self):
        (box,) = self.shown(QMessageBox)
        text = box.text()
        box.accept()
        self.settle()
        return text

    def toast(self):
        (toast,) = self.shown(Toast)
        return toast

    def answer_next_question(self, caption):
        def answer():
            (box,) = self.shown(QMessageBox)
            next(each for each in box.buttons() if each.text().replace("&", "") == caption).click()

        QTimer.singleShot(0, answer)


def pick_row(box, row):
    """Opens a combo box's list, and picks from it."""
    assert row >= 0
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(row, 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)


def pick_text(box, text):
    pick_row(box, box.findText(text))
