"""The character in play: its table, and the one way to change it. Every change is saved at once."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ...combat.play.outcome import Outcome, Refusal
from ...combat.play.state import FRESH, PlayState
from ...combat.play.table import Table
from ...combat.rolls import RollError
from ...combat.scenario import ScenarioError
from ...exchange.documents import parse_json, validated
from ...exchange.files import FileProblem
from ...library.errors import LibraryError
from ...rules.evaluation import Evaluation

P = ParamSpec("P")
Action = Callable[[Table], Outcome]
OBJECTIONS = (Refusal, RollError, ScenarioError)
_SOURCE = "The saved play state"


class Session(QObject):
    changed = Signal()
    """After every action, undo and redo."""
    refused = Signal(str)
    saving_tried = Signal()

    def __init__(self, evaluation: Evaluation, stored: str | None, store: Callable[[str], None]) -> None:
        super().__init__()
        self._store = store
        self.usual = self.table = Table(evaluation)
        self.book = evaluation.book
        self.undo_stack = QUndoStack(self)
        self.pays_with_plot = False
        self.unsaved, self.failure = False, ""
        self.unreadable = ""
        """Why the stored state could not be read. Nothing is saved over it while this is set."""
        if stored is not None:
            try:
                self.table = self.usual.at(
                    validated(PlayState, parse_json(stored.encode(), _SOURCE), _SOURCE)
                )
            except FileProblem as problem:
                self.unreadable = str(problem)

    @property
    def plot(self) -> bool:
        """Whether the next use of Karma takes a Plot Point in its place."""
        return self.pays_with_plot and self.table.state.plot_points > 0

    def act(self, action: Action) -> bool:
        try:
            outcome = action(self.table)
        except OBJECTIONS as objection:
            self.refused.emit(str(objection))
            return False
        self.undo_stack.push(_Change(self, outcome.title, outcome.state))
        return True

    def doing(
        self, action: Callable[Concatenate[Table, P], Outcome], *arguments: P.args, **named: P.kwargs
    ) -> Callable[[], bool]:
        """For a button or a menu."""
        return lambda: self.act(lambda table: action(table, *arguments, **named))

    def start_afresh(self) -> None:
        self.undo_stack.push(_Change(self, "Start afresh", FRESH))

    def replace_unreadable(self) -> None:
        self.unreadable = ""
        self.save()

    def show(self, state: PlayState) -> None:
        self.table, self.unsaved = self.table.at(state), True
        # Saving comes first, so that a fault in showing a change cannot lose it.
        self.save()
        self.changed.emit()

    def save(self) -> bool:
        if not self.unreadable:
            try:
                self._store(self.table.state.model_dump_json(exclude_defaults=True))
            except LibraryError as error:
                self.unsaved, self.failure = True, str(error)
            else:
                self.unsaved, self.failure = False, ""
        self.saving_tried.emit()
        return not self.unsaved


class _Change(QUndoCommand):
    def __init__(self, session: Session, label: str, after: PlayState) -> None:
        super().__init__(label)
        self._session, self._before, self._after = session, session.table.state, after

    def redo(self) -> None:
        self._session.show(self._after)

    def undo(self) -> None:
        self._session.show(self._before)
