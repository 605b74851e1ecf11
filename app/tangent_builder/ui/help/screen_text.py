"""Reads what a widget says, whichever screen it is on."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QTextBrowser,
    QWidget,
)

_Role = Qt.ItemDataRole
_SCAN_STEP = QPoint(24, 12)
"""No cell, tab or heading is smaller."""


class Passage(NamedTuple):
    text: str = ""
    box: QRect | None = None
    """Where it is, if it is only a part of the widget."""
    at: int | None = None
    """The letter that is pointed at, in running text."""
    is_caption: bool = False
    """A command or a title, where "History" is not the skill."""


def plain(text: str) -> str:
    return QTextDocumentFragment.fromHtml(text).toPlainText() if text.lstrip().startswith("<") else text


def passage_at(widget: QWidget, spot: QPoint) -> Passage:
    owner = widget.parentWidget()
    if isinstance(owner, QTextBrowser) and widget is owner.viewport():
        cursor = owner.cursorForPosition(spot)
        place = owner.cursorRect(cursor)
        near = place.adjusted(-place.height(), 0, place.height(), 0).contains(spot)
        return Passage(cursor.block().text(), at=cursor.positionInBlock()) if near else Passage()
    if isinstance(owner, QAbstractItemView) and widget is owner.viewport():
        return _heading(owner, spot) if isinstance(owner, QHeaderView) else _cell(owner, owner.indexAt(spot))
    if isinstance(widget, QTabBar):
        tab = widget.tabAt(spot)
        return Passage(widget.tabText(tab), widget.tabRect(tab), is_caption=True)
    return _whole(widget)


def passages(top: QWidget) -> Iterator[Passage]:
    """All that can be seen in it."""
    for widget in (top, *top.findChildren(QWidget)):
        if widget.window() is not top.window() or not widget.isVisible():
            continue
        owner = widget.parentWidget()
        if isinstance(widget, QTextBrowser):
            yield Passage(widget.toPlainText())
        elif isinstance(widget, QTabBar) or (
            isinstance(owner, QAbstractItemView) and widget is owner.viewport()
        ):
            yield from _parts(widget)
        else:
            yield _whole(widget)


def _parts(widget: QWidget) -> Iterator[Passage]:
    box = QRect()
    for y in range(_SCAN_STEP.y() // 2, widget.height(), _SCAN_STEP.y()):
        for x in range(_SCAN_STEP.x() // 2, widget.width(), _SCAN_STEP.x()):
            if not box.contains(x, y):
                found = passage_at(widget, QPoint(x, y))
                box = found.box or QRect()
                yield found


def _heading(header: QHeaderView, spot: QPoint) -> Passage:
    section = header.logicalIndexAt(spot)
    if section < 0:
        return Passage()
    start, size = header.sectionViewportPosition(section), header.sectionSize(section)
    across = header.orientation() == Qt.Orientation.Horizontal
    box = QRect(start, 0, size, header.height()) if across else QRect(0, start, header.width(), size)
    return Passage(str(header.model().headerData(section, header.orientation()) or ""), box)


def _cell(view: QAbstractItemView, index: QModelIndex) -> Passage:
    if not index.isValid():
        return Passage()
    said = (index.data(role) for role in (_Role.DisplayRole, _Role.AccessibleDescriptionRole))
    return Passage("\n".join(each for each in said if isinstance(each, str)), view.visualRect(index))


def _whole(widget: QWidget) -> Passage:
    owner = widget.parentWidget()
    if isinstance(widget, QLabel):
        return Passage(
            widget.text() if widget.textFormat() == Qt.TextFormat.PlainText else plain(widget.text())
        )
    if isinstance(widget, QAbstractButton):
        caption = widget.text().replace("&&", "\0").replace("&", "").replace("\0", "&")
        return Passage(caption, is_caption=not isinstance(widget, QCheckBox))
    if isinstance(widget, QComboBox):
        return Passage(f"{widget.currentText()}\n{widget.accessibleName()}")
    if isinstance(owner, QAbstractSpinBox):
        return Passage(owner.accessibleName())
    # Its tooltip is among its children too.
    has_parts = any(isinstance(child, QWidget) and not child.isWindow() for child in widget.children())
    if has_parts or isinstance(widget, QLineEdit | QPlainTextEdit | QScrollBar):
        return Passage()
    # One that paints its own words gives them to a screen reader.
    return Passage(f"{widget.accessibleName()}\n{widget.accessibleDescription()}".strip())
