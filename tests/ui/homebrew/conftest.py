import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QDialog, QPushButton, QWidget

from tangent_builder.library.store import Library
from tests.ui.player import pick_text


class Author:
    """A GM at the Homebrew screen."""

    def __init__(self, player):
        self.player = player
        player.command("Homebrew").trigger()
        player.settle()

    @property
    def screen(self):
        return self.player.screen

    def control(self, name, kind=QWidget):
        (control,) = self.player.shown(kind, name)
        return control

    def click(self, name):
        control = self.control(name)
        control.setFocus()
        QTest.keyClick(control, Qt.Key.Key_Space)
        self.player.qtbot.wait(1)

    def fill(self, name, text):
        field = self.control(name)
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, text)

    def pick(self, name, text):
        combo = self.control(name, QComboBox)
        combo.setFocus()
        pick_text(combo, text)
        self.player.qtbot.wait(1)

    def answer(self, title, name, start_from=None):
        self.control(f"{title}: name").setText(name)
        if start_from:
            self.pick("Start from", start_from)
        (dialog,) = self.player.shown(QDialog)
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        self.player.settle()

    def new_pack(self, name):
        self.click("New pack")
        self.answer("New pack", name)

    def new(self, noun, name, start_from=None):
        menu = self.control("New entry", QPushButton).menu()
        next(action for action in menu.actions() if action.text() == noun).trigger()
        self.answer(f"New {noun.lower()}", name, start_from)

    def listed(self):
        return [self.screen.entries.item(row).text() for row in range(self.screen.entries.count())]

    def open(self, text):
        self.player.click_row(self.screen.entries, self.listed().index(text))

    def status(self):
        return self.screen.pane.status.text()

    def preview(self):
        return self.screen.pane.preview.toPlainText()

    def packs(self):
        library = Library.open()
        packs = library.packs.all()
        library.close()
        return packs

    def stored(self):
        (pack,) = self.packs()
        return pack


@pytest.fixture
def gm(start):
    """With an empty pack open."""
    author = Author(start())
    author.new_pack("Rim Worlds")
    return author
