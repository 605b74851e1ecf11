"""The rows of a browser's list, and how they are painted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tangent_builder.rulebook.schema.base import Entry

from .theme import color, font
from .widgets import plain_tooltip

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()


class RowLook(NamedTuple):
    price: str
    remark: str = ""
    """Shown under the name, in place of the summary."""
    tone: str = "muted"
    dimmed: bool = False
    held: bool = False


@dataclass(frozen=True)
class ListRow:
    key: str
    group: str
    entry: Entry
    work_out: Callable[[], RowLook]
    """Called only for a row that is seen, since a price takes a whole evaluation."""

    @cached_property
    def look(self) -> RowLook:
        return self.work_out()

    @property
    def is_worked_out(self) -> bool:
        """If not, it has never been painted."""
        return "look" in vars(self)

    @property
    def search_text(self) -> str:
        return " ".join((self.entry.name, *self.entry.aliases, self.entry.summary, self.group))


class RowModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.items: list[ListRow | str] = []
        """A string is the heading of a group."""

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_row = index.isValid() and isinstance(self.items[index.row()], ListRow)
        return super().flags(index) if is_row else Qt.ItemFlag.NoItemFlags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        item = self.items[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return item if isinstance(item, str) else item.entry.name
        if isinstance(item, ListRow) and role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return ". ".join(filter(None, ("Taken" * item.look.held, item.look.price, item.look.remark)))
        if isinstance(item, ListRow) and role == Qt.ItemDataRole.ToolTipRole:
            return plain_tooltip(item.look.remark or item.entry.summary)
        return None


class RowPainter(QStyledItemDelegate):
    def __init__(self, model: RowModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 26 if isinstance(self._model.items[index.row()], str) else 42)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item = self._model.items[index.row()]
        box: QRect = option.rect  # type: ignore[attr-defined]
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        painter.save()
        if isinstance(item, str):
            write(painter, box.adjusted(10, 7, -8, 0), item.upper(), "muted", 11, strong=True)
        else:
            if state & QStyle.StateFlag.State_Selected:
                painter.fillRect(box, color("accent_soft"))
                painter.fillRect(QRect(box.left(), box.top(), 3, box.height()), color("accent"))
            elif state & QStyle.StateFlag.State_MouseOver:
                painter.fillRect(box, color("raised"))
            self._paint_row(painter, box, item)
        painter.restore()

    def _paint_row(self, painter: QPainter, box: QRect, row: ListRow) -> None:
        look = row.look
        top = QRect(box.left() + 10, box.top() + 4, box.width() - 18, 18)
        ink = "accent" if look.held else "muted" if look.dimmed else "text"
        used = write(painter, top, look.price, ink, 12, align=Qt.AlignmentFlag.AlignRight)
        name = f"✓ {row.entry.name}" if look.held else row.entry.name
        write(painter, top.adjusted(0, 0, -used - 8, 0), name, ink, strong=look.held or not look.dimmed)
        write(painter, top.translated(0, 17), look.remark or row.entry.summary, look.tone, 11)


def write(
    painter: QPainter,
    box: QRect,
    text: str,
    token: str,
    pixels: int = 13,
    *,
    strong: bool = False,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> int:
    """Draws one elided line and returns its width."""
    painter.setFont(font(pixels, strong=strong))
    painter.setPen(color(token))
    metrics = painter.fontMetrics()
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
    return metrics.horizontalAdvance(shown)
