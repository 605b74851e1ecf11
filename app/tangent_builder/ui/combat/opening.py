"""The way into the Combat screen."""

from collections.abc import Callable

from ..shell import Screen, Shell


def open_combat(shell: Shell, way_back: Callable[[], Callable[[], Screen] | None] | None = None) -> None:
    """The character on screen attacks. `way_back` is asked only once the present screen agrees to go."""
    from .screen import CombatScreen

    if not isinstance(shell.current, CombatScreen):
        shell.go(lambda: CombatScreen(shell, shell.current.subject(), way_back() if way_back else None))
