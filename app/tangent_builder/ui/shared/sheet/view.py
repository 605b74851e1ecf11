"""A sheet as one painted widget. To the keyboard and to a screen reader it is a list of its cells."""

from collections.abc import Callable, Iterable
from typing import Literal

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QToolTip

from tangent_builder.reports.glossary import meaning_text
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules import Evaluation
from tangent_builder.text import counted
from tangent_builder.ui.kit.rows import Index
from tangent_builder.ui.kit.typed_input import finish_typing
from tangent_builder.ui.kit.widgets import plain_tooltip

from .cells import ATTACK, Cell, Chip, Section
from .contents import sections_of
from .gm_marks import with_gm_words
from .layout import GAP, LINE, Page, Spot, column_count, lay_out
from .painting import paint_card, paint_spot

Clicks = Literal["nothing", "source", "roll"]
"""What a click on a cell asks for."""
_Role, _Move = Qt.ItemDataRole, QListView.CursorAction
_ROOT = QModelIndex()


class _Spots(QAbstractListModel):
    def __init__(self, view: "SheetView") -> None:
        super().__init__(view)
        self._view = view
        self.spots: list[Spot] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.spots)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        spot = self.spots[index.row()]
        if role == _Role.DisplayRole:
            return spot.chip.name if spot.chip else spot.cell.name
        if role == _Role.AccessibleTextRole:
            return self._view.name_of(spot)
        if role == _Role.AccessibleDescriptionRole and not spot.chip:
            cell = spot.cell
            return "\n".join(
                filter(None, (cell.figure, cell.note, cell.facts, cell.text, self._view.tip(cell)))
            )
        if role == _Role.ToolTipRole:
            return plain_tooltip(spot.chip.name if spot.chip else self._view.tip(spot.cell))
        return None


class SheetView(QListView):
    chosen = Signal(object)
    """With the cell that was clicked, or had Enter or Space pressed on it."""
    chosen_otherwise = Signal(object)
    """The same with Shift, or by the right button or the menu key."""

    def __init__(self, name: str = "Character sheet", clicks: Clicks = "nothing") -> None:
        super().__init__()
        self.sections: list[Section] = []
        self.book: Rulebook | None = None
        """With one, a number's tooltip also says what it means."""
        self._clicks, self._model, self._page = clicks, _Spots(self), Page([], [], 0, {})
        self._matches: Callable[[str], bool] | None = None
        self._all = False
        self._arranged: object = None
        self._hovered = self._pressed = -1
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setUniformItemSizes(True)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAutoScroll(False)
        self.setMouseTracking(True)
        self.setModel(self._model)

    @property
    def spots(self) -> list[Spot]:
        return self._model.spots

    def show_evaluation(self, evaluation: Evaluation) -> None:
        """That of a character, a companion or a vehicle."""
        self.book = evaluation.book
        self.show_sections(with_gm_words(sections_of(evaluation), evaluation))

    def show_sections(self, sections: Iterable[Section]) -> None:
        self.sections = list(sections)
        self._arrange()

    def show_only(self, matches: Callable[[str], bool] | None) -> None:
        """The cells whose names match, minor ones too. None shows the whole sheet again."""
        self._matches = matches
        self._arrange()
        self.verticalScrollBar().setValue(0)

    def name_of(self, spot: Spot) -> str:
        cell = spot.cell
        if spot.chip or not self._rolls(cell):
            return spot.chip.name if spot.chip else cell.name or cell.facts or cell.text
        if cell.roll.startswith(ATTACK):
            return f"Attack with {cell.name}"
        return f"Roll {cell.stat.name if cell.stat else cell.name}"

    def tip(self, cell: Cell) -> str:
        meant = meaning_text(self.book, cell.key) if self.book and cell.stat and not cell.text else ""
        whole = f"{cell.name}: {cell.note}" if cell.note and not cell.stat else ""
        return "\n".join(filter(None, (cell.stat and cell.stat.explain(), whole, cell.remark, meant)))

    def press(self, spot: Spot, *, otherwise: bool = False) -> None:
        finish_typing()
        if spot.chip:
            spot.chip.command()
        elif self._answers(spot):
            (self.chosen_otherwise if otherwise else self.chosen).emit(spot.cell)

    def visualRect(self, index: Index) -> QRect:
        if not 0 <= index.row() < len(self.spots):
            return QRect()
        return self.spots[index.row()].box.translated(0, -self.verticalOffset())

    def indexAt(self, point: QPoint) -> QModelIndex:
        at = point + QPoint(0, self.verticalOffset())
        # A chip lies on its cell, and comes after it.
        return self._model.index(max((n for n, s in enumerate(self.spots) if s.box.contains(at)), default=-1))

    def scrollTo(self, index: Index, hint: QListView.ScrollHint = QListView.ScrollHint.EnsureVisible) -> None:
        if (box := self.visualRect(index)).isValid():
            above, below = box.top() - LINE - GAP, box.bottom() + GAP - self.viewport().height()
            self.verticalScrollBar().setValue(self.verticalOffset() + min(above, max(below, 0)))

    def verticalOffset(self) -> int:
        return self.verticalScrollBar().value()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._hovered = -1
        self.viewport().update()

    def updateGeometries(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(self._page.height - height, 0))
        bar.setPageStep(height)
        bar.setSingleStep(LINE)

    def moveCursor(self, action: QListView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Left and Right go in reading order, Up and Down by position, and the page keys by section."""
        now, last = self.currentIndex().row(), len(self.spots) - 1
        if now < 0 or action == _Move.MoveHome:
            row = 0
        elif action == _Move.MoveEnd:
            row = last
        elif action in (_Move.MoveUp, _Move.MoveDown):
            row = self._neighbor(now, 1 if action == _Move.MoveDown else -1)
        elif action in (_Move.MovePageUp, _Move.MovePageDown):
            firsts = {id(section.cells[0]) for _, section in self._page.cards}
            starts = [at for at, spot in enumerate(self.spots) if id(spot.cell) in firsts and not spot.chip]
            before, after = [at for at in starts if at < now], [at for at in starts if at > now]
            row = min(after, default=last) if action == _Move.MovePageDown else max(before, default=0)
        else:
            row = now + (1 if action in (_Move.MoveRight, _Move.MoveNext) else -1)
        return self._model.index(min(max(row, 0), last))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            if before >= 0 and not event.isAutoRepeat():
                self.press(self.spots[before], otherwise=_is_shifted(event))
            return
        super().keyPressEvent(event)
        if (index := self.currentIndex()).row() != before:
            self.scrollTo(index)
            self.viewport().update()
            corner = self.viewport().mapToGlobal(self.visualRect(index).bottomLeft())
            QToolTip.showText(corner, index.data(_Role.ToolTipRole) or "", self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        self._pressed = index.row() if event.button() == Qt.MouseButton.LeftButton else -1
        if index.isValid():
            self.setCurrentIndex(index)
            self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has rolled already."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, -1
        if 0 <= pressed == self.indexAt(event.position().toPoint()).row():
            self.press(self.spots[pressed], otherwise=_is_shifted(event))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        row = (self.indexAt(event.pos()) if by_mouse else self.currentIndex()).row()
        if row >= 0 and not self.spots[row].chip:
            self.press(self.spots[row], otherwise=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row = self.indexAt(event.position().toPoint()).row()
        self._hover(row if row >= 0 and self._answers(self.spots[row]) else -1)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        seen = event.rect().translated(0, self.verticalOffset())
        current = self.currentIndex().row() if self.hasFocus() else -1
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate(0, -self.verticalOffset())
            for box, section in self._page.cards:
                if box.intersects(seen):
                    paint_card(painter, box, section)
            for row, spot in enumerate(self.spots):
                if spot.box.intersects(seen):
                    rolls = self._rolls(spot.cell)
                    paint_spot(
                        painter, spot, rolls=rolls, hovered=row == self._hovered, focused=row == current
                    )

    def _rolls(self, cell: Cell) -> bool:
        return self._clicks == "roll" and bool(cell.roll)

    def _answers(self, spot: Spot) -> bool:
        return bool(spot.chip or self._rolls(spot.cell) or (self._clicks == "source" and spot.cell.source))

    def _hover(self, row: int) -> None:
        if row != self._hovered:
            for each in (row, self._hovered):
                self.viewport().update(self.visualRect(self._model.index(each)))
            self._hovered = row
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if row >= 0 else Qt.CursorShape.ArrowCursor
            )

    def _neighbor(self, now: int, way: int) -> int:
        """The nearest cell above or below. At the end of a column, the next in reading order."""
        here = self.spots[now].box
        found = [
            ((box.top() - here.top()) * way, abs(box.left() - here.left()), row)
            for row, (box, _, chip) in enumerate(self.spots)
            if not chip
            and (box.top() > here.bottom() if way > 0 else box.bottom() < here.top())
            and box.left() <= here.right()
            and here.left() <= box.right()
        ]
        return min(found)[2] if found else now + way

    def _shown(self) -> list[Section]:
        shown = []
        for section in self.sections:
            if matches := self._matches:
                cells = [c for c in section.cells if matches(f"{c.name} {c.stat.name if c.stat else ''}")]
            else:
                cells = [cell for cell in section.cells if self._all or not cell.minor]
                if minor := sum(cell.minor for cell in section.cells):
                    verb = "Hide" if self._all else "Show"
                    chip = Chip(verb, f"{verb} untrained skills", self._toggle_minor)
                    cells.append(Cell("minor", "Untrained", note=counted(minor, "skill"), chips=(chip,)))
            if cells:
                shown.append(section._replace(cells=tuple(cells)))
        return shown or [Section("nothing", "", (Cell("nothing", "", text="Nothing matches."),), wide=True)]

    def _toggle_minor(self) -> None:
        self._all = not self._all
        self._arrange()
        self.scrollTo(self.currentIndex())

    def _arrange(self) -> None:
        # There is always room for the bar, or it would change the width and so the height that called for it.
        width = self.width() - self.verticalScrollBar().sizeHint().width() - 2
        shown, row = self._shown(), self.currentIndex().row()
        # A section stays in its column while its numbers change, so that nothing jumps from under the mouse.
        arranged = column_count(width), [section.key for section in shown], self._matches
        page = lay_out(shown, width, self._page.columns if arranged == self._arranged else {})
        self._page, self._arranged = page, arranged
        keys, old_keys = [spot.key for spot in page.spots], [spot.key for spot in self.spots]
        if keys == old_keys:
            self._model.spots = page.spots
        else:
            self._model.beginResetModel()
            self._model.spots, self._hovered, self._pressed = page.spots, -1, -1
            self._model.endResetModel()
            if row >= 0 and old_keys[row] in keys:
                self.setCurrentIndex(self._model.index(keys.index(old_keys[row])))
        self.updateGeometries()
        self.viewport().update()


def _is_shifted(event: QKeyEvent | QMouseEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
