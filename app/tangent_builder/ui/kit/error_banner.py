"""Says why there are no numbers, in the place where they would be."""

from PySide6.QtWidgets import QFrame, QVBoxLayout

from .widgets import label


class ErrorBanner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setProperty("tone", "bad")
        self.message = label(wrap=True)
        QVBoxLayout(self).addWidget(self.message)
        self.hide()

    def show_fault(self, told: str) -> None:
        self.message.setText(told and f"✗ {told[:1].upper()}{told[1:]}")
        self.setVisible(bool(told))
