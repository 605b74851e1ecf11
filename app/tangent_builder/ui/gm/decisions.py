"""A character's findings, with the means to approve or refuse each one that is up to the GM."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Decision
from tangent_builder.campaign.findings import Finding, Severity
from tangent_builder.character.model import MAX_AWARDS
from tangent_builder.rules import Evaluation
from tangent_builder.rules.approvals import decision_on
from tangent_builder.rules.awards import confirmations
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.widgets import button, label, set_tone
from tangent_builder.ui.shared.findings_list import MOST_SHOWN
from tangent_builder.ui.shared.marks import SeverityMark

LONGEST_COMMENT = 500
TYPING_PAUSE_MS = 500


class DecisionRow(QWidget):
    decided = Signal(Decision)
    withdrawn = Signal(Decision)
    commented = Signal(Decision)
    finding: Finding
    _evaluation: Evaluation

    def __init__(self) -> None:
        super().__init__()
        self._about: tuple[object, ...] = ()
        self.mark, self.message = SeverityMark(), label(wrap=True)
        self.quote = label(role="muted", wrap=True)
        for words in (self.message, self.quote):
            words.setMinimumWidth(40)
        self.approve = button("Approve", "", lambda: self._choose(True))
        self.refuse = button("Refuse", "", lambda: self._choose(False))
        self.comment = QLineEdit()
        self.comment.setPlaceholderText("Comment, for the reply")
        self.comment.setAccessibleName("Comment for the player")
        self.comment.setMaxLength(LONGEST_COMMENT)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._save_comment)
        self.comment.textEdited.connect(lambda: self._pause.start(TYPING_PAUSE_MS))
        self.comment.editingFinished.connect(self.finish_typing)

        self._controls = QWidget()
        controls = QGridLayout(self._controls)
        controls.setContentsMargins(0, 0, 0, 0)
        controls.setSpacing(4)
        for place, choice in enumerate((self.approve, self.refuse)):
            choice.setCheckable(True)
            controls.addWidget(choice, 0, place)
            controls.setColumnStretch(place, 1)
        controls.addWidget(self.comment, 1, 0, 1, 2)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 6, 4, 6)
        grid.addWidget(self.mark, 0, 0)
        grid.addWidget(self.message, 0, 1)
        grid.addWidget(self.quote, 1, 1)
        grid.addWidget(self._controls, 2, 1)
        grid.setColumnStretch(1, 1)

    def show_finding(self, key: str, evaluation: Evaluation, finding: Finding) -> None:
        self._evaluation, self.finding = evaluation, finding
        self.mark.show_severity(finding.severity)
        if finding.approved and finding.negotiable:
            self.mark.setText("✓")
            self.mark.setAccessibleName("approved")
            set_tone(self.mark, "good")
        self.message.setText(finding.for_gm)
        self.quote.setText(finding.comment)
        self.quote.setVisible(bool(finding.comment) and not finding.negotiable)
        self._controls.setVisible(finding.negotiable)
        self._show_choice(self.approve, finding.approved is True, "Approve", "✓ Approved")
        self._show_choice(self.refuse, finding.approved is False, "Refuse", "✗ Refused")
        self.comment.setAccessibleDescription(self.message.text())
        # What is being typed stays while the row is about the same thing.
        about = key, finding.path, finding.fact
        if about != self._about or not self._pause.isActive():
            self._pause.stop()
            if self.comment.text() != finding.comment:
                self.comment.setText(finding.comment)
                self.comment.setCursorPosition(0)
        self._about = about

    def finish_typing(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._save_comment()

    def _show_choice(self, choice: QPushButton, made: bool, verb: str, state: str) -> None:
        choice.setChecked(made)
        choice.setText(state if made else verb)
        choice.setToolTip("Press again to take it back" if made else "")
        choice.setAccessibleDescription(self.message.text())

    def _choose(self, approved: bool) -> None:
        self._pause.stop()
        signal = self.withdrawn if self.finding.approved is approved else self.decided
        signal.emit(decision_on(self._evaluation, self.finding, approved, self.comment.text()))

    def _save_comment(self) -> None:
        approved = self.finding.approved
        signal = self.commented if approved is None else self.decided
        signal.emit(decision_on(self._evaluation, self.finding, bool(approved), self.comment.text()))


class DecisionList(QWidget):
    _evaluation: Evaluation
    decided = Signal(Decision)
    withdrawn = Signal(Decision)
    commented = Signal(Decision)
    """With a comment on a finding that is not decided."""
    confirmed = Signal(list)
    """A decision for each award that had none."""

    def __init__(self, after: QWidget) -> None:
        """Tab reaches the rows from `after`."""
        super().__init__()
        self._after = after
        self._rows: list[DecisionRow] = []
        self._key, self._limit = "", MOST_SHOWN
        self._settled: set[tuple[str, str]] = set()
        self._nothing = label("It breaks no rule, and there is nothing to decide.", "muted", wrap=True)
        self._more = button("Show more findings", "link", self._show_more)
        self.confirm_all = button("Confirm all awards", "", self._confirm_all)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 6, 0, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.confirm_all, 0, Qt.AlignmentFlag.AlignLeft)
        self._column.addWidget(self._nothing)
        self._column.addWidget(self._more)
        self._column.addStretch(1)

    @property
    def rows(self) -> list[DecisionRow]:
        return [row for row in self._rows if not row.isHidden()]

    def finish_typing(self) -> None:
        for row in self.rows:
            row.finish_typing()

    def show_findings(self, key: str, evaluation: Evaluation, findings: list[Finding]) -> None:
        self._limit = self._limit if key == self._key else MOST_SHOWN
        if key != self._key or evaluation.record != self._evaluation.record:
            self._settled = {(each.path, each.fact) for each in findings if each.approved}
        self._key, self._evaluation, self._findings = key, evaluation, findings
        # What was approved before this look at it goes under what is open.
        findings = sorted(
            findings, key=lambda each: _steady_order(each, (each.path, each.fact) in self._settled)
        )
        shown = findings[: self._limit]
        while len(self._rows) < len(shown):
            self._add_row()
        for row, finding in zip(self._rows, shown, strict=False):
            row.show_finding(key, evaluation, finding)
        for position, row in enumerate(self._rows):
            row.setVisible(position < len(shown))
        waiting = len(self._waiting())
        if waiting < 2 and self.confirm_all.hasFocus():
            self._after.setFocus()
        self.confirm_all.setText("Confirm both awards" if waiting == 2 else f"Confirm all {waiting} awards")
        self.confirm_all.setAccessibleName(self.confirm_all.text())
        self.confirm_all.setVisible(waiting > 1)
        self._nothing.setVisible(not findings)
        self._more.setVisible(len(shown) < len(findings))

    def _add_row(self) -> None:
        row = DecisionRow()
        row.decided.connect(self.decided)
        row.withdrawn.connect(self.withdrawn)
        row.commented.connect(self.commented)
        self._column.insertWidget(len(self._rows) + 1, row)
        last = self._rows[-1].comment if self._rows else self.confirm_all
        tab_in_order(self._after, self.confirm_all)
        tab_in_order(last, row.approve, row.refuse, row.comment, self._more)
        self._rows.append(row)

    def _waiting(self) -> list[Finding]:
        return [finding for finding in confirmations(self._evaluation) if finding.approved is None]

    def _confirm_all(self) -> None:
        typed = {row.finding.place: row.comment.text() for row in self.rows if row.finding.confirms_award}
        self.confirmed.emit(
            [decision_on(self._evaluation, each, True, typed.get(each.place, "")) for each in self._waiting()]
        )

    def _show_more(self) -> None:
        self._limit += MOST_SHOWN
        self.show_findings(self._key, self._evaluation, self._findings)


def _steady_order(finding: Finding, settled: bool) -> tuple[int, int, str, str]:
    """A decision changes a finding's severity, and must not move its row."""
    is_hard = finding.severity is Severity.ILLEGAL and not finding.negotiable
    rank = 0 if is_hard else 1 + settled if finding.negotiable else 3 if finding.comment else 4
    # The newest award comes first, so that a long campaign does not bury it.
    award = -int(finding.place[1]) if finding.confirms_award else -MAX_AWARDS
    return rank, award, finding.path, finding.fact
