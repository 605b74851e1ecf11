"""Long work off the window's thread, one job at a time, with its progress and a way to cancel it."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from tangent_builder.library.submission_queue import Progress
from tangent_builder.ui.kit.widgets import button, label
from tangent_builder.ui.shell.window import Shell

T = TypeVar("T")
# A job that ends this soon is over before any bar is shown.
_AT_ONCE_SECONDS = 0.15
_POLL_MS = 50


class Job(NamedTuple):
    caption: str
    work: Callable[[Progress], object]
    then: Callable[[bool], object]
    """Runs on the window's thread, and is told whether all of the work was done."""


class JobBar(QWidget):
    busy_changed = Signal(bool)

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._pool = shell, ThreadPoolExecutor(1)
        self._waiting: deque[Job] = deque()
        self._running: tuple[Job, Future[object]] | None = None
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
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._running is not None

    def run(self, job: Job) -> None:
        self._waiting.append(job)
        self._start_next()

    def stop(self) -> None:
        """Cancels everything, and waits until the thread has let go of the library."""
        self._give_up()
        if self._running:
            wait([self._running[1]])
            self._poll()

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
        if self._running or not self._waiting:
            return
        job = self._waiting.popleft()
        self._done, self._total, self._cancelled = 0, 0, False
        self._running = job, self._pool.submit(job.work, self._track)
        if not wait([self._running[1]], _AT_ONCE_SECONDS).done:
            self.show()
            self.busy_changed.emit(True)
            self._cancel.setFocus()
            self._timer.start(_POLL_MS)
        self._poll()

    def _poll(self) -> None:
        if not self._running:
            return
        job, future = self._running
        self.bar.setRange(0, self._total)
        self.bar.setValue(self._done)
        self._caption.setText(f"{job.caption}: {self._done} of {self._total}" if self._total else job.caption)
        if not future.done():
            return
        self._running = None
        self._timer.stop()
        self.busy_changed.emit(False)
        self.hide()
        job.then(self._done == self._total and not future.exception())
        with self._shell.reporting(f"{job.caption} stopped."):
            future.result()
        self._start_next()
