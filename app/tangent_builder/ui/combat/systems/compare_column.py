"""What one system makes of the blow, and the inputs that the blow became."""

from functools import reduce
from operator import getitem
from typing import Any

from pydantic import ValidationError
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.damage_systems import borrowed, compare
from tangent_builder.damage_systems.interface import Blow, Chances, Mapped
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.text import percent
from tangent_builder.ui.kit.error_banner import ErrorBanner
from tangent_builder.ui.kit.inputs import Input
from tangent_builder.ui.kit.widgets import chip, clear_layout, label, plain_tooltip, rule

from .fields import schema_field
from .names import NOT_TANGENT, system_name
from .schema import schema_of

_BOX_WIDTH = 104


class CompareColumn(QWidget):
    """Its two halves are laid out by the view, so that the inputs of all columns start level."""

    def __init__(self, book: Rulebook, system_id: str) -> None:
        super().__init__()
        self._book, self._id, self._name = book, system_id, system_name(system_id)
        self._schema = schema_of(
            compare.Landed if system_id == compare.TANGENT else borrowed(system_id).scenario
        )
        self._column: compare.Column | None = None
        self._inputs: dict[tuple[str, ...], Input] = {}
        self.notice, self.mean, self.unit = (
            ErrorBanner(),
            label(role="display"),
            label(role="muted", wrap=True),
        )
        self.range_line, self.events = label(wrap=True), label(role="caption", wrap=True)
        self.edited, self.mapping = chip("Edited", "accent"), QFrame()
        self._rows, self._results = QVBoxLayout(self.mapping), QWidget()
        self._lay_out()

    def show_blow(self, blow: Blow) -> None:
        # Filled while hidden, the rows appear together and are laid out once.
        self.mapping.hide()
        clear_layout(self._rows)
        self._column, self._inputs = None, {}
        self.edited.hide()
        try:
            self._column = column = compare.column(self._book, self._id, blow)
        except ScenarioError as error:
            self._show_fault(self._schema.explain(error))
            return
        values = column.scenario.model_dump(mode="json")
        self._rows.addWidget(rule())
        for mapped in column.mapped:
            self._add(mapped, reduce(getitem, mapped.place[:-1], values).get(mapped.place[-1]))
        self._rows.addStretch(1)
        self.mapping.show()
        self._show(column.chances, column.unit)

    def _add(self, mapped: Mapped, value: Any) -> None:
        field = schema_field("", self._schema.at(mapped.place))
        title = self._schema.at(mapped.place[:1]).named(mapped.place[1:])
        part = self._inputs[mapped.place] = field.make(f"{self._name}: {title}")
        part.setAccessibleDescription(field.hint)
        part.setToolTip(plain_tooltip(field.hint))
        part.load(value)
        part.changed.connect(self._rework)
        row = QHBoxLayout()
        self._rows.addSpacing(5)
        self._rows.addLayout(row)
        if not part.take_label(field.label):
            row.addWidget(label(title, wrap=True), 1)
            part.setFixedWidth(_BOX_WIDTH)
        row.addWidget(part, 1)
        self._rows.addWidget(label(mapped.why.removesuffix("."), "caption", wrap=True))

    def _rework(self) -> None:
        if not (column := self._column):
            return
        model, values = type(column.scenario), column.scenario.model_dump(mode="json")
        if problems := [problem for part in self._inputs.values() for problem in part.problems()]:
            self._show_fault(str(problems[0]))
            return
        try:
            for (*path, key), part in self._inputs.items():
                reduce(getitem, path, values)[key] = part.value()
            self.edited.setVisible(values != column.scenario.model_dump(mode="json"))
            chances = compare.reworked(self._book, column, model.model_validate(values)).chances
        except (ValidationError, ScenarioError) as error:
            self._show_fault(self._schema.explain(error))
        else:
            self._show(chances, column.unit)

    def _show(self, chances: Chances, unit: str) -> None:
        totals = [total for total, _ in chances.damage.items()]
        self.mean.setText(f"{chances.damage.mean:.2f}")
        self.unit.setText(f"mean {unit}, on {self._name}'s scale")
        reach = f"Always {totals[0]}" if len(totals) == 1 else f"From {totals[0]} to {totals[-1]}"
        self.range_line.setText(f"{reach}. Does damage: {percent(chances.damage.at_least(1))}.")
        self.events.setText(" · ".join(f"{name} {percent(odds)}" for name, odds in chances.events.items()))
        self._show_fault("")

    def _show_fault(self, told: str) -> None:
        self.notice.show_fault(told)
        self._results.setVisible(not told)

    def _lay_out(self) -> None:
        column, marks, results = QVBoxLayout(self), QHBoxLayout(), QVBoxLayout(self._results)
        column.setContentsMargins(12, 8, 12, 4)
        column.setSpacing(3)
        column.addWidget(label(self._name, "heading"))
        column.addLayout(marks)
        own = self._id == compare.TANGENT
        marks.addWidget(chip("The game's own rule", "good") if own else chip(NOT_TANGENT, "warn"))
        marks.addWidget(self.edited)
        marks.addStretch(1)
        column.addWidget(self.notice)
        column.addWidget(self._results)
        column.addStretch(1)
        results.setContentsMargins(0, 0, 0, 0)
        results.setSpacing(1)
        for part in (self.mean, self.unit, self.range_line, self.events):
            results.addWidget(part)
        self._rows.setContentsMargins(12, 0, 12, 10)
        self._rows.setSpacing(1)
