"""The features, traits or disadvantages that a character has."""

from collections import Counter
from collections.abc import Container

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from tangent_builder.character.edits import remove
from tangent_builder.rulebook.schema.companions import CompanionPart
from tangent_builder.rulebook.schema.equipment import Augmentation
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.preview import preview
from tangent_builder.text import counted
from tangent_builder.ui.builder.advancement import step_rule
from tangent_builder.ui.kit.focus import DELETE_KEYS
from tangent_builder.ui.shared.details import price_text
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

from .browser import ENTER_KEYS
from .held import REMOVE_COLUMN, show_cells
from .perk_text import fitting_text


class TakenList(QTreeWidget):
    opened = Signal(object)
    """The stack that the user moved to."""
    removed = Signal(object)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.stacks: list[Stack] = []
        self.setAccessibleName(title)
        self.setHeaderLabels(["", "Price", "Why", ""])
        self._title = title
        self.currentItemChanged.connect(self._open)

    @property
    def current(self) -> Stack | None:
        index = self.currentIndex()
        return self.stacks[index.row()] if index.isValid() else None

    def show_stacks(self, evaluation: Evaluation, stacks: list[Stack], raised: Container[int]) -> None:
        """`raised` has the places in `stacks` of those that this award can raise no more."""
        had, self.stacks = {stack.key for stack in self.stacks}, stacks
        self.blockSignals(True)
        while self.topLevelItemCount() > len(stacks):
            self.takeTopLevelItem(len(stacks))
        for at, stack in enumerate(stacks):
            item = self.topLevelItem(at) or QTreeWidgetItem(self)
            show_cells(item, _cells(evaluation, stack, at in raised))
        self.blockSignals(False)
        if len(new := [at for at, stack in enumerate(stacks) if stack.key not in had]) == 1:
            self.scrollTo(self.model().index(new[0], 0))
        self.headerItem().setText(0, f"{self._title}: {len(stacks) or 'none yet'}")

    def select(self, stack: Stack | None) -> None:
        self.blockSignals(True)
        self.setCurrentIndex(self.model().index(self.stacks.index(stack) if stack else -1, 0))
        self.blockSignals(False)

    def _open(self) -> None:
        if stack := self.current:
            self.opened.emit(stack)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.column() == REMOVE_COLUMN and event.button() == Qt.MouseButton.LeftButton:
            self.removed.emit(self.stacks[index.row()])
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its second click would land on the Remove of the row that moved up."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tabbing past must not open the first row, as a view would."""
        QWidget.focusInEvent(self, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in DELETE_KEYS and self.current:
            self.removed.emit(self.current)
        elif event.key() in ENTER_KEYS:
            self._open()
        else:
            super().keyPressEvent(event)


def _cells(evaluation: Evaluation, stack: Stack, raised: bool) -> tuple[str, str, str, str]:
    first, bought = stack.first, stack.bought
    places = {holding.place for holding in bought}
    fault = next(
        (fault for fault in evaluation.faults if fault.stage is None and fault.place[:2] in places), None
    )
    prices = [evaluation.prices.of[holding] for holding in bought if holding in evaluation.prices.of]
    bp = sum(price.bp for price in prices) - sum(holding.bp for holding in bought)
    if buy_off := evaluation.rules.advancing and first.kind == "disadvantage":
        bp = -preview(evaluation, remove(*places)).cost
    reasons = [f"comes with {first.granted_by}"] if first.granted_by else []
    for reason, ranks in Counter(price.reason for price in prices if price.reason).items():
        reasons.append(reason if ranks == len(stack.holdings) else f"{counted(ranks, 'rank')} {reason}")
    if isinstance(first.entry, CompanionPart):
        bp = first.entry.bp * len(bought)
    if isinstance(first.entry, Augmentation):
        bp = first.entry.bp * len(bought)
        reasons.append(fitting_text(first.entry))
    why = "; ".join([step_rule.RAISED] if raised else reasons)
    mark = SEVERITY_MARKS[fault.severity][0] if fault else step_rule.MARK if raised else ""
    return (
        f"{mark} {stack.label}" if mark else stack.label,
        price_text(bp) if bought else "Inborn" if first.inborn else "Granted",
        fault.message if fault else why[:1].upper() + why[1:],
        ("× Buy off" if buy_off and bp else "× Remove") if bought else "",
    )
