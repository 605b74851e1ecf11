"""The view of the skill table: steppers that are painted, so that 93 rows need no widgets."""

from PySide6.QtCore import QAbstractItemModel, QRect, QRegularExpression, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QRegularExpressionValidator, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from tangent_builder.ui.builder.pickers.browser import ENTER_KEYS
from tangent_builder.ui.kit.focus import DELETE_KEYS
from tangent_builder.ui.kit.rows import Index, write
from tangent_builder.ui.kit.theme import color

from .model import ABILITY, MODIFIERS, NAME, PAYERS, RANK, TOTAL, SkillModel

_BUTTON_WIDTH, _NARROW = 26, 520
_CENTER = Qt.AlignmentFlag.AlignHCenter
_STEP_KEYS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class SkillTable(QTableView):
    letter_typed = Signal(str)
    payers_wanted = Signal()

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
        for column in (NAME, PAYERS):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        for column, width in ((RANK, 84), (ABILITY, 56), (MODIFIERS, 46), (TOTAL, 46)):
            header.resizeSection(column, width)
        skills.modelReset.connect(self._span_headings)
        self._span_headings()

    def _span_headings(self) -> None:
        self.clearSpans()
        for row, item in enumerate(self.skills.items):
            if isinstance(item, str):
                self.setSpan(row, NAME, 1, TOTAL + 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The sum under the table says the same as these two.
        for column in (ABILITY, MODIFIERS):
            self.setColumnHidden(column, self.width() < _NARROW)
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() in _STEP_KEYS:
            self.skills.step(index, _STEP_KEYS[event.key()])
        elif event.key() in DELETE_KEYS:
            self.skills.setData(index, 0)
        elif event.text().isalpha():
            self.letter_typed.emit(event.text())
        elif event.key() in ENTER_KEYS and index.column() == PAYERS:
            self.payers_wanted.emit()
        else:
            if event.text().isdigit():
                self.setCurrentIndex(index.siblingAtColumn(RANK))
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        box = self.visualRect(index)
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and index.column() == RANK:
            if point.x() < box.left() + _BUTTON_WIDTH:
                self.skills.step(index, -1)
            elif point.x() > box.right() - _BUTTON_WIDTH:
                self.skills.step(index, 1)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)  # Quick clicks on + each count.
        if self.indexAt(event.position().toPoint()).column() == PAYERS:
            self.payers_wanted.emit()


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
        elif index.column() == NAME and self._skills.field_at(index):
            write(painter, box.adjusted(14, 0, 0, 0), "└", "muted")
            write(painter, box.adjusted(28, 0, 0, 0), cell.text, cell.tone)
        elif index.column() == NAME:
            write(painter, box.adjusted(8, 0, 0, 0), cell.text, cell.tone)
        elif index.column() == PAYERS:
            write(painter, box.adjusted(8, 0, 0, 0), cell.text, cell.tone, 12)
        elif index.column() == RANK:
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
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color("surface" if selected else "raised"))
        painter.drawRoundedRect(box.adjusted(3, 2, -3, -2), 5, 5)
        write(painter, box, cell.text, cell.tone, 13 if ranks else 11, strong=bool(ranks), align=_CENTER)
        ink, inset = "accent" if near else "muted", box.width() - _BUTTON_WIDTH
        if ranks > 0:
            write(painter, box.adjusted(3, 0, -inset, 0), "−", ink, 14, align=_CENTER)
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
