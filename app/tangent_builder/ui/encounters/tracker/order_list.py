"""Every fighter, in the order of turns. A squad folds into one row."""

from collections.abc import Collection

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListView

from tangent_builder.play.encounter.fight import Combatant, Fight

from .order_rows import HANDLE, LEAST_NUMBERED, OrderModel, OrderPainter, OrderRow, member_boxes, rows_of

_Flag = QItemSelectionModel.SelectionFlag


class OrderList(QListView):
    picked = Signal(list)
    """By the user, with the keys of the fighters. A squad's row stands for those of it who are up."""
    confirmed = Signal()
    """The Enter key."""

    def __init__(self) -> None:
        super().__init__()
        self._model, self._unfolded = OrderModel(), set[str]()
        self._fight: Fight | None = None
        self._marked: Collection[str] = ()
        self._is_marking = self._on_member = False
        self.setAccessibleName("Order of turns")
        self.setAccessibleDescription("Right and Left unfold and fold a squad. Enter goes to the dice.")
        self.setProperty("role", "bare")
        self.setModel(self._model)
        self.setItemDelegate(OrderPainter(self._model))
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.selectionModel().selectionChanged.connect(self._report)
        self.clicked.connect(self._report)  # A squad's row may have been marked for only some of it.

    @property
    def rows(self) -> list[OrderRow]:
        return self._model.rows

    def show_fight(self, fight: Fight, marked: Collection[str]) -> None:
        turn = self._fight and (self._fight.saved.round, self._fight.saved.turn)
        self._fight, self._marked, self._is_marking = fight, marked, True
        self._model.marked = marked
        old, rows = self.rows, list(rows_of(fight, self._unfolded))
        if [each.key for each in old] == [each.key for each in rows]:
            self._model.rows = rows
            if [bool(each.note) for each in old] != [bool(each.note) for each in rows]:
                self.doItemsLayout()
            self.viewport().update()
        else:
            self._replace(rows)
        self._mark()
        self._is_marking = False
        if turn != (fight.saved.round, fight.saved.turn):
            self.scrollTo(self._model.index(next((at for at, each in enumerate(rows) if each.has_turn), 0)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row = self.indexAt(point).row()
        if row >= 0 and point.x() < HANDLE + 4 and self.rows[row].unfolded is not None:
            self._unfold(row, not self.rows[row].unfolded)
        elif member := self._member_at(point):
            self._pick_member(member, event)
        elif row >= 0:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._on_member and event.buttons()):
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Qt would take it for a click on the whole row."""
        was_on_member, self._on_member = self._on_member, False
        if not was_on_member:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (row := self.indexAt(event.position().toPoint()).row()) >= 0:
            self._unfold(row, not self.rows[row].unfolded)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and (row := self.currentIndex().row()) >= 0:
            self._unfold(row, event.key() == Qt.Key.Key_Right)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.confirmed.emit()
        else:
            super().keyPressEvent(event)

    def _member_at(self, point: QPoint) -> str:
        index = self.indexAt(point)
        if not index.isValid() or (row := self.rows[index.row()]).unfolded is None:
            return ""
        boxes = member_boxes(self.visualRect(index), row)
        return next(
            (each.key for each, box in boxes if box.width() >= LEAST_NUMBERED and box.contains(point)), ""
        )

    def _pick_member(self, key: str, event: QMouseEvent) -> None:
        self._on_member, keys = True, [key]
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            others = [each for each in self._marked if each != key]
            keys = others if others and key in self._marked else [*others, key]
        self.picked.emit(keys)

    def _unfold(self, row: int, unfolded: bool) -> None:
        if self._fight and self.rows[row].unfolded is not None:
            key = self.rows[row].fighters[0].entrant.key
            self._unfolded = self._unfolded | {key} if unfolded else self._unfolded - {key}
            self.show_fight(self._fight, self._marked)

    def _replace(self, rows: list[OrderRow]) -> None:
        at, position = self.currentIndex().row(), self.verticalScrollBar().value()
        current = self.rows[at].key if at >= 0 else None
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.doItemsLayout()
        for place, each in enumerate(rows):
            if each.key == current:
                self.selectionModel().setCurrentIndex(self._model.index(place), _Flag.NoUpdate)
        self.verticalScrollBar().setValue(position)

    def _selected(self) -> list[str]:
        rows = (self.rows[at] for at in sorted(index.row() for index in self.selectedIndexes()))
        return list(dict.fromkeys(each.key for row in rows for each in self._meant_by(row)))

    def _meant_by(self, row: OrderRow) -> list[Combatant]:
        """Those of a squad who are marked stay the only ones, while Ctrl adds other rows."""
        adds = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
        marked = [each for each in row.fighters if adds and each.key in self._marked]
        return marked or row.standing or row.fighters

    def _mark(self) -> None:
        """What the user selected stays, so that Ctrl and Shift go on from there."""
        if {*self._selected()} == {*self._marked}:
            return
        selection = QItemSelection()
        for place, row in enumerate(self.rows):
            if not row.unfolded and any(each.key in self._marked for each in row.fighters):
                selection.select(self._model.index(place), self._model.index(place))
        self.selectionModel().select(selection, _Flag.ClearAndSelect)
        if indexes := selection.indexes():
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(indexes[0], _Flag.NoUpdate)
            self.setAutoScroll(True)

    def _report(self) -> None:
        if not self._is_marking and (keys := self._selected()) and {*keys} != {*self._marked}:
            self.picked.emit(keys)
