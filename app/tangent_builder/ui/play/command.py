"""Play, in the View menu."""

from ..builder import Builder
from ..shell import Shell
from .opening import open_play


def add_play_command(shell: Shell) -> None:
    def play() -> None:
        screen = shell.current
        open_play(shell, screen.stored_id() or "", screen.way_back if isinstance(screen, Builder) else None)

    shell.add_command("View", "Pl&ay", play, "Ctrl+R", when=lambda: shell.current.stored_id())
