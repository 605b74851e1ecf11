"""Characters as a grid of cards. Only those on screen are loaded and judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QFontMetrics,
    QImage,
    QKeyEvent,
    QPainter,
    QPainterPath,
    QPen,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.portraits import PortraitError, picture_of, square
from tangent_builder.ui.kit.theme import color, font
from tangent_builder.ui.kit.widgets import plain_tooltip

from .marks import verdict_shown

Index = QModelIndex | QPersistentModelIndex
_NARROWEST, _HEIGHT, _GAP = 300, 158, 5
_BLURB_LENGTH = 300
_FACE_PIXELS = 96


@dataclass
class Card:
    id: str
    name: str
    backgrounds: tuple[str, ...]
    player: str
    updated: datetime | None
    judge: Callable[[], Evaluation | None]
    """None if the character cannot be read."""
    campaign: str = ""
    """Its name. Empty for the core rules."""

    @cached_property
    def evaluation(self) -> Evaluation | None:
        return self.judge()

    @cached_property
    def face(self) -> QImage | None:
        if not (self.evaluation and (portrait := self.evaluation.character.portrait)):
            return None
        try:
            return square(picture_of(portrait), _FACE_PIXELS)
        except PortraitError:
            return None  # The card shows an initial, and the Person step says what is wrong.

    @cached_property
    def words(self) -> str:
        return " ".join((self.name, self.player, self.campaign, *self.backgrounds))


class CardModel(QAbstractListModel):
    cards: Sequence[Card] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        card = self.cards[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return card.name
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return card.words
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
        self.setAccessibleName("Characters")
        self.setProperty("role", "bare")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._model = CardModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_CardPainter(self))
        self.doubleClicked.connect(self.opened)

    @property
    def cards(self) -> Sequence[Card]:
        return self._model.cards

    @property
    def card(self) -> Card | None:
        index = self.currentIndex()
        return self.cards[index.row()] if index.isValid() else None

    def show_cards(self, cards: Sequence[Card], current_id: str) -> None:
        self._model.beginResetModel()
        self._model.cards = cards
        self._model.endResetModel()
        row = next((row for row, card in enumerate(cards) if card.id == current_id), 0)
        self.setCurrentIndex(self._model.index(row))

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.width() - 14  # Leaves the scroll bar its place, so that cards do not jump when it comes.
        self.setGridSize(QSize(room // max(room // _NARROWEST, 1), _HEIGHT))
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif event.key() == Qt.Key.Key_Delete:
            self.deleted.emit()
        else:
            super().keyPressEvent(event)


class _CardPainter(QStyledItemDelegate):
    def __init__(self, grid: CardGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._grid.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card = self._grid.cards[index.row()]
        box: QRect = option.rect.adjusted(1, 1, -2 * _GAP, -2 * _GAP)  # type: ignore[attr-defined]
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        selected, hovered = (
            QStyle.StateFlag.State_Selected in state,
            QStyle.StateFlag.State_MouseOver in state,
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edge = color("accent" if selected else "outline" if hovered else "border")
        painter.setPen(QPen(edge, 2 if QStyle.StateFlag.State_HasFocus in state else 1))
        painter.setBrush(color("surface"))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)

        badge = QRect(box.x() + 14, box.y() + 14, 38, 38)
        _badge(painter, badge, card, selected)

        head = QRect(badge.right() + 12, badge.y(), box.width() - 76, 20)
        _line(painter, head, card.name, "text", 15, strong=True)
        _line(
            painter, head.translated(0, 20), " · ".join(card.backgrounds) or "Nothing chosen yet", "muted", 12
        )
        foot = QRect(badge.x(), box.bottom() - 28, box.width() - 28, 18)
        if card.updated:
            day = card.updated.astimezone()
            _line(painter, foot, f"{day.day} {day:%b %Y}", "muted", 11, align=Qt.AlignmentFlag.AlignRight)
        if evaluation := card.evaluation:
            verdict, tone = verdict_shown(evaluation)
            ledger = evaluation.ledger
            standing = f"{verdict} · {ledger.spent}/{ledger.budget} BP"
            _line(painter, foot, standing, tone, 12, strong=True)
            words = QRect(foot.x(), badge.bottom() + 10, foot.width(), 16)
            _blurb(painter, words, evaluation.character.description, 2 if card.campaign else 3)
            _line(painter, words.translated(0, 35), card.campaign, "accent", 12)
        else:
            _line(painter, foot, "✗ Cannot be read", "bad", 12, strong=True)
        painter.restore()


def _badge(painter: QPainter, box: QRect, card: Card, selected: bool) -> None:
    if card.face is not None:
        disc, brush = QPainterPath(), QBrush(card.face)
        box = box.adjusted(-4, -4, 4, 4)
        disc.addEllipse(box)
        scale = box.width() / _FACE_PIXELS
        brush.setTransform(QTransform(scale, 0, 0, scale, box.x(), box.y()))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillPath(disc, brush)
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color("accent" if selected else "accent_soft"))
    painter.drawEllipse(box)
    painter.setPen(color("on_accent" if selected else "accent"))
    painter.setFont(font(16, strong=True))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, next(filter(str.isalnum, card.name), "").upper())


def _line(
    painter: QPainter,
    box: QRect,
    text: str,
    token: str,
    pixels: int,
    *,
    strong: bool = False,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> None:
    painter.setFont(font(pixels, strong=strong))
    painter.setPen(color(token))
    shown = painter.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, shown)


def _blurb(painter: QPainter, box: QRect, text: str, most_lines: int) -> None:
    """The last line takes all that is left, and so ends in an ellipsis."""
    metrics, lines = QFontMetrics(font(12)), [""]
    for word in text[:_BLURB_LENGTH].split():
        if (
            lines[-1]
            and len(lines) < most_lines
            and metrics.horizontalAdvance(f"{lines[-1]} {word}") > box.width()
        ):
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    for number, line in enumerate(lines):
        _line(painter, QRect(box.x(), box.y() + 16 * number, box.width(), 16), line, "text", 12)
