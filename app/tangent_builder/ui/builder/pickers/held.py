"""Gives a browser's list of what is held a whole column, which in a narrow window it shares."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QBoxLayout,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTabBar,
    QTreeWidget,
    QTreeWidgetItem,
)

from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.rows import ROW_HEIGHT, Index, write
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.widgets import plain_tooltip

from .browser import LIST_SHARE, Browser

OFFERED, HELD = range(2)
REMOVE_COLUMN = 3
_THREE_COLUMNS = 860


class HeldColumn(QObject):
    """The list's columns are a name, a price and a remark, and perhaps one to remove the row by."""

    def __init__(self, browser: Browser, held: QTreeWidget, title: str) -> None:
        super().__init__(browser)
        self._browser, self._held, self._title, self._is_wide = browser, held, title, False
        self.tabs = QTabBar()
        self.tabs.setAccessibleName(f"On offer or {title.lower()}")
        self.tabs.setUsesScrollButtons(False)
        self.tabs.addTab("On offer")
        self.tabs.addTab(title)
        held.setItemDelegate(_HeldPainter(held))
        held.setRootIsDecorated(False)
        held.setUniformRowHeights(True)
        held.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = held.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(20)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(REMOVE_COLUMN, 28)
        for column in (1, 2):
            held.hideColumn(column)
        browser.side.insertWidget(0, self.tabs)
        browser.side.addWidget(held, 1)
        tab_in_order(browser.search, self.tabs, browser.search)
        tab_in_order(browser.list, held, browser.details)
        self._arrange()
        self.tabs.currentChanged.connect(self._arrange)
        for watched in (browser, browser.search, browser.list, held):
            watched.installEventFilter(self)

    def show_count(self, count: int) -> None:
        if (text := f"{self._title} ({count})" if count else self._title) != self.tabs.tabText(HELD):
            self.tabs.setTabText(HELD, text)

    def bring_forward(self) -> None:
        self.tabs.setCurrentIndex(HELD)

    def _arrange(self) -> None:
        browser, wide, tab = self._browser, self._is_wide, self.tabs.currentIndex()
        browser.side.setDirection(
            QBoxLayout.Direction.RightToLeft if wide else QBoxLayout.Direction.TopToBottom
        )
        browser.side.setSpacing(10 if wide else 6)
        browser.share_width(60 if wide else LIST_SHARE)
        self._held.setHeaderHidden(not wide)
        self.tabs.setVisible(not wide)
        browser.offered.setVisible(wide or tab == OFFERED)
        self._held.setVisible(wide or tab == HELD)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._browser:
            if event.type() == QEvent.Type.Resize and self._is_wide != (
                self._browser.width() >= _THREE_COLUMNS
            ):
                self._is_wide = not self._is_wide
                self._arrange()
        elif event.type() == QEvent.Type.FocusIn:
            self.tabs.setCurrentIndex(HELD if watched is self._held else OFFERED)
        return False


def show_cells(item: QTreeWidgetItem, cells: Sequence[str]) -> None:
    if any(item.text(column) != text for column, text in enumerate(cells)):
        for column, text in enumerate(cells):
            item.setText(column, text)
            item.setToolTip(column, plain_tooltip(text))
        whole = [text for text in cells[:REMOVE_COLUMN] if text]
        item.setToolTip(0, plain_tooltip("\n".join(whole)))
        item.setData(0, Qt.ItemDataRole.AccessibleTextRole, ". ".join(whole))


class _HeldPainter(QStyledItemDelegate):
    """Two lines, as in the list of what is on offer."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(20, ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box: QRect = option.rect  # type: ignore[attr-defined]
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:  # type: ignore[attr-defined]
            painter.fillRect(box, color("accent_soft"))
        if index.column() == REMOVE_COLUMN:
            write(painter, box, (index.data() or "")[:1], "muted", 16, align=Qt.AlignmentFlag.AlignHCenter)
        else:
            name, price, remark = (index.sibling(index.row(), at).data() or "" for at in range(3))
            top = QRect(box.left() + 10, box.top() + (4 if remark else 12), box.width() - 14, 18)
            used = write(painter, top, price, "text", 12, align=Qt.AlignmentFlag.AlignRight)
            write(painter, top.adjusted(0, 0, -used - 8, 0), name, "text", strong=True)
            write(painter, top.translated(0, 17), remark, "muted", 11)
        painter.restore()
