"""The step for the character's name, player and description."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit, QVBoxLayout

from ...rules import edits
from ...rules.character import MAX_LINE, MAX_TEXT
from ...rules.findings import Finding
from ..editor import Editor
from ..pickers.inputs import pass_undo_on
from ..widgets import card, label
from .base import StepPage


class ConceptPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.name, self.player, self.description = QLineEdit(), QLineEdit(), QPlainTextEdit()
        self.notice = label(tone="warn", wrap=True)
        self.description.setTabChangesFocus(True)
        self.description.setUndoRedoEnabled(False)
        form = card()
        grid = QGridLayout(form)
        grid.setContentsMargins(18, 16, 18, 12)
        grid.setHorizontalSpacing(14)
        for field, title, example, row, column, span in (
            (self.name, "Name", "What the crew calls you", 0, 0, 1),
            (self.player, "Player", "Your own name", 0, 1, 1),
            (self.description, "Description", "What do you do, and what do you want?", 3, 0, 2),
        ):
            field.setAccessibleName(title)
            field.setPlaceholderText(example)
            pass_undo_on(field)
            grid.addWidget(label(title, "strong"), row, column)
            grid.addWidget(field, row + 1, column, 1, span)
        grid.setRowMinimumHeight(2, 6)
        grid.addWidget(self.notice, 5, 0, 1, 2)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(form)
        self.name.textEdited.connect(lambda text: self._typed("name", text, MAX_LINE))
        self.player.textEdited.connect(lambda text: self._typed("player", text, MAX_LINE))
        self.description.textChanged.connect(
            lambda: self._typed("description", self.description.toPlainText(), MAX_TEXT)
        )

    def _typed(self, key: str, text: str, limit: int) -> None:
        too_long = len(text) > limit
        self.notice.setText(f"The {key} holds {limit:,} characters, so its end was cut off." * too_long)
        self.editor.apply(f"Edit the {key}", edits.put((key,), text[:limit]), typing=True)
        if too_long:
            self.refresh()

    def refresh(self) -> None:
        character = self.editor.character
        for field, text in ((self.name, character.name), (self.player, character.player)):
            if field.text() != text:
                field.setText(text)
        if self.description.toPlainText() != character.description:
            with QSignalBlocker(self.description):
                self.description.setPlainText(character.description)
                self.description.moveCursor(QTextCursor.MoveOperation.End)

    def reveal(self, finding: Finding) -> None:
        self.focus_search()

    def focus_search(self) -> None:
        self.name.setFocus()
