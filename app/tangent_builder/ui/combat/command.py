"""Combat, in the View menu."""

from ..builder import Builder
from ..shell import Shell
from .opening import open_combat


def add_combat_command(shell: Shell) -> None:
    def combat() -> None:
        open_combat(shell, shell.current.way_back if isinstance(shell.current, Builder) else None)

    shell.add_command("View", "&Combat", combat, "Ctrl+T")
