"""Long arithmetic, kept off the window's thread. Only the latest request is answered."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from tangent_builder.combat.resolution.scenario import ScenarioError

T = TypeVar("T")
_POLL_MS = 10
_PATIENCE_MS = 150
"""A quicker answer replaces the last one with no word of waiting, which would only flicker."""
_WORKER = ThreadPoolExecutor(max_workers=1)


class Worker(QObject):
    busy = Signal(bool)
    failed = Signal(object)
    """With the ScenarioError."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._request: tuple[Future[Any], Callable[[Any], None]] | None = None
        # The worker is polled, so it never touches a widget that may be gone by then.
        self._timer, self._waited = QTimer(self), QElapsedTimer()
        self._timer.setInterval(_POLL_MS)
        self._timer.timeout.connect(self._poll)

    def start(self, work: Callable[[], T], show: Callable[[T], None]) -> None:
        self.abandon()
        self._request = (_WORKER.submit(work), show)
        self._waited.start()
        self._timer.start()

    def abandon(self) -> None:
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
        future, show = self._request
        if not future.done():
            if self._waited.hasExpired(_PATIENCE_MS):
                self.busy.emit(True)
            return
        self.abandon()
        try:
            show(future.result())
        except ScenarioError as error:
            self.failed.emit(error)
