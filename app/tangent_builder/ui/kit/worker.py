"""Long work, kept off the window's thread."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

T = TypeVar("T")
POLL_MS = 10
PATIENCE_MS = 150
"""Work that ends sooner needs no word of waiting, which would only flicker."""
_COLLECT_MS = 50
_running: set[Future[Any]] = set()


def _submit(pool: ThreadPoolExecutor, work: Callable[[], T]) -> Future[T]:
    """Python collects garbage on any thread, and Qt's objects may be freed only on the window's.

    So while any work runs, abandoned work too, the window's thread does the collecting.
    """
    if not _running:
        gc.disable()
        QTimer.singleShot(_COLLECT_MS, _collect)
    _running.add(future := pool.submit(work))
    return future


def _collect() -> None:
    _running.difference_update([each for each in _running if each.done()])
    gc.collect(0)
    if _running:
        QTimer.singleShot(_COLLECT_MS, _collect)
    else:
        gc.enable()


class Worker(QObject):
    """A thread that does one thing at a time. Only the latest request is answered."""

    busy = Signal(bool)
    """True again and again while the work outlasts our patience, and False when it is over."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(max_workers=1)
        self._request: tuple[Future[Any], Callable[[Future[Any]], object]] | None = None
        # The thread is polled, so it never touches a widget that may be gone by then.
        self._timer, self._waited = QTimer(self), QElapsedTimer()
        self._timer.timeout.connect(self._poll)

    def start(self, work: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        """`then` runs on the window's thread. The future gives it the result, or raises the work's error."""
        self.abandon()
        self._request = (_submit(self._pool, work), then)
        self._waited.start()
        self._timer.start(POLL_MS)

    def wait(self, milliseconds: int | None = None) -> None:
        """Holds up the window until the work has ended and been answered, or for so long at most."""
        if self._request:
            wait([self._request[0]], None if milliseconds is None else milliseconds / 1000)
            self._poll()

    def abandon(self) -> None:
        """Work that has begun runs to its end, unanswered."""
        if self._request:
            self._request[0].cancel()
            self._request = None
            self._timer.stop()
            self.busy.emit(False)

    def is_idle(self) -> bool:
        return self._request is None

    def _poll(self) -> None:
        if not self._request:
            return
        future, then = self._request
        if future.done():
            self.abandon()
            then(future)
        elif self._waited.elapsed() >= PATIENCE_MS:
            self.busy.emit(True)
