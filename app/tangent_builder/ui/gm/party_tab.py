"""Who is in the party, and their numbers side by side."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from tangent_builder.character.model import Character
from tangent_builder.library.gm.submission_queue import SubmissionQueue
from tangent_builder.reports.party import LEGEND, Member, Party
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.sheet.contents import Layout
from tangent_builder.text import shortened
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.headings import Headings
from tangent_builder.ui.kit.list_dialog import reading_area
from tangent_builder.ui.kit.settings import Setting
from tangent_builder.ui.kit.theme import font
from tangent_builder.ui.kit.widgets import button, label, plain_tooltip
from tangent_builder.ui.shared.report import background_line
from tangent_builder.ui.shell.window import Shell

from .jobs import JobBar
from .party_printer import PartyPrinter

_KEY = Qt.ItemDataRole.UserRole
_IS_GUEST = Qt.ItemDataRole.UserRole + 1
_LEGEND = "     ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in ("★ The party's highest", *LEGEND))
_LAYOUT: Setting[Layout] = Setting(
    "party/layout", {"full": "Full sheets", "table": "Table: one leaf"}, "full"
)
_CELL_MARGIN = 4


class PartyTable(QTreeWidget):
    """Each member's name has a line of its own, which leaves the whole width to the numbers."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The party's numbers")
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(0)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setStyleSheet(
            "QHeaderView::section { padding: 3px 0; font-size: 11px; } QTreeView::item { padding: 1px 0; }"
        )
        self.header().setStretchLastSection(False)
        self.header().setMinimumSectionSize(0)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._least: list[int] = []

    def show_party(self, party: Party) -> None:
        self.ensurePolished()
        self.clear()
        self.setColumnCount(len(party.columns))
        self.setHeaderHidden(not party.members)
        for place, column in enumerate(party.columns):
            under = {"Saves": "save", "Detection": "detect"}.get(column.group, "")
            self.headerItem().setText(place, f"{column.title}\n{under}")
            self.headerItem().setTextAlignment(place, Qt.AlignmentFlag.AlignCenter)
        for member in party.members:
            self._add(party, member)
        self.expandAll()
        titles = QFontMetrics(font(11, strong=True))
        self._least = [
            max(
                *(
                    titles.horizontalAdvance(line) + _CELL_MARGIN
                    for line in self.headerItem().text(place).split()
                ),
                self.sizeHintForColumn(place),
            )
            for place in range(len(party.columns))
        ]
        self._spread()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._spread()

    def _spread(self) -> None:
        """The columns share the room that is left. In a small window they scroll."""
        spare = max(self.viewport().width() - sum(self._least), 0)
        for place, least in enumerate(self._least):
            self.setColumnWidth(place, least + spare // len(self._least))

    def _add(self, party: Party, member: Member) -> None:
        evaluation = member.evaluation
        about = f"{member.title}\n{background_line(evaluation)}\n{evaluation.verdict.label}"
        row = _line(QTreeWidgetItem(self), member.title, about)
        row.setFont(0, font(14, strong=True))
        row.setSizeHint(0, QSize(0, 30))
        row.setTextAlignment(0, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft)
        numbers = QTreeWidgetItem(row)
        for place, column in enumerate(party.columns):
            stat, leads = member.stats.get(column.key), party.leads(member, column.key)
            numbers.setText(
                place, member.cell(column) + ("★" if leads and not member.mark(column.key) else "")
            )
            numbers.setTextAlignment(place, Qt.AlignmentFlag.AlignCenter)
            numbers.setFont(place, font(12, strong=leads))
            numbers.setToolTip(place, plain_tooltip(stat.explain() if stat else ""))
        sums = (member.attack.strike, member.attack.damage) if member.attack else ()
        companions = member.companions_text
        for text, tip in (
            (f"Best attack: {member.attack_text}", "\n".join(stat.explain() for stat in sums)),
            (f"Best skills: {member.skills_text}", "\n".join(each.explain() for each in member.best_skills)),
            (companions and f"With: {companions}", companions),
            (member.caveat, "\n".join(each.for_gm for each in evaluation.faults[:12])),
        ):
            if text:
                _line(QTreeWidgetItem(row), text, tip).setFont(0, font(12, strong=text == member.caveat))


def _line(item: QTreeWidgetItem, text: str, tip: str) -> QTreeWidgetItem:
    item.setText(0, " ".join(text.split()))
    item.setToolTip(0, plain_tooltip(tip))
    item.setFirstColumnSpanned(True)
    return item


class PartyTab(QWidget):
    seats_changed = Signal()
    _queue: SubmissionQueue

    def __init__(self, shell: Shell, jobs: JobBar) -> None:
        super().__init__()
        self._shell, self.party = shell, Party([])
        self.roster = QListWidget()
        self.roster.setAccessibleName("Who is in the party")
        self.roster.setFixedWidth(136)
        self.roster.setUniformItemSizes(True)
        self.roster.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.roster.setItemDelegate(Headings(self.roster))
        self.roster.itemChanged.connect(self._tick)
        self.table, self.missing = PartyTable(), label(wrap=True)
        self.missing.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.missing.setAccessibleName("Skills that nobody has")
        gaps = reading_area(self.missing, "Skills that nobody has")
        gaps.setMinimumHeight(60)
        gaps.setMaximumHeight(150)

        self.layouts = Combo("Layout of the sheets", _LAYOUT.names)
        self.layouts.load(_LAYOUT.get())
        self.layouts.changed.connect(lambda: _LAYOUT.set(self.layouts.value()))
        self._move = button("Move them to this campaign", "link", self._gather)
        printer = PartyPrinter(
            self, jobs, lambda: (self.party, self._queue.campaign.name, self.layouts.value())
        )
        self._buttons = [
            button("Export party page…", "primary", lambda: printer.export(sheets=False)),
            button("Print party page…", "", lambda: printer.print(sheets=False)),
            button("Export all sheets…", "", lambda: printer.export(sheets=True)),
            button("Print all sheets…", "", lambda: printer.print(sheets=True)),
        ]
        foot = QHBoxLayout()
        for each in self._buttons:
            foot.addWidget(each)
        foot.addWidget(self.layouts)
        foot.addStretch(1)
        right = QVBoxLayout()
        right.setSpacing(6)
        self._invitation = label("Tick who is in the party, in the list on the left.", "heading")
        right.addWidget(self._invitation)
        right.addWidget(self._move, 0, Qt.AlignmentFlag.AlignLeft)
        right.addWidget(self.table, 5)
        right.addWidget(label(_LEGEND, "caption", wrap=True))
        right.addWidget(label("SKILLS THAT NOBODY HAS  († USUALLY NEEDS A RANK)", "eyebrow"))
        right.addWidget(gaps, 1)
        whole, row = QVBoxLayout(self), QHBoxLayout()
        whole.setContentsMargins(0, 6, 0, 0)
        whole.addLayout(row, 1)
        whole.addLayout(foot)
        row.setSpacing(14)
        row.addWidget(self.roster)
        row.addLayout(right, 1)

    def show_queue(self, queue: SubmissionQueue) -> None:
        self._queue = queue
        handed_in = sorted((c for c in queue.cases.values() if c.character), key=lambda c: c.title.casefold())
        with QSignalBlocker(self.roster), self._shell.reporting("Your library could not be read."):
            self.roster.clear()
            self._add_heading("Handed in", bool(handed_in))
            for case in handed_in:
                name = f"{case.title} ({case.label})" if queue.has_twin(case) else case.title
                self._add_choice(name, case.key, guest=False)
            own = sorted(self._shell.library.summaries(), key=lambda summary: summary.name.casefold())
            self._add_heading("Your library", bool(own))
            for summary in own:
                self._add_choice(summary.name.strip() or Character().title, summary.id, guest=True)
        self._show_party()

    def _members(self, guest: bool) -> set[str]:
        return self._queue.notes.guests if guest else self._queue.notes.party

    def _add_heading(self, text: str, needed: bool) -> None:
        if needed:
            item = QListWidgetItem(text, self.roster)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            item.setFont(font(strong=True))

    def _add_choice(self, name: str, key: str, *, guest: bool) -> None:
        item = QListWidgetItem(" ".join(name.split()), self.roster)
        item.setToolTip(plain_tooltip(name))
        item.setData(_KEY, key)
        item.setData(_IS_GUEST, guest)
        item.setCheckState(Qt.CheckState.Checked if key in self._members(guest) else Qt.CheckState.Unchecked)

    def _tick(self, item: QListWidgetItem) -> None:
        members = self._members(item.data(_IS_GUEST))
        (members.add if item.checkState() is Qt.CheckState.Checked else members.discard)(item.data(_KEY))
        self.seats_changed.emit()
        self._show_party()

    def _gather(self) -> None:
        joined = None if self._queue.draft else self._queue.campaign.id
        with self._shell.reporting("The campaign could not be changed."):
            for member in self.party.members:
                if member.elsewhere:
                    self._shell.library.assign(str(member.evaluation.character.id), joined)
        self.roster.setFocus()
        self._show_party()

    def _show_party(self) -> None:
        characters: list[Evaluation] = []
        for item in map(self.roster.item, range(self.roster.count())):
            if item.checkState() is Qt.CheckState.Checked:
                key = item.data(_KEY)
                with self._shell.reporting(f"{item.text()} could not be read."):
                    found = self._queue.member(key, guest=item.data(_IS_GUEST))
                    characters += [evaluate(*found)] if found else []
        self.party = Party(characters, self._queue.campaign)
        outsiders = [each.evaluation.character.title for each in self.party.members if each.elsewhere]
        who = shortened(outsiders[0], 30) if len(outsiders) == 1 else f"{len(outsiders)} characters"
        self._move.setText(f"Move {who.replace('&', '&&')} to this campaign")
        self._move.setAccessibleName(f"Move {who} to this campaign")
        self._move.setVisible(bool(outsiders))
        self.table.show_party(self.party)
        lines = [f"{group}: {', '.join(names)}" for group, names in self.party.missing_skills().items()]
        nothing = "Someone has a rank in every skill." if characters else ""
        self._invitation.setVisible(not characters)
        self.missing.setText("\n".join(lines) or nothing)
        for each in self._buttons:
            each.setEnabled(bool(characters))
