"""The roster of the desk. Its rows are Qt's own items, so sorting never waits for Python."""

from collections.abc import Container

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from tangent_builder.campaign.findings import Verdict
from tangent_builder.library.gm.submission_queue import QueueRow, SubmissionQueue
from tangent_builder.rules.review.acceptance import ReviewStatus
from tangent_builder.text import counted
from tangent_builder.ui.kit.focus import DELETE_KEYS
from tangent_builder.ui.kit.rows import Index, write
from tangent_builder.ui.kit.theme import Tone, color
from tangent_builder.ui.kit.widgets import plain_tooltip
from tangent_builder.ui.shared.marks import VERDICT_MARKS

_KEY = Qt.ItemDataRole.UserRole
_ORDER = Qt.ItemDataRole.UserRole + 1
_TONE = Qt.ItemDataRole.UserRole + 2
COLUMNS = ("Verdict", "Character", "Player", "BP", "Remarks", "Review", "News")
"""What a row can be sorted by. The first column draws them all."""
_STATUS_TONES: dict[ReviewStatus | None, Tone] = {
    ReviewStatus.ACCEPTED: "good",
    ReviewStatus.SENT_BACK: "muted",
}
_GRAVEST_FIRST = (None, Verdict.ILLEGAL, Verdict.APPROVAL, Verdict.LEGAL)


def verdict_words(verdict: Verdict | None) -> tuple[str, Tone]:
    if verdict is None:
        return "? Unreadable", "bad"
    glyph, tone = VERDICT_MARKS[verdict]
    return f"{glyph} {verdict.label}", tone


def status_words(case: QueueRow) -> tuple[str, Tone]:
    return case.status or "", "accent" if case.waits else _STATUS_TONES.get(case.status, "muted")


class _RosterPainter(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 62)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box: QRect = option.rect  # type: ignore[attr-defined]
        state: QStyle.StateFlag = option.state  # type: ignore[attr-defined]
        cells = [index.sibling(index.row(), column) for column in range(len(COLUMNS))]
        verdict, name, player, _, remarks, status, news = (cell.data() or "" for cell in cells)
        painter.save()
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, color("accent_soft"))
            painter.fillRect(QRect(box.left(), box.top(), 3, box.height()), color("accent"))
        elif state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(box, color("raised"))
        painter.fillRect(QRect(box.left(), box.bottom(), box.width(), 1), color("border"))
        line, right = QRect(box.left() + 10, box.top() + 4, box.width() - 18, 18), Qt.AlignmentFlag.AlignRight
        used = write(painter, line, name, "text", strong=True) + 8
        if line.width() - used > 30:
            write(painter, line.adjusted(used, 0, 0, 0), player, "muted", 11, align=right)
        line.translate(0, 18)
        used = write(painter, line, verdict, index.data(_TONE), 12, strong=True) + 8
        if remarks.startswith("▲"):
            write(painter, line.adjusted(used, 0, 0, 0), "▲ Whose?", "warn", 11, align=right)
        line.translate(0, 17)
        used = write(painter, line, news and "● News", "accent", 11, strong=True, align=right)
        write(painter, line.adjusted(0, 0, -used - 4, 0), status or remarks, cells[5].data(_TONE), 11)
        painter.restore()


class VerdictTable(QTreeView):
    chosen = Signal()
    removal_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Verdicts")
        self._items = QStandardItemModel(self)
        self._items.setHorizontalHeaderLabels(list(COLUMNS))
        self._items.setSortRole(_ORDER)
        self._rows: dict[str, list[QStandardItem]] = {}
        self._shown: dict[str, tuple[QueueRow, bool, bool, bool]] = {}
        self.setModel(self._items)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.setHeaderHidden(True)
        self.setItemDelegate(_RosterPainter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        for column in range(1, len(COLUMNS)):
            self.hideColumn(column)
        self.setSortingEnabled(True)
        self.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self.selectionModel().currentRowChanged.connect(self.chosen)

    def current_key(self) -> str:
        return self.currentIndex().siblingAtColumn(0).data(_KEY) or ""

    def selected_keys(self) -> list[str]:
        return [index.data(_KEY) for index in self.selectedIndexes() if not index.column()]

    def select_first(self, keys: dict[str, None]) -> None:
        """The topmost of these."""
        if indexes := [self._rows[key][0].index() for key in keys if key in self._rows]:
            self._select_only(min(indexes, key=lambda index: index.row()))

    def select_next_waiting(self) -> bool:
        """Down from the current row, and on from the top. Whether any other waits."""
        now, count = self.currentIndex().row(), self._items.rowCount()
        for step in range(1, count):
            index = self._items.index((now + step) % count, 0)
            if self._shown[index.data(_KEY)][0].waits:
                self._select_only(index)
                return True
        return False

    def show_queue(self, queue: SubmissionQueue, news: Container[str], *, sort: bool) -> None:
        """Without `sort`, a row whose verdict changes stays under the GM's hand."""
        with QSignalBlocker(self):
            for key in self._rows.keys() - queue.cases.keys():
                self._items.removeRow(self._rows.pop(key)[0].row())
                del self._shown[key]
            for key, case in queue.cases.items():
                state = case, queue.has_twin(case), key in queue.notes.reports, key in news
                if key not in self._rows:
                    self._rows[key] = [QStandardItem() for _ in COLUMNS]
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A hidden header stretches no column."""
        super().resizeEvent(event)
        self.setColumnWidth(0, self.viewport().width())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        columns = {Qt.Key.Key_1 + column: column for column in range(len(COLUMNS))}
        if event.key() in DELETE_KEYS:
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

    def _fill(self, case: QueueRow, twin: bool, imported: bool, has_news: bool) -> None:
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
        status, status_tone = status_words(case)
        news = "News waiting" if has_news else ""
        texts = [verdict, case.title, player, spent, ", ".join(filter(None, remarks)), status, news]
        name = case.title.casefold()
        orders = [
            f"{_GRAVEST_FIRST.index(case.verdict)}{name}",
            name,
            player.casefold(),
            case.spent,
            texts[4],
            f"{not case.waits:d}{status}{name}",
            f"{not has_news:d}{name}",
        ]
        row = self._rows[case.key]
        for item, text, order in zip(row, texts, orders, strict=True):
            item.setText(" ".join(text.split()))
            item.setData(order, _ORDER)
        about = [each for each in (player, case.label, spent and f"{spent} BP", texts[4]) if each]
        row[0].setToolTip(plain_tooltip("\n".join((case.title, *about))))
        row[0].setAccessibleText(", ".join(filter(None, (case.title, verdict, status, news))))
        row[0].setAccessibleDescription(". ".join(about))
        row[0].setData(case.key, _KEY)
        row[0].setData(tone, _TONE)
        row[5].setData(status_tone, _TONE)
