"""Long work, kept off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

T = TypeVar("T")
POLL_MS = 10
PATIENCE_MS = 150
"""Work that ends sooner needs no word of waiting, which would only flicker."""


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
        self._request = (self._pool.submit(work), then)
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
