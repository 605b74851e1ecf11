"""What follows the first paint: the menus, and the library or a file."""

from pathlib import Path

# First, or the screens would import SQLAlchemy from far down the stack. There Python's calls keep
# crossing the end of a block of frames, and map and unmap another each time.
import tangent_builder.library.tables  # noqa: F401

from .library.screen import LibraryScreen
from .menus import add_menus
from .shell.window import Shell


def fill(shell: Shell, path: Path | None) -> None:
    shell.make_home(LibraryScreen(shell))
    add_menus(shell)
    if not (path and shell.open("file", paths=[path])):
        shell.go_home()
