"""The ways into Play mode."""

from tangent_builder.ui.shell import Screen, Shell


def open_play(shell: Shell, character_id: str) -> None:
    from .screen import PlayScreen

    def make() -> Screen:
        evaluation, stored = shell.library.evaluation(character_id), shell.library.play.load(character_id)
        return PlayScreen(shell, character_id, evaluation, stored, shell.current.way_back())

    with shell.reporting("The character could not be opened for play."):
        shell.go(make)
