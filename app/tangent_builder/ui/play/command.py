"""Play, in the View menu."""

from tangent_builder.ui.shell import Shell

from .opening import open_play


def add_play_command(shell: Shell) -> None:
    def character_id() -> str:
        return shell.current.playable_id() or ""

    shell.add_command("View", "Pl&ay", lambda: open_play(shell, character_id()), "Ctrl+R", when=character_id)
