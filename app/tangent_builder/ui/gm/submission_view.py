"""One submission: its sheet and what changed, beside the decisions and the reply."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QTextEdit, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Decision
from tangent_builder.campaign.findings import Code
from tangent_builder.character.model import Character
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.submission_queue import QueueRow, SubmissionQueue
from tangent_builder.reports.awards import history_lines
from tangent_builder.reports.reply import reply
from tangent_builder.reports.standing_out import standing_out
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.rules.review.acceptance import ReviewStatus
from tangent_builder.text import counted
from tangent_builder.ui.kit.list_dialog import bullets
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.widgets import ElidedLabel, button, card, label, scrolling, set_tone, show_tab
from tangent_builder.ui.shared.report import LedgerTable, background_line

from .changes_table import TWINS_NAMED, ChangesTable, Comparison, comparisons
from .decisions import DecisionList
from .last_word import LastWord
from .marked_sheet import MarkedSheet
from .table import status_words, verdict_words


def _page(name: str) -> QTextEdit:
    page = QTextEdit()
    page.setAccessibleName(name)
    page.setReadOnly(True)
    page.setTabChangesFocus(True)
    return page


class SubmissionView(QWidget):
    adopted = Signal(list)
    """The approvals that were given under another name, now under this one."""
    versions_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.evaluation: Evaluation | None = None
        self.name, self.verdict = ElidedLabel(role="title"), label(role="title")
        self.source, self.summary = ElidedLabel(role="muted"), ElidedLabel()
        self.warning = label(tone="warn", wrap=True)
        self.warning.setMinimumWidth(40)
        self._borrowed: list[Decision] = []
        self._adopt = button("It is the same character, renamed", "", self._keep_approvals)
        self._copy = button("Copy reply", "", self.copy_reply)
        self.status = ElidedLabel(role="strong")
        self._reply, self._versions = "", button("Versions…", "", self.versions_asked.emit)
        self._banner = card()
        top, foot = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.name, 1)
        top.addWidget(self.status)
        top.addSpacing(8)
        top.addWidget(self.verdict)
        lines = QVBoxLayout()
        lines.setSpacing(0)
        lines.addWidget(self.summary)
        lines.addWidget(self.source)
        foot.setSpacing(6)
        foot.addLayout(lines, 1)
        foot.addWidget(self._versions)
        foot.addWidget(self._copy)
        words = QVBoxLayout(self._banner)
        words.setContentsMargins(12, 6, 10, 6)
        words.setSpacing(0)
        words.addLayout(top)
        words.addLayout(foot)

        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("About this character")
        self.sheet, self.changes, self.ledger = MarkedSheet(), ChangesTable(), LedgerTable()
        self.awards, self.report, self.reply = _page("Awards"), _page("Import report"), _page("Reply")
        self.tabs.addTab(self.sheet, "Sheet")
        self.tabs.addTab(self.changes, "Changes")
        self.tabs.addTab(self.ledger, "Ledger")
        for page in (self.awards, self.report):
            self.tabs.addTab(page, page.accessibleName())
        self._list_changes: Callable[[], list[Comparison]] = list
        self._members: dict[str, Evaluation] = {}
        self._shown: Character | None = None
        self.tabs.currentChanged.connect(self._show_changes)

        self.side = QTabWidget()
        self.side.tabBar().setAccessibleName("Findings or reply")
        self.rulings, self.last_word = DecisionList(self.side.tabBar()), LastWord()
        self.side.addTab(scrolling(self.rulings), "Findings")
        self.side.addTab(self.reply, "Reply")
        deciding = QWidget()
        deciding.setMinimumWidth(256)
        deciding.setMaximumWidth(400)
        beside = QVBoxLayout(deciding)
        beside.setContentsMargins(0, 0, 0, 0)
        beside.addWidget(self.side, 1)
        beside.addWidget(self.last_word)
        self._body = QWidget()
        body = QHBoxLayout(self._body)
        body.setContentsMargins(0, 0, 0, 0)
        body.setSpacing(8)
        body.addWidget(self.tabs, 5)
        body.addWidget(deciding, 2)
        self.cause = _page("Why it cannot be read")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.setSpacing(4)
        column.addWidget(self._banner)
        column.addWidget(self.warning)
        column.addWidget(self._adopt, 0, Qt.AlignmentFlag.AlignLeft)
        column.addWidget(self._body, 1)
        column.addWidget(self.cause, 1)

    def show_case(self, queue: SubmissionQueue, case: QueueRow) -> None:
        words, tone = verdict_words(case.verdict)
        self.name.setText(case.title)
        self.verdict.setText(words)
        set_tone(self.verdict, tone)
        set_tone(self._banner, tone)
        self.evaluation = evaluate(case.character, queue.campaign) if case.character else None
        status, status_tone = status_words(case)
        self.status.setText(status)
        set_tone(self.status, status_tone)
        self._body.setVisible(bool(self.evaluation))
        self.cause.setVisible(not self.evaluation)
        self._versions.setVisible(case.earlier is not None)
        twins = queue.twins(case)
        self.warning.setText("\n".join(_warnings(case, twins)))
        self.warning.setVisible(bool(self.warning.text()))
        self._borrowed = [each.model_copy(update={"name": case.title}) for each in case.borrowed]
        self._adopt.setVisible(bool(case.borrowed) and not twins)
        if not self.evaluation:
            self.summary.setText("No character could be read from it.")
            self.source.setText(case.key)
            self.cause.setPlainText(f"{case.label}: {case.remark}")
            return
        evaluation = self.evaluation
        spent = f"{case.spent} of {case.budget} BP"
        self.summary.setText(" · ".join(filter(None, (spent, background_line(evaluation)))))
        player = evaluation.character.player.strip()
        self.source.setText(f"{case.label}, from {player}" if player else case.label)
        findings, note = queue.findings(evaluation), queue.note(evaluation.record)
        self.sheet.show_sheet(case.key, evaluation, standing_out(evaluation, self._others(queue, case)))
        # The sheet says what stands out.
        listed = [each for each in findings if each.code is not Code.OUTLIER]
        self.rulings.show_findings(case.key, evaluation, listed)
        self.last_word.show_case(case, evaluation, note)
        self.ledger.show_ledger(evaluation.ledger)
        self._reply = reply(evaluation, findings, note)
        self.reply.setPlainText(self._reply)
        self._offer(self.awards, "\n".join(history_lines(evaluation, for_gm=True)))
        self._list_changes = lambda: list(comparisons(queue, case, evaluation))
        self._show_tab(self.changes, bool(case.earlier or twins))
        if case.character is not self._shown and self.tabs.currentWidget() in (self.sheet, self.changes):
            is_back = case.earlier and case.status in (ReviewStatus.CHANGED, ReviewStatus.RESUBMITTED)
            with QSignalBlocker(self.tabs):
                self.tabs.setCurrentWidget(self.changes if is_back else self.sheet)
        self._shown = case.character
        self._show_changes()
        self._offer(self.report, bullets(queue.notes.reports.get(case.key, ())), rich=True)

    def finish_typing(self) -> None:
        for part in (self.rulings, self.sheet, self.last_word):
            part.finish_typing()

    def copy_reply(self) -> None:
        self.finish_typing()
        unreadable = f"I could not open your file.\n{self.cause.toPlainText()}\nPlease export it again.\n"
        QGuiApplication.clipboard().setText(self._reply if self.evaluation else unreadable)
        notify(self, f"Copied the reply about {self.name.text()}")

    def _keep_approvals(self) -> None:
        self.finish_typing()
        self.tabs.setFocus()
        if self._borrowed:
            self.adopted.emit(self._borrowed)

    def _show_changes(self) -> None:
        """Only once they are in view, since every earlier version may have to be judged."""
        if self.tabs.currentWidget() is self.changes:
            try:
                self.changes.show_changes(self._list_changes())
            except LibraryError as error:
                self.changes.setPlainText(str(error))

    def _offer(self, page: QTextEdit, text: str, *, rich: bool = False) -> None:
        (page.setHtml if rich else page.setPlainText)(text)
        self._show_tab(page, bool(text))

    def _show_tab(self, page: QTextEdit, visible: bool) -> None:
        if not visible and self.tabs.currentWidget() is page:
            self.tabs.setCurrentIndex(0)
        show_tab(self.tabs, self.tabs.indexOf(page), page.accessibleName(), visible=visible)

    def _others(self, queue: SubmissionQueue, case: QueueRow) -> list[Evaluation]:
        """The rest of the party. A decision changes no number, so each is worked out once for these rules."""
        known, self._members = self._members, {}
        for key, character, campaign in queue.members():
            had = known.get(key)
            is_same = had and had.campaign.book is campaign.book and had.record == character
            self._members[key] = had if had and is_same else evaluate(character, campaign)
        return [each for key, each in self._members.items() if key != case.key]


def _warnings(case: QueueRow, twins: list[QueueRow]) -> Iterator[str]:
    if case.borrowed:
        yield (
            f"▲ It counts {counted(len(case.borrowed), 'approval')} that you gave to "
            f"{case.lenders}, whose id this file has. If it is another character, look at Findings again."
        )
    if case.former_player:
        yield f"▲ It took the place of a version from another player, {case.former_player}: see Changes."
    if twins and case.character:
        names = ", ".join(twin.label for twin in twins[:TWINS_NAMED])
        more = f" and {len(twins) - TWINS_NAMED} more" if twins[TWINS_NAMED:] else ""
        shared = "The same id as" if case.character.id else "No id, and the same name as"
        yield (
            f"▲ {shared} {names}{more}, so a decision on one counts for the others. "
            "Remove an old version, or have the player send a duplicate, which has its own id."
        )
    if case.lapsed:
        yield f"▲ {counted(len(case.lapsed), 'approval')} lapsed with this version: see Changes."
