"""Who is in the party, and their numbers side by side."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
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

from tangent_builder.campaign.findings import Verdict
from tangent_builder.character.model import Character
from tangent_builder.library.submission_queue import SubmissionQueue
from tangent_builder.reports.party import Member, Party
from tangent_builder.rulebook.schema.base import kind_of
from tangent_builder.rules import evaluate
from tangent_builder.ui.kit.headings import Headings
from tangent_builder.ui.kit.list_dialog import reading_area
from tangent_builder.ui.kit.theme import font
from tangent_builder.ui.kit.widgets import button, label, plain_tooltip
from tangent_builder.ui.shared.marks import VERDICT_MARKS
from tangent_builder.ui.shared.report import background_line
from tangent_builder.ui.shell.window import Shell

from .jobs import JobBar
from .party_printer import PartyPrinter

_KEY = Qt.ItemDataRole.UserRole
_IS_GUEST = Qt.ItemDataRole.UserRole + 1
_NARROWEST_NAMES = 160
_LEGEND = "★ The party's highest     † Usually needs a rank     ✗ Illegal     ▲ Needs approval"


class PartyTable(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The party's numbers")
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(16)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def show_party(self, party: Party) -> None:
        self.ensurePolished()
        self.clear()
        self.setColumnCount(len(party.columns) + 1)
        titles = [
            f"{c.title}\ndetection" if kind_of(c.key) == "perception" else c.title for c in party.columns
        ]
        self.setHeaderLabels(["Character and best skills", *titles])
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        for place in range(1, self.columnCount()):
            self.headerItem().setTextAlignment(place, Qt.AlignmentFlag.AlignCenter)
        for member in party.members:
            self._add(party, member)
        self.expandAll()
        self._fit_names()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_names()

    def _fit_names(self) -> None:
        """They get the room that is left. In a small window it is the numbers that scroll."""
        numbers = sum(map(self.columnWidth, range(1, self.columnCount())))
        self.setColumnWidth(0, max(self.viewport().width() - numbers, _NARROWEST_NAMES))

    def _add(self, party: Party, member: Member) -> None:
        evaluation = member.evaluation
        verdict, title = evaluation.verdict, " ".join(evaluation.character.title.split())
        mark = "" if verdict is Verdict.LEGAL else f"{VERDICT_MARKS[verdict][0]} "
        row = QTreeWidgetItem(self, [mark + title])
        row.setFont(0, font(14, strong=True))
        row.setToolTip(0, plain_tooltip(f"{title}\n{background_line(evaluation)}\n{verdict.label}"))
        for place, column in enumerate(party.columns, 1):
            stat, leads = member.stats.get(column.key), party.leads(member, column.key)
            row.setText(place, (column.text(stat) if stat else "—") + ("★" if leads else ""))
            row.setTextAlignment(place, Qt.AlignmentFlag.AlignCenter)
            row.setFont(place, font(14, strong=leads))
            row.setToolTip(place, plain_tooltip(stat.explain() if stat else ""))
        skills = QTreeWidgetItem(row, [member.skills_text])
        skills.setFirstColumnSpanned(True)
        skills.setFont(0, font(12))
        skills.setToolTip(0, plain_tooltip("\n".join(skill.explain() for skill in member.best_skills)))


class PartyTab(QWidget):
    seats_changed = Signal()
    _queue: SubmissionQueue

    def __init__(self, shell: Shell, jobs: JobBar) -> None:
        super().__init__()
        self._shell, self.party = shell, Party([])
        self.roster = QListWidget()
        self.roster.setAccessibleName("Who is in the party")
        self.roster.setFixedWidth(180)
        self.roster.setUniformItemSizes(True)
        self.roster.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.roster.setItemDelegate(Headings(self.roster))
        self.roster.itemChanged.connect(self._tick)
        self.table, self.missing = PartyTable(), label(wrap=True)
        self.missing.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.missing.setAccessibleName("Skills that nobody has")
        gaps = reading_area(self.missing, "Skills that nobody has")
        gaps.setFixedHeight(118)

        printer = PartyPrinter(self, jobs, lambda: (self.party, self._queue.campaign.name))
        self._buttons = [
            button("Export party page…", "primary", lambda: printer.export(sheets=False)),
            button("Print party page…", "", lambda: printer.print(sheets=False)),
            button("Export all sheets…", "", lambda: printer.export(sheets=True)),
            button("Print all sheets…", "", lambda: printer.print(sheets=True)),
        ]
        foot = QHBoxLayout()
        for each in self._buttons:
            foot.addWidget(each)
        foot.addStretch(1)
        right = QVBoxLayout()
        right.setSpacing(6)
        self._invitation = label("Tick who is in the party, in the list on the left.", "heading")
        right.addWidget(self._invitation)
        right.addWidget(self.table, 1)
        right.addWidget(label(_LEGEND, "caption", wrap=True))
        right.addWidget(label("SKILLS THAT NOBODY HAS", "eyebrow"))
        right.addWidget(gaps)
        right.addLayout(foot)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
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

    def _show_party(self) -> None:
        characters: list[Character] = []
        for item in map(self.roster.item, range(self.roster.count())):
            if item.checkState() is Qt.CheckState.Checked:
                key = item.data(_KEY)
                with self._shell.reporting(f"{item.text()} could not be read."):
                    guest = item.data(_IS_GUEST)
                    found = self._shell.library.look_at(key) if guest else self._queue.cases[key].character
                    characters += [found] if found else []
        self.party = Party([evaluate(character, self._queue.campaign) for character in characters])
        self.table.show_party(self.party)
        lines = [f"{group}: {', '.join(names)}" for group, names in self.party.missing_skills().items()]
        nothing = "Someone has a rank in every skill." if characters else ""
        self._invitation.setVisible(not characters)
        self.missing.setText("\n".join(lines) or nothing)
        for each in self._buttons:
            each.setEnabled(bool(characters))
