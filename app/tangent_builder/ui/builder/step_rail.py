"""The builder's left column: the steps in their groups, how far each has come, and the way on."""

from collections.abc import Mapping
from enum import IntEnum

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidget,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
)

from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.kit.theme import Tone, color, font
from tangent_builder.ui.kit.widgets import button, own_viewport, plain_tooltip
from tangent_builder.ui.shared.marks import URGENCY_MARKS

from .progress import StepProgress
from .step_list import GROUPS, STEPS
from .steps.base import PageId

_LOWEST_ROW, _TALLEST_ROW, _HEADING = 20, 32, 19
# In the slim rail, a row of this height has room for its title under its glyph.
_CAPTIONED_ROW, _TALLEST_SLIM_ROW, _SLIM_HEADING = 38, 48, 7
_AROUND_NEXT = 76
"""The margins, the Back button and Next's own padding."""
_MIDDLE, _CENTER = Qt.AlignmentFlag.AlignVCenter, Qt.AlignmentFlag.AlignCenter


class RailWidth(IntEnum):
    FULL = 216
    NARROW = 170
    """With no figures."""
    SLIM = 88
    """Glyphs, with titles if the window is tall."""


class StepsView(QListWidget):
    """One row for each step. The first of a group also carries its heading."""

    def __init__(self) -> None:
        super().__init__()
        own_viewport(self)
        self.setAccessibleName("Steps")
        self.setProperty("role", "bare")
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_StepPainter(self))
        self.addItems([step.title for step in STEPS])
        self.progress = [StepProgress()] * len(STEPS)
        self.fit = RailWidth.FULL

    def resizeEvent(self, event: QResizeEvent) -> None:
        height = self.row_height()
        with QSignalBlocker(self.model()):
            for row in range(self.count()):
                self.item(row).setSizeHint(QSize(40, height + self.heading_height(row)))
        self.doItemsLayout()
        super().resizeEvent(event)

    def heading_height(self, row: int) -> int:
        if STEPS[row].id not in GROUPS:
            return 0
        return _SLIM_HEADING if self.fit is RailWidth.SLIM else _HEADING

    def row_height(self) -> int:
        """Rows share the height that there is, so that a short window needs no scrolling."""
        share = (self.viewport().height() - len(GROUPS) * self.heading_height(0)) // len(STEPS)
        return min(max(share, _LOWEST_ROW), _TALLEST_SLIM_ROW if self.fit is RailWidth.SLIM else _TALLEST_ROW)

    def show_progress(self, progress: Mapping[PageId, StepProgress]) -> None:
        for row, step in enumerate(STEPS):
            if (now := progress[step.id]) == self.progress[row] and self.item(row).toolTip():
                continue
            self.progress[row], item = now, self.item(row)
            # Told of a change, the view would lay out and paint every row again.
            with QSignalBlocker(self.model()):
                item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, now.words)
                item.setToolTip(plain_tooltip(f"{step.title}\n{now.words}".strip()))
            self.viewport().update(self.visualItemRect(item))

    def figure(self, row: int) -> str:
        return self.progress[row].figure

    def caption(self, row: int) -> str:
        return " · ".join(filter(None, (STEPS[row].title, self.progress[row].choice)))

    def mark(self, row: int) -> tuple[str, Tone]:
        progress = self.progress[row]
        if progress.urgency:
            return URGENCY_MARKS[progress.urgency]
        return ("✓", "good") if progress.done else ("", "")


class _StepPainter(QStyledItemDelegate):
    def __init__(self, view: StepsView) -> None:
        super().__init__(view)
        self._view = view

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        view, row = self._view, index.row()
        whole: QRect = option.rect  # type: ignore[attr-defined]
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        above, slim = view.heading_height(row), view.fit is RailWidth.SLIM
        box, selected = whole.adjusted(1, above, -1, -1), QStyle.StateFlag.State_Selected in state
        painter.save()
        if above and not slim:
            painter.setFont(font(10, strong=True))
            painter.setPen(color("muted"))
            painter.drawText(whole.x() + 8, whole.y() + above - 4, GROUPS[STEPS[row].id].upper())
        elif above and row:
            painter.fillRect(box.x() + 6, whole.y() + above // 2, box.width() - 12, 1, color("border"))
        if selected or QStyle.StateFlag.State_MouseOver in state:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(color("accent") if QStyle.StateFlag.State_HasFocus in state else Qt.PenStyle.NoPen)
            painter.setBrush(color("accent_soft" if selected else "raised"))
            painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        (self._paint_slim if slim else self._paint_line)(painter, box, row, selected)
        painter.restore()

    def _paint_line(self, painter: QPainter, box: QRect, row: int, selected: bool) -> None:
        view, step = self._view, STEPS[row]
        corner = QRect(box.x() + 7, box.center().y() - 6, 14, 14)
        if not self._paint_mark(painter, corner, row):
            glyph("step", step.id).paint(painter, corner, "disabled")
        words = box.adjusted(27, 0, -2, 0)
        painter.setFont(font(12))
        if view.fit is RailWidth.FULL and (figure := view.figure(row)):
            painter.setPen(color("muted"))
            painter.drawText(box.adjusted(0, 0, -6, 0), _MIDDLE | Qt.AlignmentFlag.AlignRight, figure)
            words.setRight(box.right() - 10 - painter.fontMetrics().horizontalAdvance(figure))
        painter.setFont(font(strong=selected))
        painter.setPen(color("accent" if selected else "text"))
        choice = view.progress[row].choice
        caption = view.caption(row)
        if (
            choice
            and view.fit is RailWidth.NARROW
            and painter.fontMetrics().horizontalAdvance(caption) > words.width()
        ):
            caption = step.title
        _elided(painter, words, _MIDDLE, caption)

    def _paint_slim(self, painter: QPainter, box: QRect, row: int, selected: bool) -> None:
        step, captioned = STEPS[row], self._view.row_height() >= _CAPTIONED_ROW
        picture = QRect(box.center().x() - 8, box.center().y() - (15 if captioned else 8), 18, 18)
        glyph("step", step.id).paint(painter, picture, "accent" if selected else "muted")
        self._paint_mark(painter, picture.translated(19, 0), row)
        if captioned:
            painter.setFont(font(10))
            painter.setPen(color("accent" if selected else "text"))
            _elided(
                painter, QRect(box.x(), picture.bottom() + 2, box.width(), 14), _CENTER, step.title.split()[0]
            )

    def _paint_mark(self, painter: QPainter, box: QRect, row: int) -> bool:
        mark, tone = self._view.mark(row)
        if mark:
            painter.setFont(font(12, strong=True))
            painter.setPen(color(tone))
            painter.drawText(box, _CENTER, mark)
        return bool(mark)


def _elided(painter: QPainter, box: QRect, align: Qt.AlignmentFlag, text: str) -> None:
    painter.drawText(
        box, align, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    )


class StepRail(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "left-rail")
        self.steps = StepsView()
        self.back, self.next = button("←"), button("", "primary")
        self.back.setAccessibleName("Previous step")
        self.back.setToolTip("Previous step")
        self.next.setAccessibleName("Next step")
        self._target = ""
        self.back.setFixedWidth(38)
        self.next.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        bottom = QHBoxLayout()
        bottom.setSpacing(3)
        bottom.addWidget(self.back)
        bottom.addWidget(self.next, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 2, 4, 8)
        column.setSpacing(4)
        column.addWidget(self.steps, 1)
        column.addLayout(bottom)
        self.setFixedWidth(RailWidth.FULL)

    def fit(self, width: RailWidth) -> None:
        self.steps.fit = width
        self.setFixedWidth(width)
        self._word_next()

    def show_next(self, target: str) -> None:
        """`target` says where Next leads. With none, it is disabled."""
        if target != self._target:
            self._target = target
            self._word_next()

    def _word_next(self) -> None:
        said = f"Next: {self._target}" if self._target else "Next"
        self.next.setEnabled(bool(self._target))
        self.next.setToolTip(said)
        self.next.setAccessibleDescription(self._target)
        room = RailWidth.FULL - _AROUND_NEXT if self.steps.fit is RailWidth.FULL else 0
        fits = QFontMetrics(font(strong=True)).horizontalAdvance(said) <= room
        self.next.setText("→" if self.steps.fit is RailWidth.SLIM else said if fits else "Next  →")
