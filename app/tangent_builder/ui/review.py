"""The last step: the verdict, and the ways to take the character to the table."""

from PySide6.QtWidgets import QVBoxLayout

from ..rules.findings import Finding
from .editor import Editor
from .outputs import output_buttons
from .report import Report
from .steps.base import StepPage
from .widgets import button


class ReviewPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.report = Report(editor)
        self.report.findings.followed.connect(self.finding_clicked)
        buttons = output_buttons(self, lambda: editor.evaluation, primary=True)
        self._finish = button("Finish creation…", "", lambda: self.step_wanted.emit("advancement"))
        buttons.addStretch(1)
        buttons.addWidget(self._finish)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        column.addLayout(buttons)
        column.addWidget(self.report, 1)

    def refresh(self) -> None:
        self._finish.setVisible(not self.editor.last_stage)
        self.report.show_evaluation(self.editor.evaluation)

    def reveal(self, finding: Finding) -> None:
        self.report.ledger.setFocus()

    def focus_search(self) -> None:
        self.report.ledger.setFocus()
