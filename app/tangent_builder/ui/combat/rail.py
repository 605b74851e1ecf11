"""The left rail of each damage system: fields that scroll, over a link that starts them again."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QVBoxLayout

from tangent_builder.ui.kit.widgets import frame, rule

_WIDTH = 326


def left_rail(fields: QScrollArea, again: QPushButton) -> QFrame:
    rail = frame("left-rail")
    rail.setFixedWidth(_WIDTH)
    column = QVBoxLayout(rail)
    column.setContentsMargins(0, 0, 1, 4)
    column.setSpacing(0)
    column.addWidget(fields)
    column.addWidget(rule())
    column.addSpacing(4)
    column.addWidget(again, 0, Qt.AlignmentFlag.AlignHCenter)
    return rail
