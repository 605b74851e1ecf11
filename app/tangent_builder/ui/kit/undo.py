"""Undo by snapshots. A history outlives the screen that shows it, so it lasts while the app is open."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QUndoCommand, QUndoStack

S = TypeVar("S")
ELSEWHERE = "Changes made elsewhere"


class UndoHistory(QUndoStack, Generic[S]):
    _current: Callable[[], S]
    _show: Callable[[S, object], None]

    def __init__(self) -> None:
        super().__init__()
        self._last: S | None = None
        self._rebase: Callable[[S, S, S], S] = lambda _start, end, _current: end

    def attach(
        self,
        current: Callable[[], S],
        show: Callable[[S, object], None],
        rebase: Callable[[S, S, S], S] | None = None,
    ) -> None:
        """Gives the history to a new owner. A change that it missed becomes a step.

        `show` gets a state and the topic of the step that leads there. `rebase` gets a step's start and end
        and a present state that is not its start, and applies the step to that.
        """
        self._current, self._show, self._rebase = current, show, rebase or self._rebase
        self.catch_up()

    def catch_up(self, *, as_step: bool = True) -> None:
        """Call it when the state has changed by other means."""
        before, self._last = self._last, self._current()
        if as_step and before is not None and before != self._last:
            self.push(_Step(self, ELSEWHERE, before, self._last, None, None))

    def record(self, label: str, before: S, after: S, *, topic: object = None, run: object = None) -> None:
        """A change that has been made. Those that follow each other in one `run` are one step."""
        self._last = self._current()
        self.push(_Step(self, label, before, after, topic, run))

    def move(self, start: S, end: S, topic: object) -> None:
        current = self._current()
        self._show(end if current == start else self._rebase(start, end, current), topic)
        self._last = self._current()


class _Step(QUndoCommand):
    def __init__(
        self, history: UndoHistory[Any], label: str, before: object, after: object, topic: object, run: object
    ) -> None:
        super().__init__(label)
        self._history, self._before, self._after, self._topic, self._run = history, before, after, topic, run
        self._is_done = True

    def redo(self) -> None:
        if not self._is_done:
            self._is_done = True
            self._history.move(self._before, self._after, self._topic)

    def undo(self) -> None:
        self._is_done = False
        self._history.move(self._after, self._before, self._topic)

    def id(self) -> int:
        return -1 if self._run is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or (other._run, other._before) != (self._run, self._after):
            return False
        self._after = other._after
        return True
