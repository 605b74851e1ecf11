"""The way into the Combat screen."""

from tangent_builder.ui.shell import Shell


def open_combat(shell: Shell) -> None:
    """The character on screen attacks."""
    from .screen import CombatScreen

    if not isinstance(shell.current, CombatScreen):
        shell.go(lambda: CombatScreen(shell, shell.current.subject(), shell.current.way_back()))
