"""The table of verdicts. Its rows are Qt's own items, so painting and sorting never wait for Python."""

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QTreeView

from tangent_builder.campaign.findings import Verdict
from tangent_builder.library.submission_queue import QueueRow, SubmissionQueue
from tangent_builder.text import counted
from tangent_builder.ui.kit.theme import Tone, color, font
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shared.marks import VERDICT_MARKS

_KEY = Qt.ItemDataRole.UserRole
_ORDER = Qt.ItemDataRole.UserRole + 1
_TONE = Qt.ItemDataRole.UserRole + 2
_WIDTHS = {"Verdict": 140, "Character": 140, "Player": 100, "BP": 70, "Remarks": 100}
_GRAVEST_FIRST = (None, Verdict.ILLEGAL, Verdict.APPROVAL, Verdict.LEGAL)


def verdict_words(verdict: Verdict | None) -> tuple[str, Tone]:
    if verdict is None:
        return "? Unreadable", "bad"
    glyph, tone = VERDICT_MARKS[verdict]
    return f"{glyph} {verdict.label}", tone


class VerdictTable(QTreeView):
    chosen = Signal()
    removal_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Verdicts")
        self._items = QStandardItemModel(self)
        self._items.setHorizontalHeaderLabels(list(_WIDTHS))
        self._items.setSortRole(_ORDER)
        self._rows: dict[str, list[QStandardItem]] = {}
        self._shown: dict[str, tuple[QueueRow, bool, bool]] = {}
        self.setModel(self._items)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        for column, width in enumerate(_WIDTHS.values()):
            self.setColumnWidth(column, width)
        self.setSortingEnabled(True)
        self.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self.selectionModel().currentRowChanged.connect(self.chosen)

    def current_key(self) -> str:
        return self.currentIndex().siblingAtColumn(0).data(_KEY) or ""

    def selected_keys(self) -> list[str]:
        return [index.data(_KEY) for index in self.selectionModel().selectedRows()]

    def select_first(self, keys: dict[str, None]) -> None:
        """The topmost of these."""
        if indexes := [self._rows[key][0].index() for key in keys if key in self._rows]:
            self._select_only(min(indexes, key=lambda index: index.row()))

    def show_queue(self, queue: SubmissionQueue, *, sort: bool) -> None:
        """Without `sort`, a row whose verdict changes stays under the GM's hand."""
        with QSignalBlocker(self):
            for key in self._rows.keys() - queue.cases.keys():
                self._items.removeRow(self._rows.pop(key)[0].row())
                del self._shown[key]
            for key, case in queue.cases.items():
                state = case, queue.has_twin(case), key in queue.notes.reports
                if key not in self._rows:
                    self._rows[key] = [QStandardItem() for _ in _WIDTHS]
                    self._fill(*state)
                    self._items.appendRow(self._rows[key])
                elif self._shown[key] != state:
                    self._fill(*state)
                self._shown[key] = state
            if sort:
                self._items.sort(self.header().sortIndicatorSection(), self.header().sortIndicatorOrder())
            if not self.selectionModel().hasSelection():
                self._select_only(self._items.index(max(self.currentIndex().row(), 0), 0))

    def _select_only(self, index: QModelIndex) -> None:
        """setCurrentIndex would add to the selection while Ctrl or Shift is held, as it may be in a drop."""
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(index, flag.ClearAndSelect | flag.Rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        columns = {Qt.Key.Key_1 + column: column for column in range(len(_WIDTHS))}
        if event.key() == Qt.Key.Key_Delete:
            self.removal_asked.emit()
        elif event.key() in columns and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            header, column, order = self.header(), columns[event.key()], Qt.SortOrder
            again = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == (
                column,
                order.AscendingOrder,
            )
            self.sortByColumn(column, order.DescendingOrder if again else order.AscendingOrder)
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            for first, *_ in self._rows.values():
                first.setForeground(color(first.data(_TONE)))

    def _fill(self, case: QueueRow, twin: bool, imported: bool) -> None:
        remarks = [
            f"▲ Approved for {case.lenders}" if case.borrowed else "",
            f"▲ Same {'id' if case.character and case.character.id else 'name'} as another" if twin else "",
            "▲ Another player's before" if case.former_player else "",
            f"{counted(len(case.lapsed), 'approval')} lapsed" if case.lapsed else "",
            case.remark,
            "resubmitted" if case.earlier else "",
            "imported" if imported else "",
        ]
        verdict, tone = verdict_words(case.verdict)
        player, spent = (case.character.player, f"{case.spent}/{case.budget}") if case.character else ("", "")
        texts = [verdict, case.title, player, spent, ", ".join(filter(None, remarks))]
        tips = [
            "",
            f"{case.title}\n{case.label}",
            player,
            spent and f"{case.spent} of {case.budget} BP",
            texts[4],
        ]
        name = case.title.casefold()
        orders = [
            f"{_GRAVEST_FIRST.index(case.verdict)}{name}",
            name,
            player.casefold(),
            case.spent,
            texts[4],
        ]
        row = self._rows[case.key]
        for item, text, tip, order in zip(row, texts, tips, orders, strict=True):
            item.setText(" ".join(text.split()))
            item.setToolTip(plain_tooltip(tip))
            item.setData(order, _ORDER)
        row[0].setData(case.key, _KEY)
        row[0].setData(tone, _TONE)
        row[0].setForeground(color(tone))
        row[0].setFont(font(strong=True))
