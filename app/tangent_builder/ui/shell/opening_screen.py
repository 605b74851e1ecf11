"""What the window shows while the rules and the library load."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QVBoxLayout

from tangent_builder.ui.kit.theme import icon

from .screen import Screen
from .window import Shell

_RAIL_WIDTH = 78


class OpeningScreen(Screen):
    """The outline of the library screen. The first paint waits for it, so it has no controls."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        waiting = QLabel("Opening…")
        waiting.setProperty("role", "muted")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(BareRail())
        row.addWidget(waiting, 1, Qt.AlignmentFlag.AlignCenter)


class BareRail(QFrame):
    """The rail of places, with only the logo in it."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "places")
        self.setFixedWidth(_RAIL_WIDTH)
        logo = QLabel()
        logo.setPixmap(icon("app").pixmap(44))
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 10, 0, 10)
        self.column.setSpacing(2)
        self.column.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.column.addWidget(logo, 0, Qt.AlignmentFlag.AlignHCenter)
        self.column.addSpacing(10)
