"""One borrowed system: its scenario as a form, beside the odds and what happens step by step."""

from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.damage_systems.interface import Blow, DamageSystem
from tangent_builder.ui.combat.rail import left_rail
from tangent_builder.ui.kit.error_banner import ErrorBanner
from tangent_builder.ui.kit.form import Form
from tangent_builder.ui.kit.widgets import button, chip, label, scrolling

from .chances_page import ChancesPage
from .fields import schema_fields
from .names import NOT_TANGENT
from .schema import schema_of
from .steps_page import StepsPage


class SystemView(QWidget):
    def __init__(self, system: DamageSystem[Any]) -> None:
        super().__init__()
        self._system, self._schema = system, schema_of(system.scenario)
        self._start: dict[str, Any] = {}
        self._source: tuple[Blow, object] | None = None
        self._before: list[tuple[str, dict[str, Any]]] = []
        """Each applied step, and the form as it stood."""
        self.form = Form(*schema_fields(self._schema), compact=True)
        self.notice, self.tabs = ErrorBanner(), QTabWidget()
        self.odds, self.happened = ChancesPage(system), StepsPage(system)
        self._lay_out()
        for signal in (self.form.changed, self.happened.changed, self.tabs.currentChanged):
            signal.connect(self._refresh)
        self.happened.apply.clicked.connect(self._apply)
        self.happened.undo.clicked.connect(self._undo)
        self.happened.reset.clicked.connect(self._reset)

    def show_blow(self, blow: Blow, target: object) -> None:
        """What was typed stays until the blow changes, and a series of hits until the target does."""
        if (blow, target) == self._source:
            return
        self._start = self._system.from_blow(blow)[0].model_dump(mode="json")
        if self._before and self._source and self._source[1] == target:
            attack = {"attack": self._start["attack"]}
            # Undo must not bring back an attack that is no longer the chosen one.
            self._before = [(step, values | attack) for step, values in self._before]
            self._load(attack)
        else:
            self._start_afresh()
        self._source = (blow, target)

    def _start_afresh(self) -> None:
        self._before.clear()
        self._load(self._start)

    def _load(self, values: dict[str, Any]) -> None:
        self.form.put(values)
        self._refresh()

    def _refresh(self) -> None:
        self.happened.show_history([step for step, _ in self._before])
        page = (self.odds, self.happened)[self.tabs.currentIndex()]
        fault = str(next(iter(self.form.problems()), ""))
        try:
            if not fault:
                page.show_scenario(self._system.scenario.model_validate(self.form.value()))
        except (ValidationError, ScenarioError) as error:
            fault = self._schema.explain(error)
        self.notice.show_fault(fault)
        page.set_valid(not fault)

    def _apply(self) -> None:
        if result := self.happened.result:
            self._before.append((self.happened.step.label, self.form.value()))
            self.form.load(result.after.model_dump(mode="json"))
            self.happened.dice.roll_again()

    def _undo(self) -> None:
        self._load(self._before.pop()[1])

    def _reset(self) -> None:
        del self._before[1:]
        self._undo()

    def _lay_out(self) -> None:
        whole, fields = QHBoxLayout(self), QWidget()
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        rail = QVBoxLayout(fields)
        rail.setContentsMargins(12, 6, 10, 6)
        rail.addWidget(self.form)
        rail.addStretch(1)
        again = button("Start again from the chosen attack", "link", self._start_afresh)
        whole.addWidget(left_rail(scrolling(fields), again))
        main, head = QVBoxLayout(), QHBoxLayout()
        whole.addLayout(main, 1)
        main.setContentsMargins(14, 8, 14, 10)
        main.setSpacing(4)
        main.addLayout(head)
        head.setSpacing(10)
        head.addWidget(label(self._system.name, "heading"))
        head.addWidget(chip(NOT_TANGENT, "warn"), 0, Qt.AlignmentFlag.AlignVCenter)
        head.addStretch(1)
        main.addWidget(label(self._system.summary, "muted", wrap=True))
        main.addWidget(self.notice)
        main.addWidget(self.tabs, 1)
        self.tabs.addTab(self.odds, "Odds")
        self.tabs.addTab(self.happened, "What happened")
        self.tabs.tabBar().setAccessibleName("Question")
