"""The row of cards that says who travels along, and opens one of them."""

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tangent_builder.rules.companions.evaluated import EvaluatedCompanion
from tangent_builder.ui.kit.rows import Index, write
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.widgets import plain_tooltip

from .text import status_of, usage_of

_MARK, _TONE, _USAGE, _WHAT = (Qt.ItemDataRole.UserRole + offset for offset in range(4))
_HEIGHT, _NARROWEST, _WIDEST, _SCROLL_BAR = 46, 112, 250, 10


class CompanionCards(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Companions and vehicles")
        self.setProperty("role", "bare")
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setHorizontalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_Card(self))
        self.setFixedHeight(_HEIGHT)
        self.card_width = _WIDEST

    def show_companions(self, companions: list[EvaluatedCompanion], current: int) -> None:
        with QSignalBlocker(self):
            while self.count() > len(companions):
                self.takeItem(self.count() - 1)
            self.addItems([""] * (len(companions) - self.count()))
            for each in companions:
                mark, tone, status = status_of(each)
                words = ". ".join(filter(None, (each.description, usage_of(each), status)))
                item = self.item(each.index)
                item.setText(each.taken.title)
                item.setToolTip(plain_tooltip(f"{each.taken.title}\n{words}"))
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, words)
                cells = {_MARK: mark, _TONE: tone, _USAGE: usage_of(each), _WHAT: each.description}
                for role, value in cells.items():
                    item.setData(role, value)
            self._share_width()
            self.setCurrentRow(current)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
        super().resizeEvent(event)

    def _share_width(self) -> None:
        share = (self.width() - 2) // max(self.count(), 1)
        self.setFixedHeight(_HEIGHT + _SCROLL_BAR * (share < _NARROWEST))
        if (width := min(max(share, _NARROWEST), _WIDEST)) != self.card_width:
            self.card_width = width
            self.doItemsLayout()


class _Card(QStyledItemDelegate):
    def __init__(self, roster: CompanionCards) -> None:
        super().__init__(roster)
        self._roster = roster

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(self._roster.card_width, _HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box: QRect = option.rect.adjusted(0, 0, -6, 0)  # type: ignore[attr-defined]
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        selected, hovered = (
            QStyle.StateFlag.State_Selected in state,
            QStyle.StateFlag.State_MouseOver in state,
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(color("accent" if selected else "outline" if hovered else "border"))
        painter.setBrush(color("accent_soft" if selected else "surface"))
        for inset in (0.5, 1.5)[: 1 + (QStyle.StateFlag.State_HasFocus in state)]:
            painter.drawRoundedRect(box.toRectF().adjusted(inset, inset, -inset, -inset), 7, 7)
        top = QRect(box.left() + 9, box.top() + 5, box.width() - 17, 18)
        used = write(painter, top, index.data(_MARK), index.data(_TONE), align=Qt.AlignmentFlag.AlignRight)
        write(painter, top.adjusted(0, 0, -used - 4, 0), " ".join(index.data().split()), "text", strong=True)
        lower = top.translated(0, 17)
        used = write(painter, lower, index.data(_USAGE), "muted", 11)
        if (rest := lower.adjusted(used, 0, 0, 0)).width() > 50:
            write(painter, rest, " · " * bool(used) + index.data(_WHAT), "muted", 11)
        painter.restore()
