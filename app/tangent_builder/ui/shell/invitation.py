"""What fills a place that holds nothing yet: a glyph among orbits, a few words and a way to start."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.ui.kit.glyphs import Glyph, GlyphView
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.widgets import label

_TEXT_WIDTH = 440
# Each orbit's radius, as a share of the largest, and the angle of its moon.
_ORBITS = ((0.62, -38), (0.8, 152), (1.0, 200))


class Invitation(QWidget):
    def __init__(self, sign: Glyph, title: str = "", text: str = "", buttons: Sequence[QWidget] = ()) -> None:
        super().__init__()
        self.title, self.text = label(title, "title", wrap=True), label(text, "muted", wrap=True)
        column, row = QVBoxLayout(self), QHBoxLayout()
        column.setSpacing(8)
        column.addStretch(1)
        column.addWidget(GlyphView(sign, 56, badge=True), 0, Qt.AlignmentFlag.AlignHCenter)
        for words in (self.title, self.text):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
            words.setFixedWidth(_TEXT_WIDTH)
            line = QHBoxLayout()
            line.addWidget(words)
            column.addLayout(line)
        row.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        for control in buttons:
            row.addWidget(control)
        column.addSpacing(4)
        column.addLayout(row)
        column.addStretch(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_orbits(self, self.rect().center(), max(self.width() // 2 - 12, _TEXT_WIDTH))


def paint_orbits(widget: QWidget, middle: QPoint, widest: int) -> None:
    """The backdrop of a place that is not full. Call it from the widget's `paintEvent`."""
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(middle)
        painter.setPen(color("border"))
        for share, angle in _ORBITS:
            radius = widest * share
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(), radius, radius)
            painter.setBrush(color("outline"))
            painter.drawEllipse(QTransform().rotate(angle).map(QPointF(radius, 0)), 4, 4)
