"""Telling the player of letters that no font on this computer can draw."""

import json
import unicodedata
from functools import cache
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextLayout
from PySide6.QtWidgets import QLabel

from tangent_builder.character.model import Character
from tangent_builder.ui.kit.theme import font

_MOST_NAMED = 5
# The search through the system's fonts is slow, so a text of thousands of kinds of letter is sampled.
_MOST_TRIED = 300
_PAUSE_MS = 300


class LetterNotice(QLabel):
    """For all of a character's text. It looks only when there is a pause, so that no edit waits for it."""

    _record: Character

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", "caption")
        self.setProperty("tone", "warn")
        self.setWordWrap(True)
        self.hide()
        self.file_name = ""
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._look)

    def watch(self, record: Character) -> None:
        self._record = record
        self._pause.start(_PAUSE_MS)

    def _look(self) -> None:
        text = json.dumps(self._record.model_dump(exclude={"portrait"}, warnings=False), ensure_ascii=False)
        self.setText(missing_letters(text + self.file_name))
        self.setVisible(bool(self.text()))


def missing_letters(text: str) -> str:
    """A sentence, or nothing if all of the text can be drawn."""
    unusual = sorted((letter for letter in set(text) if not letter.isascii()), reverse=True)
    codes = [f"U+{ord(letter):04X}" for letter in unusual[:_MOST_TRIED] if not _is_drawn(letter)]
    if not codes:
        return ""
    named = ", ".join(codes[:_MOST_NAMED]) + (" and others" if len(codes) > _MOST_NAMED else "")
    return f"No font on this computer has {named}, so a box stands in. The text is kept as typed."


@cache
def _is_drawn(letter: str) -> bool:
    if unicodedata.category(letter) in ("Cf", "Zs", "Zl", "Zp") or "\ufe00" <= letter <= "\ufe0f":
        return True
    layout = QTextLayout(letter, font())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    runs: list[Any] = layout.glyphRuns()
    # With no font for it, Qt draws a box from a font that has no tables.
    return all(run.rawFont().fontTable("cmap").size() and all(run.glyphIndexes()) for run in runs)
