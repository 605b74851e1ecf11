"""A number on the sheet that is rolled by pressing it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from tangent_builder.rules.stats.stat import Stat
from tangent_builder.ui.kit.theme import color, font
from tangent_builder.ui.kit.widgets import plain_tooltip

_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class RollButton(QAbstractButton):
    """One line: the name, a remark and the total. An arrow marks a total that play has changed."""

    def __init__(self, name: str, *, strong: bool = True) -> None:
        super().__init__()
        self.name, self.remark, self.figure, self.mark = name, "", "", ""
        self._strong = strong
        self.setAccessibleName(f"Roll {name}")
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_stat(self, now: Stat, usual: Stat, remark: str = "", figure: str = "") -> None:
        """`figure` stands in for the stat's total."""
        self.figure, self.remark, self.mark = figure or now.signed, remark, change_mark(now, usual)
        explained = now.explain() + (f"\nUsually {usual.signed}" if self.mark else "")
        self.setToolTip(plain_tooltip("\n".join(filter(None, (explained, remark)))))
        self.setAccessibleDescription(explained)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, 26)

    def nextCheckState(self) -> None:
        """The sheet says which one is chosen."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = "accent" if self.hasFocus() else "outline" if self.underMouse() else "border"
            thickness = 2 if self.hasFocus() else 1
            inset = thickness / 2
            painter.setPen(QPen(color(edge), thickness))
            painter.setBrush(color("accent_soft" if self.isChecked() else "surface"))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(inset, inset, -inset, -inset), 6, 6)
            if self.isChecked():  # A bar, since the tint alone is only a color.
                painter.fillRect(3, 6, 3, self.height() - 12, color("accent"))
            box = self.rect().adjusted(9, 0, -7, 0)
            figure = f"{self.mark} {self.figure}".strip()
            painter.setFont(font(strong=True))
            painter.setPen(color({"": "accent", "▲": "good"}.get(self.mark, "bad")))
            painter.drawText(box, _MIDDLE | Qt.AlignmentFlag.AlignRight, figure)
            box.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(figure) - 6, 0)
            for text, face, token in (
                (self.name, font(strong=self._strong), "text"),
                (self.remark, font(12), "muted"),
            ):
                painter.setFont(face)
                painter.setPen(color(token))
                shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
                painter.drawText(box, _MIDDLE, shown)
                box.adjust(painter.fontMetrics().horizontalAdvance(shown) + 10, 0, 0, 0)


def change_mark(now: Stat, usual: Stat) -> str:
    if now.value == usual.value:
        return "" if now.situational == usual.situational else "◆"
    return "▲" if now.value is not None and now.number > usual.number else "▼"
