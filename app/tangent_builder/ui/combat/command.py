"""Combat, in the View menu."""

from tangent_builder.ui.shell import Shell

from .opening import open_combat


def add_combat_command(shell: Shell) -> None:
    shell.add_command("View", "&Combat", lambda: open_combat(shell), "Ctrl+T")
