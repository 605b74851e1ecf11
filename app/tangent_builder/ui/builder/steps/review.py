"""The last step: the verdict, and the ways to take the character to the table."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from tangent_builder.campaign.findings import Finding
from tangent_builder.character.edits import put
from tangent_builder.rulebook.damage_system_names import OWN, chosen
from tangent_builder.ui.kit.widgets import button, label
from tangent_builder.ui.shared.campaigns.system_box import system_box
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.outputs import output_buttons
from tangent_builder.ui.shared.report import Report

from .base import StepPage
from .companions.text import brief

_MOST_LISTED = 4


class ReviewPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.report = Report(editor)
        self.report.findings.followed.connect(self.finding_clicked)
        buttons = output_buttons(self, lambda: editor.evaluation, primary=True)
        self._finish = button("Finish creation…", "", lambda: self.step_wanted.emit("advancement"))
        buttons.addStretch(1)
        buttons.addWidget(self._finish)
        self.system, self._ruled = system_box(), label("Set by the campaign", "muted")
        self.system.changed.connect(self._choose_system)
        self.companions = label(wrap=True)
        self.companions.setMinimumWidth(40)
        choice = QHBoxLayout()
        for part in (label("Damage system on the sheet"), self.system, self._ruled):
            choice.addWidget(part)
        choice.addStretch(1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        column.addLayout(buttons)
        column.addLayout(choice)
        column.addWidget(self.companions)
        column.addWidget(self.report, 1)

    def refresh(self) -> None:
        self._finish.setVisible(not self.editor.last_stage)
        self.report.show_evaluation(self.editor.evaluation)
        listed = self.editor.latest.companions
        more = [f"…and {len(listed) - _MOST_LISTED} more in Companions."] * (len(listed) > _MOST_LISTED)
        self.companions.setText("\n".join([*map(brief, listed[:_MOST_LISTED]), *more]))
        self.companions.setVisible(bool(listed))
        ruled = self.editor.campaign.damage_system
        self.system.choose(chosen(ruled, self.editor.record.damage_system))
        self.system.setEnabled(not ruled)
        self._ruled.setVisible(bool(ruled))

    def _choose_system(self) -> None:
        system = self.system.value()
        edit = put(("damage_system",), None if system == OWN else system)
        self.editor.apply_to_record("Choose the damage system", edit)

    def reveal(self, finding: Finding) -> None:
        (self.system if finding.place == ("damage_system",) else self.report.ledger).setFocus()

    def focus_search(self) -> None:
        self.report.ledger.setFocus()
