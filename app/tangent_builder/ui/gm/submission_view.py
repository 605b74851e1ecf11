"""One submission: its verdict, findings and ledger, what changed, and the reply."""

from collections.abc import Callable, Iterator
from itertools import groupby

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QTextEdit, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Decision
from tangent_builder.character.model import Character
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.submission_queue import QueueRow, SubmissionQueue
from tangent_builder.reports.awards import history_lines
from tangent_builder.reports.diff import differences
from tangent_builder.reports.reply import reply
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.text import counted
from tangent_builder.ui.kit.list_dialog import bullets
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.widgets import ElidedLabel, button, card, label, scrolling, set_tone
from tangent_builder.ui.shared.report import LedgerTable, background_line

from .decisions import DecisionList
from .table import verdict_words

_TWINS_NAMED = 3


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
        self._copy = button("Copy reply", "primary", self.copy_reply)
        self._reply, self._versions = "", button("Versions…", "", self.versions_asked.emit)
        self._banner = card()
        top, foot = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.name, 1)
        top.addWidget(self.verdict)
        lines = QVBoxLayout()
        lines.setSpacing(2)
        lines.addWidget(self.summary)
        lines.addWidget(self.source)
        foot.addLayout(lines, 1)
        foot.addWidget(self._versions)
        foot.addWidget(self._copy)
        words = QVBoxLayout(self._banner)
        words.setContentsMargins(14, 10, 14, 10)
        words.addLayout(top)
        words.addLayout(foot)

        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("About this character")
        self.rulings, self.ledger = DecisionList(self.tabs.tabBar()), LedgerTable()
        self.changes, self.report, self.reply = _page("Changes"), _page("Import report"), _page("Reply")
        self.tabs.addTab(scrolling(self.rulings), "Findings")
        self.tabs.addTab(self.ledger, "Ledger")
        self.awards = _page("Awards")
        for page in (self.awards, self.changes, self.report, self.reply):
            self.tabs.addTab(page, page.accessibleName())
        self._list_changes: Callable[[], str] = str
        self.tabs.currentChanged.connect(self._show_changes)
        self.cause = _page("Why it cannot be read")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._banner)
        column.addWidget(self.warning)
        column.addWidget(self._adopt, 0, Qt.AlignmentFlag.AlignLeft)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.cause, 1)

    def show_case(self, queue: SubmissionQueue, case: QueueRow) -> None:
        words, tone = verdict_words(case.verdict)
        self.name.setText(case.title)
        self.verdict.setText(words)
        set_tone(self.verdict, tone)
        set_tone(self._banner, tone)
        self.evaluation = evaluate(case.character, queue.campaign) if case.character else None
        self.tabs.setVisible(bool(self.evaluation))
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
        findings = queue.findings(evaluation)
        self.rulings.show_findings(case.key, evaluation, findings)
        self.ledger.show_ledger(evaluation.ledger)
        self._reply = reply(evaluation, findings)
        self.reply.setPlainText(self._reply)
        self._offer(self.awards, "\n".join(history_lines(evaluation)))
        self._list_changes = lambda: "\n".join(
            _changes(case, queue.last_approved(case), twins, evaluation)
        ).strip()
        self._offer(self.changes, "…" if case.earlier or twins else "")
        self._show_changes()
        self._offer(self.report, bullets(queue.notes.reports.get(case.key, ())), rich=True)

    def copy_reply(self) -> None:
        self.rulings.finish_typing()
        unreadable = f"I could not open your file.\n{self.cause.toPlainText()}\nPlease export it again.\n"
        QGuiApplication.clipboard().setText(self._reply if self.evaluation else unreadable)
        notify(self, f"Copied the reply about {self.name.text()}")

    def _keep_approvals(self) -> None:
        self.rulings.finish_typing()
        self.tabs.setFocus()
        if self._borrowed:
            self.adopted.emit(self._borrowed)

    def _show_changes(self) -> None:
        """Only once they are in view, since every earlier version may have to be judged."""
        if self.tabs.currentWidget() is self.changes:
            try:
                self.changes.setPlainText(self._list_changes())
            except LibraryError as error:
                self.changes.setPlainText(str(error))

    def _offer(self, page: QTextEdit, text: str, *, rich: bool = False) -> None:
        (page.setHtml if rich else page.setPlainText)(text)
        if not text and self.tabs.currentWidget() is page:
            self.tabs.setCurrentIndex(0)
        self.tabs.setTabVisible(self.tabs.indexOf(page), bool(text))


def _warnings(case: QueueRow, twins: list[QueueRow]) -> Iterator[str]:
    if case.borrowed:
        yield (
            f"▲ It counts {counted(len(case.borrowed), 'approval')} that you gave to "
            f"{case.lenders}, whose id this file has. If it is another character, look at Findings again."
        )
    if case.former_player:
        yield f"▲ It took the place of a version from another player, {case.former_player}: see Changes."
    if twins and case.character:
        names = ", ".join(twin.label for twin in twins[:_TWINS_NAMED])
        more = f" and {len(twins) - _TWINS_NAMED} more" if twins[_TWINS_NAMED:] else ""
        shared = "The same id as" if case.character.id else "No id, and the same name as"
        yield (
            f"▲ {shared} {names}{more}, so a decision on one counts for the others. "
            "Remove an old version, or have the player send a duplicate, which has its own id."
        )
    if case.lapsed:
        yield f"▲ {counted(len(case.lapsed), 'approval')} lapsed with this version: see Changes."


def _changes(
    case: QueueRow, approved: Character | None, twins: list[QueueRow], now: Evaluation
) -> Iterator[str]:
    if case.lapsed:
        yield "Approvals that lapsed, because what was approved has changed:"
        yield from (f"    {decision.finding}" for decision in case.lapsed)
        yield ""
    if approved:
        yield from _compared("Since the last approval", approved, now)
    if case.earlier and case.earlier != approved:
        yield from _compared("Since the last version", case.earlier, now)
    for twin in twins[:_TWINS_NAMED]:
        if twin.character:
            yield from _compared(f"Compared with {twin.label}", twin.character, now)


def _compared(title: str, other: Character, now: Evaluation) -> Iterator[str]:
    then = evaluate(other, now.campaign)
    yield f"{title} ({then.ledger.spent} → {now.ledger.spent} BP):"
    found = differences(other, now.record, now.book)
    for section, changes in groupby(found, lambda difference: difference.section):
        yield section
        yield from (f"    {change}" for change in changes)
    yield "" if found else "Only the order of its entries differs.\n"
