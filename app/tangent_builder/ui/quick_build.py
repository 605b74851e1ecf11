"""Finish my build, in the Edit menu."""

from .shell import Shell


def add_quick_build(shell: Shell) -> None:
    def finish() -> None:
        if builder := shell.builder():
            builder.offer_finish()

    shell.add_command("Edit", "Finish my &build", finish, "Ctrl+B", when=shell.builder)
