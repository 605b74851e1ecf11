"""The list in a left rail: places to go, each with a figure and perhaps a mark."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from .theme import Tone, color, font
from .widgets import plain_tooltip

_FIGURE, _GLYPH, _TONE = (Qt.ItemDataRole.UserRole + offset for offset in range(3))
_LOWEST_ROW, _TALLEST_ROW = 22, 34


class NavList(QListWidget):
    def __init__(self, name: str, titles: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setMouseTracking(True)
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Row(self))
        self.addItems(titles)
        self._annotations: dict[int, object] = {}

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Rows share the height that there is, so that a short window needs no scrolling."""
        share = self.viewport().height() // self.count()
        for row in range(self.count()):
            self.item(row).setSizeHint(QSize(100, min(max(share, _LOWEST_ROW), _TALLEST_ROW)))
        self.doItemsLayout()
        super().resizeEvent(event)

    def annotate(self, row: int, figure: str, mark: tuple[str, Tone] = ("", ""), meaning: str = "") -> None:
        """`meaning` says in words what the figure and the mark show."""
        if self._annotations.get(row) == (figure, mark, meaning):
            return
        self._annotations[row] = (figure, mark, meaning)
        item = self.item(row)
        # Told of a change, the view would lay out and paint every row again.
        with QSignalBlocker(self.model()):
            item.setData(_FIGURE, figure)
            item.setData(_GLYPH, mark[0])
            item.setData(_TONE, mark[1])
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, meaning or figure)
            item.setToolTip(plain_tooltip(meaning))
        self.viewport().update(self.visualItemRect(item))

    def figure(self, row: int) -> str:
        return str(self.item(row).data(_FIGURE))

    def glyph(self, row: int) -> str:
        return str(self.item(row).data(_GLYPH))


class _Row(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return index.data(Qt.ItemDataRole.SizeHintRole) or QSize(100, _TALLEST_ROW)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        box: QRect = option.rect.adjusted(1, 1, -1, -1)  # type: ignore[attr-defined]
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        selected = QStyle.StateFlag.State_Selected in state
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or QStyle.StateFlag.State_MouseOver in state:
            focused = QStyle.StateFlag.State_HasFocus in state
            painter.setPen(color("accent") if focused else Qt.PenStyle.NoPen)
            painter.setBrush(color("accent_soft" if selected else "raised"))
            painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.setFont(font(strong=selected))
        painter.setPen(color("accent" if selected else "text"))
        painter.drawText(box.adjusted(28, 0, 0, 0), middle, index.data())
        painter.setFont(font(12))
        painter.setPen(color(index.data(_TONE) or "muted"))
        painter.drawText(
            QRect(box.x() + 5, box.y(), 20, box.height()),
            Qt.AlignmentFlag.AlignCenter,
            index.data(_GLYPH) or "",
        )
        painter.setPen(color("muted"))
        painter.drawText(
            box.adjusted(0, 0, -8, 0), middle | Qt.AlignmentFlag.AlignRight, index.data(_FIGURE) or ""
        )
        painter.restore()
