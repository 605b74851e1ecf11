"""Fields for the player's own words. Each writes to one place in the character as it is typed."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from tangent_builder.character import edits
from tangent_builder.character.model import MAX_LINE, MAX_TEXT
from tangent_builder.rulebook.places import Place
from tangent_builder.ui.kit.widgets import label

from .editor import Editor


class TextField(QWidget):
    """A title, the input, and a notice for when the text was too long or cannot be drawn."""

    def __init__(
        self, editor: Editor, place: Place, title: str, example: str, *, one_line: bool = False
    ) -> None:
        super().__init__()
        self.place, self.action = place, f"Edit the {title.lower()}"
        """Typing under one `action` is one step to undo."""
        self._editor, self._limit = editor, MAX_LINE if one_line else MAX_TEXT
        self._shown, self._deleting, self._run = "", False, 1
        self.input = QLineEdit() if one_line else QPlainTextEdit()
        self.input.setAccessibleName(title)
        self.input.setPlaceholderText(example)
        self.input.setAcceptDrops(False)  # A dropped file is for the page or the window.
        if isinstance(self.input, QLineEdit):
            self.input.textEdited.connect(self._typed)
        else:
            self.input.setTabChangesFocus(True)
            self.input.setUndoRedoEnabled(False)
            self.input.textChanged.connect(self._typed)
        self.notice = label(tone="warn", wrap=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for part in (label(title, "strong"), self.input, self.notice):
            column.addWidget(part)
        self.notice.hide()
        self.setFocusProxy(self.input)

    def text(self) -> str:
        if isinstance(self.input, QLineEdit):
            return self.input.text()
        # toPlainText would turn no-break spaces into spaces.
        return self.input.document().toRawText().replace("\u2029", "\n")

    def show_text(self, text: str) -> None:
        self._shown = text
        self._put(text)

    def _put(self, text: str) -> None:
        if text == self.text():
            return
        self.tell("")
        with QSignalBlocker(self.input):
            if isinstance(self.input, QLineEdit):
                self.input.setText(text)
            else:
                self.input.setPlainText(text)
                self.input.moveCursor(QTextCursor.MoveOperation.End)

    def tell(self, words: str) -> None:
        self.notice.setText(words)
        self.notice.setVisible(bool(words))

    def _typed(self) -> None:
        text = self.text()
        self._put(text[: self._limit])
        cut = f"This holds {self._limit:,} characters, so its end was cut off."
        self.tell(cut if len(text) > self._limit else "")
        # The first deletion starts a new step, so that Undo brings back the text as it was before it.
        was_deleting, self._deleting = self._deleting, len(self.text()) <= len(self._shown)
        self._shown = self.text()
        self._run += self._deleting and not was_deleting
        self.store(self._shown, self._run)

    def store(self, text: str, run: int) -> None:
        self._editor.apply(self.action, edits.put(self.place, text), typing=run)
