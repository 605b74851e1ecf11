"""The last step: the sheet, the verdict, and the ways to take the character to the table."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.character.companions import MADE
from tangent_builder.character.edits import put
from tangent_builder.play.companions import companion_names
from tangent_builder.rulebook.damage_system_names import OWN, chosen
from tangent_builder.text import shortened
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.widgets import button, label
from tangent_builder.ui.shared.campaigns.system_box import system_box
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.outputs import output_buttons
from tangent_builder.ui.shared.report import Report
from tangent_builder.ui.shared.sheet.cells import Cell
from tangent_builder.ui.shared.sheet.view import SheetView

from .base import StepPage

_LONGEST_NAME = 24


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
        self.sheet, self.tabs, self.whose = SheetView(clicks="source"), QTabWidget(), Combo("Whose sheet")
        self.sheet.chosen.connect(self._follow)
        self.whose.fit_options()
        self.whose.changed.connect(self.refresh)
        self.tabs.addTab(self.sheet, "Sheet")
        self.tabs.addTab(self.report, "Verdict and ledger")
        self.tabs.setCornerWidget(self.whose)
        self.tabs.setStyleSheet("QTabWidget::pane { margin-top: 6px; }")
        self.tabs.tabBar().setAccessibleName("Sheet or ledger")
        self.tabs.currentChanged.connect(self.refresh)
        choice = QHBoxLayout()
        for part in (label("Damage system on the sheet"), self.system, self._ruled):
            choice.addWidget(part)
        choice.addStretch(1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(6)
        column.addLayout(buttons)
        column.addWidget(self.tabs, 1)
        column.addLayout(choice)

    def refresh(self) -> None:
        self._finish.setVisible(not self.editor.last_stage)
        evaluation = self.editor.evaluation
        built = {each.key: each.evaluation for each in evaluation.companions if each.evaluation}
        names = {key: name for key, name in companion_names(evaluation).items() if key in built}
        whose, is_sheet = self.whose.value(), self.tabs.currentWidget() is self.sheet
        offered = {"": evaluation.character.title, **names}
        self.whose.show_options(
            {key: shortened(name, _LONGEST_NAME) for key, name in offered.items()},
            whose if whose in built else "",
        )
        self.whose.setVisible(bool(built) and is_sheet)
        if is_sheet:
            self.sheet.show_evaluation(built.get(whose, evaluation))
        else:
            self.report.show_evaluation(evaluation)
        ruled = self.editor.campaign.damage_system
        self.system.choose(chosen(ruled, self.editor.record.damage_system))
        self.system.setEnabled(not ruled)
        self._ruled.setVisible(bool(ruled))

    def hideEvent(self, event: QHideEvent) -> None:
        """It opens on the sheet each time, since a key leads here to see that."""
        if not event.spontaneous():
            with QSignalBlocker(self.tabs):
                self.tabs.setCurrentWidget(self.sheet)

    def _choose_system(self) -> None:
        system = self.system.value()
        edit = put(("damage_system",), None if system == OWN else system)
        self.editor.apply_to_record("Choose the damage system", edit)

    def _follow(self, cell: Cell) -> None:
        assert cell.source
        step, place, subject = cell.source
        for each in self.editor.evaluation.companions:
            if each.key == self.whose.value():
                within = (MADE[each.taken.kind], *place) if place and each.creature else ()
                step, place = "companions", ("companions", each.index, *within)
        if place:
            self.finding_clicked.emit(Finding(Code.ADVICE, step, place, "", subject=subject))
        else:
            self.step_wanted.emit(step)

    def reveal(self, finding: Finding) -> None:
        if finding.place == ("damage_system",):
            self.system.setFocus()
        else:
            self.tabs.setCurrentWidget(self.report)
            self.focus_search()

    def focus_search(self) -> None:
        (self.sheet if self.tabs.currentWidget() is self.sheet else self.report.ledger).setFocus()
