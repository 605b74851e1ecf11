"""Arrangements that follow the room that the window leaves the step."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

from tangent_builder.ui.kit.widgets import card, label, scrolling

_TWO_COLUMNS = 740


class TwoColumns(QWidget):
    """Side by side where there is room, and else one under the other. It scrolls."""

    def __init__(self) -> None:
        super().__init__()
        content = QWidget()
        whole = QVBoxLayout(content)
        whole.setContentsMargins(0, 0, 2, 0)
        self._both = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._both.setSpacing(8)
        whole.addLayout(self._both)
        whole.addStretch(1)
        self.first, self.second = QVBoxLayout(), QVBoxLayout()
        for column in (self.first, self.second):
            outer = QVBoxLayout()
            outer.setSpacing(0)
            outer.addLayout(column)
            outer.addStretch(1)
            column.setSpacing(8)
            self._both.addLayout(outer)
        self.area = scrolling(content)
        page = QVBoxLayout(self)
        page.setContentsMargins(0, 0, 0, 0)
        page.addWidget(self.area)

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide, ways = self.width() >= _TWO_COLUMNS, QBoxLayout.Direction
        self._both.setDirection(ways.LeftToRight if wide else ways.TopToBottom)
        for at in range(2):
            self._both.setStretch(at, int(wide))

    def focus(self, control: QWidget) -> None:
        control.setFocus()
        self.area.ensureWidgetVisible(control)


def section(title: str, *parts: QWidget) -> tuple[QWidget, QVBoxLayout]:
    """A card, and its column."""
    sheet = card()
    column = QVBoxLayout(sheet)
    column.setContentsMargins(12, 9, 12, 10)
    column.setSpacing(5)
    if title:
        column.addWidget(label(title.upper(), "eyebrow"))
    for part in parts:
        column.addWidget(part)
    return sheet, column
