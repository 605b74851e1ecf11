"""Every award and purchase, with the balance after each."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tangent_builder.campaign.findings import Finding
from tangent_builder.rules.awards import AwardEntry
from tangent_builder.rules.costs.purchases import Purchase
from tangent_builder.text import signed
from tangent_builder.ui.kit.theme import font
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shared.marks import SEVERITY_MARKS

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_DECISIONS = {None: "▲ To confirm", True: "✓ Confirmed", False: "✗ Refused"}
_INDENT = " " * 8
ENTRY, GM, POINTS, BALANCE = range(4)


class AwardLedger(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[int, Finding | None]] = []
        self._listed: list[tuple[AwardEntry, bool]] = []
        self.setAccessibleName("Awards and purchases")
        self.setHeaderLabels(["Entry", "GM", "Points", "Balance"])
        self.setRootIsDecorated(False)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(ENTRY, QHeaderView.ResizeMode.Stretch)
        for column, width in ((GM, 110), (POINTS, 64), (BALANCE, 76)):
            self.setColumnWidth(column, width)
        for column in (POINTS, BALANCE):
            self.headerItem().setTextAlignment(column, _RIGHT)

    @property
    def stage(self) -> int:
        """Of the highlighted row."""
        return self._rows[self.currentIndex().row()][0] if self._rows else 0

    @property
    def finding(self) -> Finding | None:
        return self._rows[self.currentIndex().row()][1] if self._rows else None

    def show_history(self, history: Sequence[AwardEntry], shown: int) -> None:
        self.ensurePolished()  # Or the rows keep the height that they had before the stylesheet.
        listed = [(entry, entry.number == shown) for entry in history]
        # Only the entries from the first that has changed are made again.
        kept = sum(1 for _ in takewhile(bool, map(eq, listed, self._listed)))
        self.setCurrentIndex(QModelIndex())
        while self._rows and self._rows[-1][0] >= kept:
            self._rows.pop()
            self.takeTopLevelItem(len(self._rows))
        self._listed = listed
        for entry in history[kept:]:
            self._add_entry(entry, shown)
        self.highlight(shown)

    def highlight(self, stage: int) -> None:
        rows = [row for row, (number, _) in enumerate(self._rows) if number == stage]
        self.doItemsLayout()
        self.scrollToItem(self.topLevelItem(rows[-1]))
        self.setCurrentItem(self.topLevelItem(rows[0]))

    def _add_entry(self, entry: AwardEntry, shown: int) -> None:
        title = " · ".join(filter(None, (entry.title, entry.date, " ".join(entry.reason.split()))))
        decision, balance = _DECISIONS[entry.confirmed] if entry.number else "", entry.balance + entry.spent
        mark = "▶ " * (entry.number == shown)
        head = self._add(entry, [mark + title, decision, signed(entry.points), str(balance)])
        for column in (ENTRY, POINTS, BALANCE):
            head.setFont(column, font(strong=True))
        for purchase in entry.purchases if entry.number else [Purchase("The starting build", entry.spent)]:
            balance -= purchase.cost
            points = signed(-purchase.cost) if purchase.cost else "0"
            self._add(entry, [_INDENT + purchase.label, "", points, str(balance)])
        for fault in entry.faults:
            words = f"{_INDENT}{SEVERITY_MARKS[fault.severity][0]} {fault.message}"
            self._add(entry, [words], fault._replace(stage=entry.number)).setFirstColumnSpanned(True)

    def _add(self, entry: AwardEntry, cells: list[str], finding: Finding | None = None) -> QTreeWidgetItem:
        row = QTreeWidgetItem(self, cells)
        row.setToolTip(ENTRY, plain_tooltip(cells[ENTRY].strip()))
        for column in (POINTS, BALANCE):
            row.setTextAlignment(column, _RIGHT)
        self._rows.append((entry.number, finding))
        return row
