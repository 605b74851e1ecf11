"""The notice that stays up while a screen holds work that the library would not take."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout

from .focus import tab_in_order
from .messages import Offer, confirm
from .widgets import button, label, set_tone


class UnsavedNotice(QFrame):
    def __init__(
        self,
        save: Callable[[], bool],
        advice: str = "To keep them, cancel, put right what the notice says, and try again.",
        export: Offer | None = None,
    ) -> None:
        """`save` tells whether it worked. `advice` is for someone who is about to leave the work behind."""
        super().__init__()
        self.setProperty("role", "card")
        set_tone(self, "bad")
        self._save, self._advice, self._exports = save, advice, export is not None
        self.cause, self._row = label(wrap=True), QHBoxLayout()
        self._remedies: list[QPushButton] = []
        column = QVBoxLayout(self)
        column.addWidget(self.cause)
        column.addLayout(self._row)
        self._retry = self.add_remedy("Try again", save)
        if export:
            self._row.addWidget(button(export[0], "", export[1]))
        self._row.addStretch(1)
        self.hide()

    def add_remedy(self, text: str, act: Callable[[], object]) -> QPushButton:
        """A button for `show_cause` to offer."""
        self._row.insertWidget(len(self._remedies), made := button(text, "", act))
        self._remedies.append(made)
        tab_in_order(self)
        return made

    def show_failure(self, error: Exception | None) -> None:
        """None takes the notice down."""
        if error:
            comfort = "Your work is still here" + ", and you can export it" * self._exports
            self.show_cause(f"Not saved. {error}\n{comfort}.", self._retry)
        else:
            self.hide()

    def show_cause(self, text: str, *remedies: QPushButton) -> None:
        self.cause.setText(text)
        for remedy in self._remedies:
            remedy.setVisible(remedy in remedies)
        self.show()

    def may_leave(self) -> bool:
        """Tries once more, and then asks."""
        if self.isHidden() or self._save():
            return True
        return confirm(self, "Your latest changes are not saved.", self._advice, "Discard changes")


def show_saved(mark: QLabel, saved: bool) -> None:
    mark.setText("✓ Saved" if saved else "✗ Not saved")
    set_tone(mark, "" if saved else "bad")
