"""The body as a figure with a slot for each part: how many nodes are in use, and a filter for the list."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.build.body import Body
from tangent_builder.text import counted
from tangent_builder.ui.kit.rows import write
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.widgets import plain_tooltip

WHOLE = ""
# It faces the player, so its right is on the left.
_SHAPES = {
    "head": [QRectF(20, 1, 16, 16)],
    "torso": [QRectF(16, 19, 24, 31)],
    "arm": [QRectF(5, 20, 9, 34), QRectF(42, 20, 9, 34)],
    "leg": [QRectF(16, 52, 11, 37), QRectF(29, 52, 11, 37)],
}


class Slot(QAbstractButton):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.used, self.room = name, 0, 0
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(104, 28)

    def minimumSizeHint(self) -> QSize:
        return QSize(96, 28)

    @property
    def ink(self) -> str:
        return "bad" if self.used > self.room else "accent"

    def show_nodes(self, used: int, room: int, inside: list[str]) -> bool:
        """Whether they have changed."""
        self.setToolTip(plain_tooltip("\n".join((f"{used} of {counted(room, 'node')} in use", *inside))))
        if (used, room) == (self.used, self.room) and self.text():
            return False
        self.used, self.room = used, room
        self.setAccessibleName(f"{'✗ ' * (used > room)}{self.name} {used}/{room}")
        self.setText(self.accessibleName())
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(color("accent" if self.isChecked() or self.hasFocus() else "border"))
            painter.setBrush(color("accent_soft" if self.isChecked() else "surface"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            line, is_over = QRect(6, 2, self.width() - 12, 17), self.used > self.room
            count, right = f"{'✗ ' * is_over}{self.used}/{self.room}", Qt.AlignmentFlag.AlignRight
            taken = write(painter, line, count, "bad" if is_over else "muted", 11, align=right)
            write(painter, line.adjusted(0, 0, -taken - 2, 0), self.name, "text", 11, strong=self.hasFocus())
            bar = QRect(6, self.height() - 8, line.width(), 3)
            painter.fillRect(bar, color("border"))
            bar.setWidth(-(-bar.width() * min(self.used, self.room) // max(self.room, 1)))
            painter.fillRect(bar, color(self.ink))


class _Figure(QWidget):
    """A click on a part is a click on its slot."""

    def __init__(self, shapes: list[tuple[Slot, QRectF]]) -> None:
        super().__init__()
        self._shapes = shapes
        self.setFixedSize(56, 90)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for slot, shape in self._shapes:
                painter.setPen(color(slot.ink if slot.used or slot.isChecked() else "outline"))
                fill = slot.ink if slot.isChecked() else f"{slot.ink}_soft" if slot.used else "raised"
                painter.setBrush(color(fill))
                radius = min(shape.width() / 2, 7)
                painter.drawRoundedRect(shape, radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if hit := next((slot for slot, shape in self._shapes if shape.contains(event.position())), None):
            hit.click()


class BodySlots(QWidget):
    chosen = Signal()

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self.slots = {part.id: Slot(part.name) for part in book.body_parts.values()}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for at, slot in enumerate(self.slots.values()):
            grid.addWidget(slot, at // 2, at % 2 * 2)
        shapes = [
            (self.slots[part.id], shape)
            for region, own in _SHAPES.items()
            for part, shape in zip(
                (p for p in book.body_parts.values() if p.region == region), own, strict=False
            )
        ]
        self._figure = _Figure(shapes)
        grid.addWidget(self._figure, 0, 1, -1, 1)
        self.slots[WHOLE] = Slot("Whole body")
        """Its owner finds it a place."""
        for part, slot in self.slots.items():
            slot.clicked.connect(partial(self._choose, part))

    @property
    def part(self) -> str | None:
        """The one that is chosen."""
        return next((part for part, slot in self.slots.items() if slot.isChecked()), None)

    def _choose(self, chosen: str) -> None:
        for part, slot in self.slots.items():
            if part != chosen:
                slot.setChecked(False)
        self._figure.update()
        self.chosen.emit()

    def show_body(self, body: Body) -> None:
        used, room = body.used | {WHOLE: body.total_used}, body.room | {WHOLE: body.total_room}
        for part, slot in self.slots.items():
            inside = [f"{f.entry.name}: {f.entry.nodes}" for f in body.fittings if part in (WHOLE, *f.parts)]
            if slot.show_nodes(used[part], room[part], inside):
                self._figure.update()
