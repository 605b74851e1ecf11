"""One step of a borrowed system from its dice, and how the target stands before it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.combat.resolution.scenario import ScenarioError, ScenarioPart
from tangent_builder.damage_systems.interface import DamageSystem, Result, Step
from tangent_builder.dice.rolls import RollError
from tangent_builder.ui.kit.dice_entry import SeededDiceEntry
from tangent_builder.ui.kit.focus import enable
from tangent_builder.ui.kit.widgets import ElidedLabel, button, card, label, scrolling
from tangent_builder.ui.shared.fight.account_view import AccountView

_DICE_WIDTH = 236
_STEPS_PER_ROW = 4


class StepsPage(QWidget):
    changed = Signal()

    def __init__(self, system: DamageSystem[Any]) -> None:
        super().__init__()
        self._system, self._steps, self._buttons = system, system.steps(), QButtonGroup(self)
        self.result: Result[Any] | None = None
        self.dice, self.account, self._dice_card = SeededDiceEntry(), AccountView(), card()
        self.standing, self.history = label(role="strong", wrap=True), ElidedLabel(role="muted")
        self.apply, self.undo = button("Apply", "primary"), button("Undo the last step")
        self.reset = button("Reset the target")
        self._lay_out()
        self.dice.changed.connect(self.changed)
        self._buttons.idToggled.connect(lambda _, on: self.changed.emit() if on else None)

    @property
    def step(self) -> Step[Any]:
        return self._steps[self._buttons.checkedId()]

    def show_scenario(self, scenario: ScenarioPart) -> None:
        self.result, rolls = None, self.dice.rolls()
        self.standing.setText(f"{'  ·  '.join(map(_told, self._system.state(scenario)))}")
        try:
            self.result = result = self.step.run(scenario, rolls)
        except RollError as error:
            raise ScenarioError(str(error)) from error
        finally:
            self.dice.show_rolls(rolls.made, refused=not self.result)
            self._dice_card.setVisible(bool(rolls.made) or not self.result)
        counts = result.damage or self.step == self._steps[0]
        harm = f" · {self._system.unit} dealt: {result.damage}" if counts else ""
        self.account.show_account(self.step.label + harm, result.lines)

    def show_history(self, applied: Sequence[str]) -> None:
        runs = [(step, len(list(same))) for step, same in groupby(applied)]
        told = ", ".join(f"{step} ({count} times)" if count > 1 else step for step, count in runs)
        self.history.setText(f"Applied: {told or 'nothing yet'}")
        for control in (self.undo, self.reset):
            enable(control, bool(applied), self.account)

    def set_valid(self, valid: bool) -> None:
        """The dice, the steps and undo stay in reach, since the fault may be mended with them."""
        enable(self.apply, valid, self.account)
        self.standing.setVisible(valid)
        if not valid:
            self.account.show_account("", ())

    def _lay_out(self) -> None:
        column, steps, middle, running = QVBoxLayout(self), QGridLayout(), QHBoxLayout(), QHBoxLayout()
        column.setContentsMargins(0, 8, 0, 0)
        column.setSpacing(8)
        column.addLayout(steps)
        column.addLayout(middle, 1)
        column.addWidget(self.standing)
        column.addLayout(running)
        for index, step in enumerate(self._steps):
            control = button(step.label, "chip")
            control.setCheckable(True)
            control.setChecked(not index)
            self._buttons.addButton(control, index)
            steps.addWidget(control, *divmod(index, _STEPS_PER_ROW))
        steps.setColumnStretch(_STEPS_PER_ROW, 1)
        story = card()
        middle.addWidget(self._dice_card)
        middle.addWidget(story, 1)
        self._dice_card.setFixedWidth(_DICE_WIDTH)
        QVBoxLayout(self._dice_card).addWidget(scrolling(self.dice))
        QVBoxLayout(story).addWidget(self.account)
        running.addWidget(self.history, 1)
        for control in (self.apply, self.undo, self.reset):
            running.addWidget(control)


def _told(line: AccountLine) -> str:
    if line.value is None:
        return f"{line.label}: {line.text}"
    return f"{line.label} {line.value}" + (f" ({line.text})" if line.text else "")
