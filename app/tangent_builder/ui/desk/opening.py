"""The ways to the GM's desk: the View menu, and a drop on the window."""

import os
from collections.abc import Sequence
from pathlib import Path

from tangent_builder.ui.shell import Shell


def open_desk(shell: Shell, paths: Sequence[Path] = ()) -> None:
    """Shows the desk, and reviews these files and folders on it."""
    from .screen import Desk

    if not isinstance(shell.current, Desk):
        with shell.reporting("The GM's desk could not be opened."):
            shell.go(lambda: Desk(shell))
    if paths and isinstance(shell.current, Desk):
        shell.current.take_in(paths)


def dropped_on_desk(shell: Shell, paths: Sequence[Path]) -> bool:
    """Takes a drop that is for review: one with a folder in it, or any while the desk is shown."""
    from .screen import Desk

    for_review = isinstance(shell.current, Desk) or any(map(os.path.isdir, paths))
    if for_review:
        open_desk(shell, paths)
    return for_review


def add_desk_command(shell: Shell) -> None:
    shell.add_command("View", "&GM's desk", lambda: open_desk(shell), "Ctrl+G")
