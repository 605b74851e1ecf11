"""The shop's columns: an item's figures for one character, and the headings that sort by them."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QListView, QWidget

from tangent_builder.planning.shop import attack_with
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.rows import column_spans, write

COLUMNS = {"Strike": 42, "Damage": 70, "Range": 54, "DR": 32, "CR": 32}
"""With the share of the width that each has."""


class ShopCell(NamedTuple):
    text: str = ""
    value: float | None = None


def cells_of(evaluation: Evaluation, item: Item) -> dict[str, ShopCell]:
    found = dict.fromkeys(COLUMNS, ShopCell())
    if attack := attack_with(evaluation, item):
        found["Strike"] = ShopCell(attack.action_texts[0], attack.actions[0])
        if attack.dice:
            found["Damage"] = ShopCell(attack.damage_text, attack.dice.mean + attack.damage.number)
        feet = attack.weapon.range
        found["Range"] = ShopCell(f"{feet:,} ft" if feet else "melee", feet)
    if guard := item.armor or item.field:
        found["DR"] = ShopCell(str(guard.dr), guard.dr)
    found["CR"] = ShopCell("—") if item.cr is None else ShopCell(str(item.cr), item.cr)
    return found


class _Heading(QAbstractButton):
    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setText(name)
        self.setAccessibleName(f"Sort by {name}")
        self.setToolTip(self.accessibleName())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = "accent" if self.hasFocus() or self.text() not in COLUMNS else "muted"
            width = write(
                painter, self.rect(), self.text(), ink, 11, strong=True, align=Qt.AlignmentFlag.AlignRight
            )
            if self.hasFocus():
                painter.drawLine(self.width() - width, self.height() - 1, self.width(), self.height() - 1)


class ShopHeadings(QWidget):
    """A click sorts from the highest, a second from the lowest, and a third not at all."""

    changed = Signal()

    def __init__(self, view: QListView) -> None:
        super().__init__()
        self._view, self.column, self.descending = view, "", True
        self.buttons = {name: _Heading(name, self) for name in COLUMNS}
        for name, heading in self.buttons.items():
            heading.clicked.connect(partial(self._sort, name))
        self.setFixedHeight(18)
        view.viewport().installEventFilter(self)

    def _sort(self, column: str) -> None:
        if column != self.column:
            self.column, self.descending = column, True
        elif self.descending:
            self.descending = False
        else:
            self.column = ""
        mark, order = ("▾", "Highest first") if self.descending else ("▴", "Lowest first")
        for name, heading in self.buttons.items():
            heading.setText(mark * (name == self.column) + name)
            heading.setAccessibleDescription(order * (name == self.column))
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            rows = self._view.viewport().geometry()
            spans = column_spans(rows.width(), COLUMNS)
            for heading, (left, width) in zip(self.buttons.values(), spans, strict=True):
                heading.setGeometry(rows.left() + left, 0, width, self.height())
        return False
