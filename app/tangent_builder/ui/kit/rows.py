"""The rows of a browser's list, and how they are painted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tangent_builder.rulebook.schema.base import Entry

from .glyphs import Glyph
from .theme import color, font
from .widgets import plain_tooltip

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()
ROW_HEIGHT, TALL_ROW_HEIGHT = 42, 61
_WIDEST_COLUMNS, _NAME_WIDTH = 270, 170


class RowLook(NamedTuple):
    price: str
    remark: str = ""
    """Shown under the name, in place of the summary."""
    tone: str = "muted"
    dimmed: bool = False
    held: bool = False
    cells: tuple[str, ...] = ()
    """In a list with columns, the row's figures."""
    chips: tuple[str, ...] = ()
    """In a list with tall rows, a third line."""


@dataclass(frozen=True)
class ListRow:
    """One entry in a list."""

    key: str
    group: str
    entry: Entry
    work_out: Callable[[], RowLook]
    """Called only for a row that is seen, since a price takes a whole evaluation."""
    glyph: Glyph | None = None
    depth: int = 0
    """How far down a chain it is, under the row that it builds on."""
    words: str = ""
    """More to find it by."""

    @cached_property
    def look(self) -> RowLook:
        return self.work_out()

    @property
    def is_worked_out(self) -> bool:
        """If not, it has never been painted."""
        return "look" in vars(self)

    @property
    def search_text(self) -> str:
        return " ".join((self.entry.name, *self.entry.aliases, self.entry.summary, self.group, self.words))


class RowModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.items: list[ListRow | str] = []
        """A string is the heading of a group."""
        self.columns: dict[str, int] = {}
        """The name and the share of the width of each column of figures."""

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
            look = item.look
            cells = (f"{name} {cell}" for name, cell in zip(self.columns, look.cells, strict=False) if cell)
            return ". ".join(
                filter(None, ("Taken" * look.held, look.price, *cells, look.remark, *look.chips))
            )
        if isinstance(item, ListRow) and role == Qt.ItemDataRole.ToolTipRole:
            return plain_tooltip(item.look.remark or item.entry.summary)
        return None


class RowPainter(QStyledItemDelegate):
    def __init__(self, model: RowModel) -> None:
        super().__init__(model)
        self._model = model
        self.row_height = ROW_HEIGHT

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 26 if isinstance(self._model.items[index.row()], str) else self.row_height)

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
        if row.glyph:
            row.glyph.paint_badge(painter, QRect(top.left() - 2, top.top() + 3, 28, 28))
            top.setLeft(top.left() + 33)
        if row.depth:
            top.setLeft(top.left() + 14 * min(row.depth, 3))
            painter.setPen(color("outline"))
            corner = QPoint(top.left() - 11, top.center().y() + 1)
            painter.drawPolyline([corner - QPoint(0, 9), corner, corner + QPoint(7, 0)])
        ink = "accent" if look.held else "muted" if look.dimmed else "text"
        under = top.translated(0, 17)
        if look.cells:
            self._paint_cells(painter, box, look.cells, ink, top, under)
        used = write(painter, top, look.price, ink, 12, align=Qt.AlignmentFlag.AlignRight)
        name = f"✓ {row.entry.name}" if look.held else row.entry.name
        write(painter, top.adjusted(0, 0, -used - 8, 0), name, ink, strong=look.held or not look.dimmed)
        if under.width() > 30:
            write(painter, under, look.remark or row.entry.summary, look.tone, 11)
        _paint_chips(painter, QRect(box.left() + 8, under.bottom() + 2, box.width() - 14, 16), look.chips)

    def _paint_cells(
        self, painter: QPainter, box: QRect, cells: Sequence[str], ink: str, top: QRect, under: QRect
    ) -> None:
        """Beside the name where there is room, and else under it. Narrows the lines to what is left."""
        spans = column_spans(box.width(), self._model.columns)
        is_wide = spans[0][0] >= _NAME_WIDTH
        y = top.top() + 8 if is_wide else under.top()
        filled = [(span, cell) for span, cell in zip(spans, cells, strict=True) if cell]
        for (left, width), cell in filled:
            write(painter, QRect(left, y, width, 18), cell, ink, 12, align=Qt.AlignmentFlag.AlignRight)
        if is_wide:
            top.setRight(spans[0][0] - 4)
        if filled:
            under.setRight(filled[0][0][0] - 4)


def column_spans(width: int, columns: dict[str, int]) -> list[tuple[int, int]]:
    """The left edge and the width of each column of figures, in a row this wide."""
    room, whole = min(width - 12, _WIDEST_COLUMNS), sum(columns.values())
    edges = [width - 8 - room + room * share // whole for share in accumulate(columns.values(), initial=0)]
    return [(left, right - left) for left, right in pairwise(edges)]


def _paint_chips(painter: QPainter, box: QRect, chips: Sequence[str]) -> None:
    """As many as fit."""
    if not chips:
        return
    painter.setFont(font(11))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    metrics, left = painter.fontMetrics(), box.left()
    for text in chips:
        plate = QRect(left, box.top(), metrics.horizontalAdvance(text) + 10, box.height())
        if plate.right() <= box.right():
            painter.setPen(color("border"))
            painter.setBrush(color("window"))
            painter.drawRoundedRect(QRectF(plate).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setPen(color("text"))
            painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)
            left = plate.right() + 4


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
    if (width := metrics.horizontalAdvance(text)) >= box.width():
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        width = metrics.horizontalAdvance(text)
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)
    return width
