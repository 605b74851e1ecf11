"""Combat, in the View menu."""

from ..shell import Shell
from .opening import open_combat


def add_combat_command(shell: Shell) -> None:
    def combat() -> None:
        # The builder has a way back to it, which Play and Combat hand on.
        open_combat(shell, getattr(shell.current, "way_back", None))

    shell.add_command("View", "&Combat", combat, "Ctrl+T")
