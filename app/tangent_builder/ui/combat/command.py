"""Combat, in the View menu."""

from ..shell import Shell
from .opening import open_combat


def add_combat_command(shell: Shell) -> None:
    def combat() -> None:
        builder = shell.builder()
        open_combat(shell, builder.way_back if builder else None)

    shell.add_command("View", "&Combat", combat, "Ctrl+T")
