"""The program as the desktop knows it."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    """macOS names a double-clicked file in an event, not on the command line."""

    def __init__(self) -> None:
        self._waiting: list[Path] = []
        self._open: Callable[[Path], object] = self._waiting.append
        super().__init__(sys.argv[:1])
        self.setApplicationName("Tangent Builder")
        self.setDesktopFileName("tangent-builder")  # Wayland finds the icon by this.

    def open_files_with(self, open_file: Callable[[Path], object]) -> None:
        """Those that came before the window was ready, and all later ones."""
        self._open = open_file
        while self._waiting:
            open_file(self._waiting.pop(0))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._open(Path(event.file()))
            return True
        return super().event(event)
