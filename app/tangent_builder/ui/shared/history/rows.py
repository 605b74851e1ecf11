"""A revision in the list: its date and standing, over what changed."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tangent_builder.ui.kit.rows import Index, write

STANDING, TONE, DETAIL = (Qt.ItemDataRole.UserRole + offset for offset in range(3))
_LINE, _MARGIN, _DATE_WIDTH = 20, 6, 136


class RevisionRow(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 2 * (_LINE + _MARGIN))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view: QWidget = option.widget  # type: ignore[attr-defined]
        box: QRect = option.rect  # type: ignore[attr-defined]
        view.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, view)
        top = QRect(box.left() + 10, box.top() + _MARGIN, box.width() - 20, _LINE)
        painter.save()
        write(painter, top, index.data(), "text", 13)
        if standing := index.data(STANDING):
            write(painter, top.adjusted(_DATE_WIDTH, 0, 0, 0), standing, index.data(TONE), 12)
            write(painter, top.translated(0, _LINE), index.data(DETAIL), "muted", 12)
        painter.restore()
