"""The notice that stays up while a screen holds work that the library would not take."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout

from .messages import confirm
from .widgets import button, label, set_tone


class UnsavedNotice(QFrame):
    def __init__(self, save: Callable[[], bool]) -> None:
        """`save` tells whether it worked, and hides this or calls `show_cause`."""
        super().__init__()
        self.setProperty("role", "card")
        set_tone(self, "bad")
        self._save, self._cause = save, label(wrap=True)
        row = QHBoxLayout(self)
        row.addWidget(self._cause, 1)
        row.addWidget(button("Try again", "", save))
        self.hide()

    def show_cause(self, error: Exception) -> None:
        self._cause.setText(f"✗ Your latest changes are not saved. {error}")
        self.show()

    def may_leave(self) -> bool:
        if self.isHidden() or self._save():
            return True
        advice = "To keep them, cancel, put right what the notice says, and try again."
        return confirm(self, "Your latest changes are not saved.", advice, "Discard changes")
