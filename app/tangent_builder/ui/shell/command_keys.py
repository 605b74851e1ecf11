"""A command's key runs the command, whichever field has the focus."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from .window import Shell


class CommandKeys(QObject):
    """Left alone, a field keeps a history of its own, and under X11 edits on Ctrl+E, Ctrl+K and Ctrl+D."""

    def __init__(self, shell: Shell, history_commands: tuple[QAction, ...]) -> None:
        """A field keeps the keys of `history_commands` on a screen that has no history."""
        super().__init__(shell)
        self._shell, self._history_commands = shell, history_commands
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_undo = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo)
        if is_undo and (take_back := self._shell.current.typing_to_undo()):
            if event.type() == QEvent.Type.KeyPress:
                take_back()
            event.accept()
            return True
        if not isinstance(event, QKeyEvent) or not self._is_taken(QKeySequence(event.keyCombination())):
            return False
        # The key of a command that is disabled does nothing, rather than delete the rest of the line.
        event.setAccepted(event.type() != QEvent.Type.ShortcutOverride)
        return True

    def _is_taken(self, keys: QKeySequence) -> bool:
        spared = () if self._shell.current.history() else self._history_commands
        commands = (each for each in self._shell.children() if isinstance(each, QAction))
        return any(keys in each.shortcuts() for each in commands if each not in spared)

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and new.window() is self._shell:
            new.installEventFilter(self)
