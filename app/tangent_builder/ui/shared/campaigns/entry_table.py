"""Every entry of the rules, each of which a GM can ban or approve in advance."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from tangent_builder.campaign.campaign import Campaign, bannable
from tangent_builder.rulebook.kind_names import kind_name
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Ref, kind_of
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.widgets import SearchField, label

NAME, KIND, BANNED, APPROVED = range(4)
_RULED = "ruled"


class EntryTable(QWidget):
    ruled = Signal(object, object)
    """With the entries that are now banned, and those that are approved."""

    def __init__(self) -> None:
        super().__init__()
        self.refs: list[Ref] = []
        self._book: Rulebook | None = None
        self._marked: dict[int, frozenset[Ref]] = {BANNED: frozenset(), APPROVED: frozenset()}
        self.search, self.kind = SearchField("Search species, features, items…"), Combo("Kind of entry")
        self.kind.fit_options()
        self.tally = label(role="caption")
        table = self.table = QTableWidget(0, 4)
        table.setAccessibleName("Banned and pre-approved entries")
        table.setHorizontalHeaderLabels(["Entry", "Kind", "Banned", "Pre-approved"])
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for column, width in ((KIND, 150), (BANNED, 80), (APPROVED, 110)):
            table.setColumnWidth(column, width)
        table.verticalHeader().hide()
        table.setShowGrid(False)
        table.setAlternatingRowColors(True)  # A box is a long way from its name.
        table.setWordWrap(False)
        table.setTabKeyNavigation(False)
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        head, column_of_parts = QHBoxLayout(), QVBoxLayout(self)
        head.addWidget(self.search, 1)
        head.addWidget(self.kind)
        column_of_parts.setContentsMargins(0, 0, 0, 0)
        column_of_parts.addLayout(head)
        column_of_parts.addWidget(table, 1)
        column_of_parts.addWidget(self.tally)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(table.setFocus)
        self.kind.changed.connect(self._filter)
        table.itemChanged.connect(self._ticked)

    def show_campaign(self, campaign: Campaign) -> None:
        with QSignalBlocker(self.table):
            if self._book is None or campaign.book.packs != self._book.packs:
                self._fill(campaign.book)
            for column, marked in ((BANNED, campaign.banned), (APPROVED, campaign.approved)):
                for ref in (marked ^ self._marked[column]).intersection(self.refs):
                    state = Qt.CheckState.Checked if ref in marked else Qt.CheckState.Unchecked
                    self.cell(ref, column).setCheckState(state)
                self._marked[column] = marked
        self.tally.setText(
            f"{len(campaign.banned)} banned, {len(campaign.approved)} pre-approved. "
            "Anyone may take a pre-approved entry without asking."
        )

    def cell(self, ref: Ref, column: int) -> QTableWidgetItem:
        return self._cells[ref][column]

    def _fill(self, book: Rulebook) -> None:
        names = bannable(book)
        self._book, self.refs = book, sorted(names, key=lambda ref: (names[ref].casefold(), ref))
        self._marked = dict.fromkeys(self._marked, frozenset())
        self._cells: dict[Ref, list[QTableWidgetItem]] = {}
        self.table.setRowCount(len(self.refs))
        kinds = {kind: kind_name(kind).capitalize() for kind in map(kind_of, names)}
        for row, ref in enumerate(self.refs):
            cells = [QTableWidgetItem(text) for text in (names[ref], kinds[kind_of(ref)], "", "")]
            for column, verb in ((BANNED, "Ban"), (APPROVED, "Pre-approve")):
                cells[column].setCheckState(Qt.CheckState.Unchecked)
                cells[column].setData(Qt.ItemDataRole.AccessibleTextRole, f"{verb} {names[ref]}")
            for column, cell in enumerate(cells):
                self.table.setItem(row, column, cell)
            self._cells[ref] = cells
        self.kind.offer({"": "All kinds", _RULED: "Banned or pre-approved", **kinds})
        self._filter()

    def _filter(self) -> None:
        kind, marked = self.kind.value(), self._marked[BANNED] | self._marked[APPROVED]
        first = None
        for row, ref in enumerate(self.refs):
            of_kind = ref in marked if kind == _RULED else kind in ("", kind_of(ref))
            shown = of_kind and self.search.matches(
                f"{self.cell(ref, NAME).text()} {self.cell(ref, KIND).text()} {ref}"
            )
            self.table.setRowHidden(row, not shown)
            first = row if shown and first is None else first
        self.table.setCurrentCell(-1 if first is None else first, BANNED)

    def _ticked(self, cell: QTableWidgetItem) -> None:
        ref = self.refs[cell.row()]
        wanted = {column: marked - {ref} for column, marked in self._marked.items()}
        if cell.checkState() is Qt.CheckState.Checked:
            wanted[cell.column()] |= {ref}
        self._marked[cell.column()] = wanted[cell.column()]
        self.ruled.emit(wanted[BANNED], wanted[APPROVED])
