"""Backs the library up now and then, off the window's thread, and says when that fails."""

from __future__ import annotations

from concurrent.futures import Future
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from tangent_builder.home import LIBRARY_FILE, data_home
from tangent_builder.library.backups import Backups
from tangent_builder.library.errors import LibraryError
from tangent_builder.ui.kit.messages import complain, notify
from tangent_builder.ui.kit.worker import Worker
from tangent_builder.ui.shell.window import Shell

FIRST_MS = 3_000
EVERY_MS = 60_000


class AutoBackup(QObject):
    began_anew = Signal()
    """The app started with an empty library, though there are backups of one."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._told = shell, ""
        self._first = True
        self._worker = Worker(self)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        self._timer.start(FIRST_MS)

    def _backups(self) -> Backups | None:
        # Looking at a file makes no library, and the screens say why one cannot be opened.
        with suppress(LibraryError, OSError):
            if self._shell.isVisible() and (data_home() / LIBRARY_FILE).exists():
                return self._shell.library.backups
        return None

    def _tick(self) -> None:
        if backups := self._backups():
            self._timer.stop()
            with suppress(LibraryError):
                if self._first and backups.library_is_empty() and backups.listed():
                    self.began_anew.emit()
            self._first = False
            self._worker.start(backups.roll, self._finish)

    def _finish(self, work: Future[None]) -> None:
        error = work.exception()
        self._timer.start(EVERY_MS * 10 if error else EVERY_MS)
        if error and str(error) != self._told:
            why = "Why?", lambda: complain(self._shell, "No backup was made.", error)
            notify(self._shell, "Your library could not be backed up.", why)
        self._told = str(error or "")
