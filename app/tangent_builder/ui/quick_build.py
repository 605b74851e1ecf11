"""Finish my build, in the Edit menu."""

from .builder import Builder
from .shell import Shell


def add_quick_build(shell: Shell) -> None:
    def finish() -> None:
        if isinstance(shell.current, Builder):
            shell.current.offer_finish()

    shell.add_command(
        "Edit", "Finish my &build", finish, "Ctrl+B", when=lambda: isinstance(shell.current, Builder)
    )
