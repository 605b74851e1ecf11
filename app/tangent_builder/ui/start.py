"""What follows the first paint: the menus, and the library or a file."""

from pathlib import Path

from .library.screen import LibraryScreen
from .menus import add_menus
from .shell.window import Shell


def fill(shell: Shell, path: Path | None) -> None:
    shell.make_home(LibraryScreen(shell))
    add_menus(shell)
    if not (path and shell.open("file", paths=[path])):
        shell.go_home()
