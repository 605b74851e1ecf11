"""The program as the desktop knows it."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from tangent_builder.ui.kit.theme import BODY_PIXELS

SMALLEST_WINDOW = QSize(960, 600)
_SCALE = "QT_SCALE_FACTOR"
_LEAST_SCALE = 1.15  # Every desktop's usual text is under this, and there the window is sharpest at 1.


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


def start_application() -> Application:
    """Where the system's text is larger than ours, the whole window is enlarged, so that nothing collides."""
    app = Application()
    face, screen = app.font(), app.primaryScreen()
    pixels = max(face.pixelSize(), face.pointSizeF() * screen.logicalDotsPerInch() / 72)
    scale = scale_for(pixels, screen.availableSize())
    if scale == 1 or _SCALE in os.environ:
        return app
    # Qt takes a scale only as it starts, and tells the system's font only afterwards.
    app.shutdown()
    os.environ[_SCALE] = str(scale)
    app = Application()
    del os.environ[_SCALE]  # A PDF viewer that we start must not inherit it.
    return app


def scale_for(system_text: float, room: QSize) -> float:
    """For system text of this many pixels, as far as the screen still holds the window. In steps of 5%."""
    wanted = system_text / BODY_PIXELS
    fits = min(room.width() / SMALLEST_WINDOW.width(), room.height() / SMALLEST_WINDOW.height())
    return max(1, int(20 * min(wanted, fits)) / 20) if wanted >= _LEAST_SCALE else 1
