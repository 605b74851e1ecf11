"""The ways in. The dialogs are imported only when they are asked for."""

from typing import Literal

from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.shell.window import Shell

from .auto_backup import AutoBackup


def _open(shell: Shell, which: Literal["history", "backups", "damage"], character_id: str = "") -> None:
    from .ways_in import open_dialog

    open_dialog(shell, which, character_id)


def open_history(shell: Shell, character_id: str) -> None:
    _open(shell, "history", character_id)


def open_damaged(shell: Shell) -> None:
    _open(shell, "damage")


def add_backups(shell: Shell) -> None:
    offer = "Backups…", lambda: _open(shell, "backups")
    shell.add_command("File", "&Backups…", offer[1])
    AutoBackup(shell).began_anew.connect(
        lambda: notify(shell, "This library is empty. You have older ones.", offer)
    )


def watch_for_damage(shell: Shell) -> None:
    """Says once what the library has had to do without."""
    told: set[str] = set()

    def tell() -> None:
        # With a stored character on show, the library is open already.
        is_open = shell.isVisible() and shell.current.stored_id()
        if is_open and (news := shell.library.passed_over - told):
            told.update(news)
            notify(shell, f"{min(news)} is damaged.", ("Damaged items…", lambda: open_damaged(shell)))

    shell.state_changed.connect(tell)
