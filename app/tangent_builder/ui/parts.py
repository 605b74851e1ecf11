"""What fills the window once it is on screen: the library and the commands."""

from pathlib import Path

from . import characters, menus, quick_build
from .combat.command import add_combat_command
from .desk.opening import add_desk_command
from .homebrew.opening import add_homebrew_command
from .library_screen import LibraryScreen
from .play.command import add_play_command
from .search_command import add_search_command
from .shell import Shell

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


def furnish(shell: Shell, path: Path | None) -> None:
    """Ends on that file, or else on the library."""
    shell.make_home(LibraryScreen(shell))
    for add_part in PARTS:
        add_part(shell)
    if not (path and characters.view_file(shell, path)):
        shell.go_home()
