"""Puts the window together and runs it."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from . import characters, menus, quick_build
from .combat.command import add_combat_command
from .desk.opening import add_desk_command
from .homebrew.opening import add_homebrew_command
from .library_screen import LibraryScreen
from .messages import message_box
from .play.command import add_play_command
from .search_command import add_search_command
from .shell import Shell
from .theme import icon

# Each of these adds commands to the window.
PARTS = (
    menus.add_file_menu,
    menus.add_edit_menu,
    add_search_command,
    quick_build.add_quick_build,
    add_play_command,
    add_combat_command,
    add_desk_command,
    add_homebrew_command,
    menus.add_view_menu,
    menus.add_help_menu,
)


def open_window(path: Path | None = None) -> Shell:
    """Shows the window at once, and reads the library or the file after its first paint."""
    menus.follow_theme()
    shell = Shell(LibraryScreen)
    shell.setWindowIcon(icon("app"))
    for add_part in PARTS:
        add_part(shell)

    def start() -> None:
        if not (path and characters.view_file(shell, path)):
            shell.go_home()

    shell.first_painted.connect(start, Qt.ConnectionType.QueuedConnection)
    shell.show()
    return shell


def run(path: Path | None = None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Tangent Builder")
    app.styleHints().colorSchemeChanged.connect(menus.follow_theme)
    shell = open_window(path)
    sys.excepthook = lambda kind, error, trace: report_fault(shell, error, trace)
    # Python would see Ctrl+C only at the next event. Every edit is saved already, so just stop.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return app.exec()


def report_fault(shell: Shell, error: BaseException, trace: TracebackType | None) -> None:
    """A fault of ours ends one action, not the program."""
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
