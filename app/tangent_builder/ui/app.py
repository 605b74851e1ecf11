"""Shows the window and runs it. The first paint waits for this module, so it imports no rules."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6 import QtWidgets  # It makes each class when that is first named, which takes time.
from PySide6.QtCore import Qt

from .kit.messages import message_box
from .kit.theme import follow_theme, icon
from .shell.application import start_application
from .shell.opening_screen import OpeningScreen
from .shell.window import Shell


def open_window(path: Path | None = None) -> Shell:
    """Shows the window at once. The menus, and the library or file, follow the first paint."""
    follow_theme()
    shell = Shell(OpeningScreen)
    shell.setWindowIcon(icon("app"))

    def start() -> None:
        from .start import fill

        fill(shell, path)

    shell.first_painted.connect(start, Qt.ConnectionType.QueuedConnection)
    shell.show()
    return shell


def run(path: Path | None = None) -> int:
    app = start_application()
    app.styleHints().colorSchemeChanged.connect(follow_theme)
    shell = open_window(path)

    shell.first_painted.connect(
        lambda: app.open_files_with(lambda file: shell.open("file", paths=[file])),
        Qt.ConnectionType.QueuedConnection,
    )
    sys.excepthook = lambda kind, error, trace: report_fault(shell, error, trace)
    # Python would see Ctrl+C only at the next event. Every edit is saved already, so just stop.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app.exec()


def report_fault(shell: Shell, error: BaseException, trace: TracebackType | None) -> None:
    """A fault of ours ends one action, not the program."""

    details = "".join(traceback.format_exception(type(error), error, trace))
    print(details, file=sys.stderr)
    # A fault in painting comes again with every frame.
    if not any(isinstance(child, QtWidgets.QMessageBox) and child.isVisible() for child in shell.children()):
        box = message_box(
            shell,
            "Something went wrong in Tangent Builder.",
            f"{type(error).__name__}: {error}\n\nYou can go on. A report should include the details.",
        )
        box.setDetailedText(details)
        box.open()
