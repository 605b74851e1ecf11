"""The ways in. The dialogs are imported only when they are asked for."""

from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.shell.window import Shell

from .auto_backup import AutoBackup


def open_history(shell: Shell, character_id: str) -> None:
    from .dialog import HistoryDialog

    with shell.reporting("The history could not be read."):
        revisions, campaign = shell.library.revisions.of(character_id), shell.campaign_for(character_id)
        HistoryDialog(shell, character_id, revisions, campaign).open()


def open_damaged(shell: Shell) -> None:
    from .damaged import DamagedDialog

    with shell.reporting("Your library could not be read."):
        if items := shell.library.damage.find():
            DamagedDialog(shell, items).open()
        else:
            notify(shell, "Nothing in your library is damaged.")


def open_backups(shell: Shell) -> None:
    from .backups import BackupsDialog

    with shell.reporting("The backups could not be read."):
        BackupsDialog(shell).open()


def add_backups(shell: Shell) -> None:
    offer = "Backups…", lambda: open_backups(shell)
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
