"""Long work off the window's thread, one job at a time, with its progress and a way to cancel it."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from tangent_builder.library.gm.submission_queue import Progress
from tangent_builder.ui.kit.widgets import button, label
from tangent_builder.ui.kit.worker import PATIENCE_MS, Worker
from tangent_builder.ui.shell.window import Shell

T = TypeVar("T")


class Job(NamedTuple):
    caption: str
    work: Callable[[Progress], object]
    then: Callable[[bool], object]
    """Runs on the window's thread, and is told whether all of the work was done."""


class JobBar(QWidget):
    busy_changed = Signal(bool)

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._worker = shell, Worker(self)
        self._worker.busy.connect(self._show_progress)
        self._waiting: deque[Job] = deque()
        self._title = ""
        self._done, self._total, self._cancelled = 0, 0, False
        self._caption, self.bar = label(), QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.bar.setTextVisible(False)
        self.bar.setFixedHeight(6)
        self._cancel = button("Cancel", "", self._give_up)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.bar, 1)
        row.addWidget(self._caption)
        row.addWidget(self._cancel)
        self.hide()

    @property
    def busy(self) -> bool:
        return not self._worker.is_idle()

    def run(self, job: Job) -> None:
        self._waiting.append(job)
        self._start_next()

    def stop(self) -> None:
        """Cancels everything, and waits until the thread has let go of the library."""
        self._give_up()
        self._worker.wait()

    def _give_up(self) -> None:
        self._cancelled = True
        self._waiting.clear()

    def _track(self, items: Sequence[T], /) -> Iterator[T]:
        self._total = len(items)
        for item in items:
            if self._cancelled:
                return
            yield item
            self._done += 1

    def _start_next(self) -> None:
        if self.busy or not self._waiting:
            return
        job = self._waiting.popleft()
        self._title, self._done, self._total, self._cancelled = job.caption, 0, 0, False
        self._worker.start(partial(job.work, self._track), partial(self._finish, job))
        self._worker.wait(PATIENCE_MS)  # A job that ends this soon is over before any bar is shown.
        self._show_progress(self.busy)

    def _show_progress(self, busy: bool) -> None:
        self.bar.setRange(0, self._total)
        self.bar.setValue(self._done)
        self._caption.setText(f"{self._title}: {self._done} of {self._total}" if self._total else self._title)
        if busy and self.isHidden():
            self.show()
            self.busy_changed.emit(True)
            self._cancel.setFocus()

    def _finish(self, job: Job, work: Future[object]) -> None:
        self.busy_changed.emit(False)
        self.hide()
        job.then(self._done == self._total and not work.exception())
        with self._shell.reporting(f"{job.caption} stopped."):
            work.result()
        self._start_next()
