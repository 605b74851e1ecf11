"""The view of the skill table: steppers that are painted, so that 93 rows need no widgets."""

from PySide6.QtCore import QAbstractItemModel, QRect, QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QRegularExpressionValidator
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from tangent_builder.ui.kit.rows import Index, write
from tangent_builder.ui.kit.theme import color

from .model import ABILITY, NAME, POOL_COLUMNS, TOTAL, SkillModel

_BUTTON_WIDTH = 26
_CENTER = Qt.AlignmentFlag.AlignHCenter
_STEP_KEYS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class SkillTable(QTableView):
    letter_typed = Signal(str)

    def __init__(self, skills: SkillModel) -> None:
        super().__init__()
        self.skills = skills
        self.setAccessibleName("Skills")
        self.setModel(skills)
        self.setItemDelegate(_CellPainter(self))
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setEditTriggers(QTableView.EditTrigger.AnyKeyPressed | QTableView.EditTrigger.EditKeyPressed)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(24)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for column in range(1, TOTAL + 1):
            header.resizeSection(column, 78 if column in POOL_COLUMNS else 60 if column == ABILITY else 46)
        for row, item in enumerate(skills.items):
            if isinstance(item, str):
                self.setSpan(row, NAME, 1, TOTAL + 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() in _STEP_KEYS:
            self.skills.step(index, _STEP_KEYS[event.key()])
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.skills.setData(index, 0)
        elif event.text().isalpha():
            self.letter_typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        box = self.visualRect(index)
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            if point.x() < box.left() + _BUTTON_WIDTH:
                self.skills.step(index, -1)
            elif point.x() > box.right() - _BUTTON_WIDTH:
                self.skills.step(index, 1)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # Quick clicks on + each count.


class _CellPainter(QStyledItemDelegate):
    def __init__(self, table: SkillTable) -> None:
        super().__init__(table)
        self._table, self._skills = table, table.skills

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box: QRect = option.rect  # type: ignore[attr-defined]
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        cell, selected = self._skills.cell(index), bool(state & QStyle.StateFlag.State_Selected)
        painter.save()
        if selected:
            painter.fillRect(box, color("accent_soft"))
        if not self._skills.skill_at(index):
            write(painter, box.adjusted(8, 4, 0, 0), cell.text.upper(), "muted", 11, strong=True)
        elif index.column() == NAME:
            write(painter, box.adjusted(8, 0, 0, 0), cell.text, cell.tone)
        elif index.column() in POOL_COLUMNS:
            self._paint_stepper(painter, box, index, state)
        else:
            total = index.column() == TOTAL
            write(painter, box, cell.text, cell.tone, 13 if total else 12, strong=total, align=_CENTER)
        if self._table.hasFocus() and self._table.currentIndex() == index:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(color("accent"))
            painter.drawRoundedRect(box.adjusted(2, 1, -3, -2), 5, 5)
        painter.restore()

    def _paint_stepper(self, painter: QPainter, box: QRect, index: Index, state: QStyle.StateFlag) -> None:
        selected = QStyle.StateFlag.State_Selected in state
        near = selected or QStyle.StateFlag.State_MouseOver in state
        cell, ranks = self._skills.cell(index), self._skills.ranks(index)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if cell.listed:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color("surface" if selected else "raised"))
            painter.drawRoundedRect(box.adjusted(3, 2, -3, -2), 5, 5)
        write(painter, box, cell.text, cell.tone, 13 if ranks else 11, strong=bool(ranks), align=_CENTER)
        ink, inset = "accent" if near else "muted", box.width() - _BUTTON_WIDTH
        if ranks > 0:
            write(painter, box.adjusted(3, 0, -inset, 0), "−", ink, 14, align=_CENTER)
        if near or cell.listed:
            write(painter, box.adjusted(inset, 0, -3, 0), "+", ink, 14, align=_CENTER)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = QLineEdit(parent)
        field.setAccessibleName("Ranks")
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        field.setValidator(QRegularExpressionValidator(QRegularExpression("(-?[0-9]{1,4})?"), field))
        return field

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QLineEdit):
            editor.setText(str(self._skills.ranks(index)))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.hasAcceptableInput():
            self._skills.setData(index, int(editor.text() or 0))
