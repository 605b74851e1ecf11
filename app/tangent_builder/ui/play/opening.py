"""The ways into Play mode."""

from collections.abc import Callable

from ..shell import Screen, Shell


def open_play(
    shell: Shell, character_id: str, way_back: Callable[[], Callable[[], Screen] | None] | None = None
) -> None:
    """`way_back` is asked only once the present screen agrees to go."""
    from .screen import PlayScreen

    def make() -> Screen:
        evaluation, stored = shell.library.evaluation(character_id), shell.library.play.load(character_id)
        return PlayScreen(shell, character_id, evaluation, stored, way_back() if way_back else None)

    with shell.reporting("The character could not be opened for play."):
        shell.go(make)
