"""Characters as a grid of cards, under a heading for each campaign."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tangent_builder.ui.kit.focus import DELETE_KEYS
from tangent_builder.ui.kit.rows import Index
from tangent_builder.ui.kit.widgets import own_viewport, plain_tooltip
from tangent_builder.ui.shared.campaigns.picker import CORE
from tangent_builder.ui.shared.cards import Card
from tangent_builder.ui.shell.invitation import paint_orbits

from .card_painting import CARD_HEIGHT, paint_card, paint_heading

_NARROWEST, _ROOMY = 270, 340
_HEADING_HEIGHT, _GAP = 30, 10
_SCROLL_BAR = 12


class CardModel(QAbstractListModel):
    items: Sequence[Card | str] = ()
    """A string is the heading of a campaign."""

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.items)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_card = index.isValid() and isinstance(self.items[index.row()], Card)
        return super().flags(index) if is_card else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        card = self.items[index.row()]
        if isinstance(card, str):
            return card if role == Qt.ItemDataRole.DisplayRole else None
        if role == Qt.ItemDataRole.DisplayRole:
            return card.name
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return card.words
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return ", ".join(f"{caption} {number}" for caption, number in card.numbers.items())
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tooltip(
                "\n".join(filter(None, (card.name, " · ".join(card.backgrounds), card.player, card.campaign)))
            )
        return None


class CardGrid(QListView):
    opened = Signal()
    deleted = Signal()

    def __init__(self) -> None:
        super().__init__()
        own_viewport(self)
        self.setAccessibleName("Characters")
        self.setProperty("role", "bare")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._model = CardModel(self)
        self._delegate = _CardDelegate(self._model)
        self.setModel(self._model)
        self.setItemDelegate(self._delegate)
        self.doubleClicked.connect(self.opened)

    @property
    def cards(self) -> Sequence[Card]:
        return [item for item in self._model.items if isinstance(item, Card)]

    @property
    def card(self) -> Card | None:
        index = self.currentIndex()
        item = self._model.items[index.row()] if index.isValid() else None
        return item if isinstance(item, Card) else None

    def show_cards(self, cards: Sequence[Card], current_id: str) -> None:
        """A campaign comes where its first card would. With no campaigns there are no headings."""
        groups: dict[str, list[Card]] = {}
        for card in cards:
            groups.setdefault(card.campaign, []).append(card)
        headed = any(groups)
        items: list[Card | str] = []
        for name, group in groups.items():
            items += [name or CORE, *group] if headed else group
        self._model.beginResetModel()
        self._model.items = items
        self.setUniformItemSizes(not headed)
        self._model.endResetModel()
        rows = (row for row, item in enumerate(items) if isinstance(item, Card) and item.id == current_id)
        self.setCurrentIndex(self._model.index(next(rows, int(headed))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The scroll bar keeps its place, so that cards do not jump when it comes.
        if (room := self.width() - _SCROLL_BAR) != self._delegate.room:
            self._delegate.room = room
            self.scheduleDelayedItemsLayout()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        # With no cards the invitation has its own, and with many they would move as the cards scroll.
        if self._model.items and not self.verticalScrollBar().maximum():
            middle = QPoint(self.width() * 4 // 5, self.height() * 4 // 5)
            paint_orbits(self.viewport(), middle, self.width() // 3)
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif event.key() in DELETE_KEYS:
            self.deleted.emit()
        elif event.key() == Qt.Key.Key_Home and not self.uniformItemSizes():
            self.setCurrentIndex(self._model.index(1))  # Qt would stop at the heading.
            self.scrollToTop()
        else:
            super().keyPressEvent(event)


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, model: CardModel) -> None:
        super().__init__(model)
        self._model, self.room = model, _NARROWEST

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        if isinstance(self._model.items[index.row()], str):
            return QSize(self.room, _HEADING_HEIGHT)
        across = max(self.room // _ROOMY, min(self.room // _NARROWEST, 3), 1)
        return QSize(self.room // across, CARD_HEIGHT + _GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item = self._model.items[index.row()]
        box: QRect = option.rect  # type: ignore[attr-defined]
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        painter.save()
        if isinstance(item, str):
            paint_heading(painter, box.adjusted(1, 0, -_GAP, -4), item)
        else:
            paint_card(painter, box.adjusted(1, 1, -_GAP, -_GAP), item, state)
        painter.restore()
