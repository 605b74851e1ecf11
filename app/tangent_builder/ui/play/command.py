"""Play, in the View menu."""

from ..shell import Shell
from .opening import open_play


def add_play_command(shell: Shell) -> None:
    def character_id() -> str:
        # Combat names a character to play, but none to duplicate or delete.
        return shell.current.stored_id() or getattr(shell.current, "playable_id", "")

    def play() -> None:
        open_play(shell, character_id(), getattr(shell.current, "way_back", None))

    shell.add_command("View", "Pl&ay", play, "Ctrl+R", when=character_id)
