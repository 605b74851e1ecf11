"""The ways into the Homebrew screen."""

from tangent_builder.ui.shell import Shell


def open_homebrew(shell: Shell) -> None:
    from .screen import HomebrewScreen

    if not isinstance(shell.current, HomebrewScreen):
        shell.go(lambda: HomebrewScreen(shell))


def add_homebrew_command(shell: Shell) -> None:
    shell.add_command("View", "&Homebrew", lambda: open_homebrew(shell), "Ctrl+Shift+H")
