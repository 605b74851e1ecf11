"""What the award on screen can raise now, each with one click."""

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tangent_builder.planning.raises import Raise, raises
from tangent_builder.rules import Evaluation
from tangent_builder.text import counted
from tangent_builder.ui.kit.rows import NO_PARENT, Index, write
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shared.editor import Editor

_ROW_HEIGHT, _NAME_WIDTH, _BUTTON_WIDTH = 28, 160, 116
_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space, Qt.Key.Key_Plus)
_Role = Qt.ItemDataRole


class RaiseModel(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.items: list[Raise | str] = []
        """A string is the heading of a group."""
        self.taken: set[object] = set()

    def list_afresh(self, evaluation: Evaluation) -> None:
        groups: dict[str, list[Raise]] = {}
        for each in raises(evaluation):
            if each.is_open:
                groups.setdefault(each.group, []).append(each)
        self.beginResetModel()
        self.items = []
        for group, some in groups.items():
            self.items += [group, *some]
        self.taken.clear()
        self.endResetModel()

    def follow(self, evaluation: Evaluation) -> None:
        """Keeps every row in its place, so that a second click cannot land on another."""
        now = {each.key: each for each in raises(evaluation)}
        self.items = [item if isinstance(item, str) else now.get(item.key, item) for item in self.items]
        self.dataChanged.emit(self.index(0), self.index(len(self.items) - 1))

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def raise_at(self, index: Index) -> Raise | None:
        item = self.items[index.row()] if index.isValid() else None
        return item if isinstance(item, Raise) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) if self.raise_at(index) else Qt.ItemFlag.NoItemFlags

    def words(self, item: Raise) -> tuple[str, str]:
        """Its effect, and what its button says."""
        if item.is_open:
            return (
                item.effect,
                f"Raise · {counted(item.change.cost, 'point') if item.change.cost > 0 else 'free'}",
            )
        if item.key in self.taken:
            return "More must wait for the next award", "✓ Raised"
        return "" if item.is_affordable else "Too few points are left", "—"

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        item = self.items[index.row()]
        if role == _Role.DisplayRole:
            return item if isinstance(item, str) else item.name
        if isinstance(item, Raise) and role == _Role.AccessibleDescriptionRole:
            return ". ".join(self.words(item))
        if isinstance(item, Raise) and role == _Role.ToolTipRole:
            return plain_tooltip(self.words(item)[0])
        return None


class RaiseList(QListView):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self.raises = editor, RaiseModel()
        self._shown: Evaluation | None = None
        self._is_buying = False
        self.setAccessibleName("What can be raised now")
        self.setModel(self.raises)
        self.setItemDelegate(_RaisePainter(self.raises))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def refresh(self) -> None:
        evaluation = self._editor.evaluation
        if self._is_buying:
            self.raises.follow(evaluation)
        elif evaluation is not self._shown:
            self.raises.list_afresh(evaluation)
            self.setCurrentIndex(self.raises.index(1))
        self._shown = evaluation

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEYS:
            self._buy(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        index = self.indexAt(point)
        if event.button() == Qt.MouseButton.LeftButton and _button_in(self.visualRect(index)).contains(point):
            self._buy(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.raises.items:
            text = "Nothing can be raised now. Points that are left are kept for the next award."
            with QPainter(self.viewport()) as painter:
                write(painter, self.viewport().rect(), text, "muted", align=Qt.AlignmentFlag.AlignHCenter)

    def _buy(self, index: Index) -> None:
        if (item := self.raises.raise_at(index)) and item.is_open:
            self.raises.taken.add(item.key)
            self._is_buying = True
            try:
                self._editor.apply(f"Raise {item.name}", item.edit)
            finally:
                self._is_buying = False


def _button_in(row: QRect) -> QRect:
    return row.adjusted(row.width() - _BUTTON_WIDTH - 6, 2, -6, -2)


class _RaisePainter(QStyledItemDelegate):
    def __init__(self, model: RaiseModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box: QRect = option.rect  # type: ignore[attr-defined]
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        painter.save()
        if item := self._model.raise_at(index):
            if state & QStyle.StateFlag.State_Selected:
                painter.fillRect(box, color("accent_soft"))
            self._paint_raise(painter, box, item)
        else:
            write(painter, box.adjusted(10, 6, 0, 0), index.data().upper(), "muted", 11, strong=True)
        painter.restore()

    def _paint_raise(self, painter: QPainter, box: QRect, item: Raise) -> None:
        (effect, caption), plate = self._model.words(item), _button_in(box)
        name = QRect(box.left() + 10, box.top(), _NAME_WIDTH - 16, box.height())
        write(painter, name, item.name, "text" if item.is_open else "muted", strong=item.is_open)
        write(painter, box.adjusted(_NAME_WIDTH, 0, -_BUTTON_WIDTH - 14, 0), effect, "muted", 12)
        if item.is_open:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(color("border"))
            painter.setBrush(color("raised"))
            painter.drawRoundedRect(plate, 5, 5)
        ink = "accent" if item.is_open else "good" if item.key in self._model.taken else "muted"
        write(painter, plate, caption, ink, 12, strong=True, align=Qt.AlignmentFlag.AlignHCenter)
