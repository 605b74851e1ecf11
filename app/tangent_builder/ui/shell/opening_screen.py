"""What the window shows while the rules and the library load."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QVBoxLayout

from tangent_builder.ui.kit.theme import RAIL_WIDTH, icon

from .screen import Screen
from .window import Shell


class OpeningScreen(Screen):
    """The outline of the library screen. It does without `widgets`, which would load the rules."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        rail, waiting = QFrame(), QLabel("Opening…")
        rail.setProperty("role", "left-rail")
        rail.setFixedWidth(RAIL_WIDTH)
        branded_column(rail).addStretch(1)
        waiting.setProperty("role", "muted")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(rail)
        row.addWidget(waiting, 1, Qt.AlignmentFlag.AlignCenter)


def branded_column(rail: QFrame) -> QVBoxLayout:
    """The rail's layout, with the logo and the name at its head."""
    logo, name = QLabel(), QLabel("Tangent Builder")
    logo.setPixmap(icon("app").pixmap(30))
    name.setProperty("role", "heading")
    brand = QHBoxLayout()
    brand.addWidget(logo)
    brand.addWidget(name, 1)
    column = QVBoxLayout(rail)
    column.setContentsMargins(12, 16, 13, 14)
    column.setSpacing(8)
    column.addLayout(brand)
    return column
