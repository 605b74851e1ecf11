"""Shows the window and runs it. The first paint waits for this module, so it imports no rules."""

import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from .application import Application
from .opening_screen import OpeningScreen
from .shell import Shell
from .theme import follow_theme, icon


def open_window(path: Path | None = None) -> Shell:
    """Shows the window at once. Its PARTS (see parts.py) and the library or file follow the first paint."""
    follow_theme()
    shell = Shell(OpeningScreen)
    shell.setWindowIcon(icon("app"))

    def start() -> None:
        from .parts import furnish

        furnish(shell, path)

    shell.first_painted.connect(start, Qt.ConnectionType.QueuedConnection)
    shell.show()
    return shell


def run(path: Path | None = None) -> int:
    app = Application()
    app.styleHints().colorSchemeChanged.connect(follow_theme)
    shell = open_window(path)

    def view(file: Path) -> None:
        from .characters import view_file

        view_file(shell, file)

    shell.first_painted.connect(lambda: app.open_files_with(view), Qt.ConnectionType.QueuedConnection)
    sys.excepthook = lambda kind, error, trace: report_fault(shell, error, trace)
    # Python would see Ctrl+C only at the next event. Every edit is saved already, so just stop.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app.exec()


def report_fault(shell: Shell, error: BaseException, trace: TracebackType | None) -> None:
    """A fault of ours ends one action, not the program."""
    import traceback

    from .messages import message_box

    details = "".join(traceback.format_exception(type(error), error, trace))
    print(details, file=sys.stderr)
    # A fault in painting comes again with every frame.
    if not any(isinstance(child, QMessageBox) and child.isVisible() for child in shell.children()):
        box = message_box(
            shell,
            "Something went wrong in Tangent Builder.",
            f"{type(error).__name__}: {error}\n\nYou can go on. A report should include the details.",
        )
        box.setDetailedText(details)
        box.open()
