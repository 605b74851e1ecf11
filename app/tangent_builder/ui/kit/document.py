"""What a screen edits: each change is a step to undo, and is saved at once."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from tangent_builder.library.errors import LibraryError

S = TypeVar("S")
ELSEWHERE = "Changes made elsewhere"


class UndoHistory(QUndoStack, Generic[S]):
    """Snapshots of a state. It outlives each document that uses it, so it lasts while the app is open."""

    def __init__(self) -> None:
        super().__init__()
        self.document: Document[S] | None = None
        self.last: S | None = None
        """The state that the document was last seen in."""

    def __del__(self) -> None:
        """The garbage collector may free a step ahead of its stack, and Qt would then free it again."""
        with suppress(RuntimeError):  # Qt has freed the stack already.
            self.blockSignals(True)
            self.clear()


class Document(QObject, Generic[S]):
    """A subclass keeps an immutable state: it gives `state`, `_hold` and `_write`, and calls `_attach`."""

    changed = Signal()
    """What is shown must be drawn again."""
    moved = Signal(str)
    """After an undo or redo, with the topic of its step."""
    saving_tried = Signal()

    def __init__(self, history: UndoHistory[S] | None = None) -> None:
        super().__init__()
        self.undo_stack = history or UndoHistory[S]()
        self.unsaved = False
        """Whether it has changes that the library lacks."""
        self.failure: LibraryError | None = None
        """Why the last save did not work."""

    @property
    def state(self) -> S:
        raise NotImplementedError

    def _hold(self, state: S) -> None:
        raise NotImplementedError

    def _write(self) -> None:
        """Stores the state. Raises LibraryError."""
        raise NotImplementedError

    def _rebased(self, start: S, end: S) -> S:
        """The present state after a step that began from another one."""
        return end

    def change(self, label: str, state: S, *, topic: str = "", run: object = None) -> None:
        """Changes that follow each other in one `run` are one step to undo."""
        before = self.state
        self._hold(state)
        self.undo_stack.last = self.state
        self.add_step(label, before, self.state, topic, run)
        self._save_and_show()

    def add_step(self, label: str, before: object, after: object, topic: str, run: object) -> None:
        self.undo_stack.push(_Step(self.undo_stack, label, before, after, topic, run))

    def save(self) -> bool:
        """Whether the library now has every change."""
        return self._attempt(self._write)

    def _attach(self) -> None:
        """Takes over the history, once there is a state. A change that the history missed becomes a step."""
        self.undo_stack.document = self
        self._catch_up(as_step=True)

    def _catch_up(self, *, as_step: bool) -> None:
        """Call it when the state has changed by other means."""
        history = self.undo_stack
        before, history.last = history.last, self.state
        if as_step and before is not None and before != self.state:
            history.push(_Step(history, ELSEWHERE, before, self.state, "", None))

    def _attempt(self, write: Callable[[], object]) -> bool:
        try:
            write()
        except LibraryError as error:
            self.unsaved, self.failure = True, error
        else:
            self.unsaved, self.failure = False, None
        self.saving_tried.emit()
        return not self.unsaved

    def take_step(self, start: S, end: S, topic: str) -> None:
        """For an undo or a redo."""
        self._hold(end if self.state == start else self._rebased(start, end))
        self.undo_stack.last = self.state
        self._save_and_show()
        self.moved.emit(topic)

    def _save_and_show(self) -> None:
        self.unsaved = True
        self.save()  # First, so that a fault in showing a change cannot lose it.
        self.changed.emit()


class _Step(QUndoCommand):
    def __init__(
        self, history: UndoHistory[Any], label: str, before: object, after: object, topic: str, run: object
    ) -> None:
        super().__init__(label)
        self._history, self._before, self._after, self._topic, self._run = history, before, after, topic, run
        self._is_done = True

    def redo(self) -> None:
        if not self._is_done:
            self._is_done = True
            self._move(self._before, self._after)

    def undo(self) -> None:
        self._is_done = False
        self._move(self._after, self._before)

    def _move(self, start: object, end: object) -> None:
        if document := self._history.document:
            document.take_step(start, end, self._topic)

    def id(self) -> int:
        return -1 if self._run is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or (other._run, other._before) != (self._run, self._after):
            return False
        self._after = other._after
        return True
