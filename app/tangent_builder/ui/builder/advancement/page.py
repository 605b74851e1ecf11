"""The step in which creation ends, and awards are recorded and corrected."""

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QMenu, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding, Verdict
from tangent_builder.character.model import MAX_AWARDS
from tangent_builder.reports.checklist import draft_label
from tangent_builder.rules import Evaluation, awards
from tangent_builder.text import counted
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.kit.focus import enable
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.widgets import button, card, label, show_tab
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.outputs import export_pdf, print_sheet
from tangent_builder.ui.shell.window import Shell

from . import debt
from .award_form import AwardForm, CorrectionDialog
from .ledger import AwardLedger
from .raise_list import RaiseList


class AdvancementPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.form, self.ledger = AwardForm(editor.evaluation.book), AwardLedger()
        self.tabs, self.raises, self._history = QTabWidget(), RaiseList(editor), QWidget()
        self.tabs.setAccessibleName("Advancement")
        self.tabs.tabBar().setAccessibleName("Advancement")
        self._heading, self.remark = label(role="heading"), label(role="muted", wrap=True)
        self._record = button("", "primary", self._record_award)
        self._view = button("Go to this stage", "", self._open_row)
        self._correct = button(
            "Correct…", "", lambda: CorrectionDialog(self, editor, self.ledger.stage).open()
        )
        self._remove, removals = button("Remove"), QMenu(self)
        self._pass_on = removals.addAction("", lambda: self._remove_award(keep_purchases=True))
        removals.addAction("Remove it with its purchases", lambda: self._remove_award(keep_purchases=False))
        self._remove.setMenu(removals)
        self._shell: Shell | None = None
        self.repay = QCheckBox()
        self.repay.setChecked(True)
        self._lay_out()
        self.form.entered.connect(self._record.click)
        self.ledger.currentItemChanged.connect(self._offer)
        self.ledger.itemActivated.connect(self._open_row)
        self.tabs.currentChanged.connect(self._show_raises)

    def _lay_out(self) -> None:
        entry, foot, actions = card(), QHBoxLayout(), QHBoxLayout()
        inside = QVBoxLayout(entry)
        inside.setContentsMargins(12, 6, 12, 8)
        inside.setSpacing(4)
        inside.addWidget(self._heading)
        inside.addWidget(self.form)
        inside.addWidget(self.repay)
        inside.addLayout(foot)
        foot.addWidget(self.remark, 1)
        foot.addWidget(self._record)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        column.addWidget(entry)
        column.addWidget(self.tabs, 1)
        self.tabs.addTab(self.raises, "Raise now")
        self.tabs.addTab(self._history, "Awards and purchases")
        history = QVBoxLayout(self._history)
        history.setContentsMargins(0, 0, 0, 0)
        history.addWidget(self.ledger, 1)
        history.addLayout(actions)
        for control in (self._view, self._correct, self._remove):
            actions.addWidget(control)
        actions.addStretch(1)
        actions.addWidget(button("PDF of this stage…", "", lambda: export_pdf(self, self._highlighted())))
        actions.addWidget(button("Print this stage…", "", lambda: print_sheet(self, self._highlighted())))

    def refresh(self) -> None:
        editor, latest = self.editor, self.editor.latest
        begun, step = editor.last_stage, counted(latest.book.numbers.award_step, "step")
        self._heading.setText(f"The next award, number {begun + 1}" if begun else "The first award")
        caption = "Record award" if begun else "Finish creation and record it"
        self._record.setText(caption)
        self._record.setAccessibleName(caption)
        self._record.setEnabled(begun < MAX_AWARDS)
        remark = f"No score rises by more than {step} for each award."
        if not begun:
            remark = "It ends creation: species and background are then set, and unspent BP are kept."
            if draft_label(latest):
                remark += " ○ Make the choices that are still open first."
            elif latest.verdict is Verdict.ILLEGAL:
                remark += " ✗ The build still breaks a rule, which no award will mend."
        self.remark.setText(
            remark if begun < MAX_AWARDS else f"A character holds at most {MAX_AWARDS} awards."
        )
        self._show_debt()
        self.ledger.show_history(awards.history_of(latest), editor.stage)
        show_tab(self.tabs, 0, "Raise now", visible=bool(editor.stage))
        if not self.isVisible():
            self._open_tab()
        self._show_raises()

    def _open_tab(self) -> None:
        can_spend = self.editor.stage and self.editor.evaluation.ledger.left > 0
        self.tabs.setCurrentWidget(self.raises if can_spend else self._history)

    def _show_raises(self) -> None:
        if self.tabs.currentWidget() is self.raises:
            self.raises.refresh()

    def attach(self, shell: Shell) -> None:
        self._shell = shell
        self._show_debt()

    def _owed(self) -> int:
        return debt.owed(self._shell, self.editor) if self._shell else 0

    def _show_debt(self) -> None:
        owed = self._owed()
        self.repay.setText(f"Pay for revival out of this award ({counted(owed, 'point')} owed)")
        self.repay.setAccessibleName(self.repay.text())
        self.repay.setVisible(bool(owed))

    def reveal(self, finding: Finding) -> None:
        self.tabs.setCurrentWidget(self._history)
        self.ledger.highlight(self.editor.stage)
        self.ledger.setFocus()

    def focus_search(self) -> None:
        self.form.kind.setFocus()

    def _highlighted(self) -> Evaluation:
        return self.editor.at(self.ledger.stage)

    def _offer(self) -> None:
        number = self.ledger.stage
        self._view.setEnabled(number != self.editor.stage or bool(self.ledger.finding))
        enable(self._correct, bool(number), self.ledger)
        enable(self._remove, bool(number), self.ledger)
        heir = awards.heir_of(self.editor.record, number)
        self._pass_on.setText(
            f"Remove it, and move its purchases to {f'award {heir}' if heir > 0 else 'creation'}"
        )

    def _open_row(self) -> None:
        if finding := self.ledger.finding:
            self.finding_clicked.emit(finding)
        else:
            self.ledger.setFocus()
            self.editor.go_to_stage(self.ledger.stage)

    def _record_award(self) -> None:
        editor, (points, date, reason) = self.editor, self.form.values()
        number = editor.last_stage + 1
        points, reason, paid = awards.less_revival(points, reason, self._owed() * self.repay.isChecked())
        edit = awards.add_award(points, date, reason, revival=paid)
        editor.apply_to_record(f"Record award {number}", edit, stage=number)
        self.form.clear()
        self._open_tab()

    def _remove_award(self, *, keep_purchases: bool) -> None:
        number = self.ledger.stage
        edit = awards.remove_award(number, keep_purchases=keep_purchases)
        self.editor.apply_to_record(f"Remove award {number}", edit)
        notify(self, f"Removed award {number}. Undo brings it back.")
