"""Play, in the View menu."""

from ..shell import Shell
from .opening import open_play


def add_play_command(shell: Shell) -> None:
    def play() -> None:
        builder = shell.builder()
        open_play(shell, shell.current.stored_id() or "", builder.way_back if builder else None)

    shell.add_command("View", "Pl&ay", play, "Ctrl+R", when=lambda: shell.current.stored_id())
