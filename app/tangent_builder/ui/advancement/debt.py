"""The Award Points that a revival left owing (ruling P4), which the play state holds."""

from pydantic import ValidationError
from PySide6.QtGui import QUndoCommand

from ...combat.play.healing import repay
from ...combat.play.state import FRESH, PlayState
from ...combat.play.table import Table
from ..editor import Editor
from ..shell import Shell


class Debt:
    def __init__(self, shell: Shell, editor: Editor) -> None:
        self._shell, self._editor = shell, editor

    def owed(self) -> int:
        with self._shell.reporting("What is owed for a revival could not be read."):
            return self._load().owed
        return 0

    def pay(self, points: int) -> None:
        with self._shell.reporting("The payment for the revival could not be noted."):
            state = self._load()
            if paid := min(points, state.owed):
                self._save(repay(Table(self._editor.latest, state), paid).state)

    def owe_again(self, points: int) -> None:
        with self._shell.reporting("The payment for the revival could not be taken back."):
            state = self._load()
            self._save(state.changed(owed=state.owed + points))

    def _load(self) -> PlayState:
        text = self._shell.library.play.load(str(self._editor.record.id))
        try:
            return PlayState.model_validate_json(text) if text else FRESH
        except ValidationError:
            return FRESH  # Play mode reports it. With nothing owed, nothing is written over it here.

    def _save(self, state: PlayState) -> None:
        self._shell.library.play.save(str(self._editor.record.id), state.model_dump_json())


class Payment(QUndoCommand):
    """So that undoing the award brings the debt back."""

    def __init__(self, debt: Debt, points: int) -> None:
        super().__init__()
        self._debt, self._points = debt, points

    def redo(self) -> None:
        self._debt.pay(self._points)

    def undo(self) -> None:
        self._debt.owe_again(self._points)
