"""Opening the dialogs of a character's history, of backups and of damage."""

from tangent_builder.library.damage import Damage
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.shell.window import Shell

from .backups import BackupsDialog
from .damaged import DamagedDialog
from .dialog import HistoryDialog


def open_dialog(shell: Shell, which: str, character_id: str) -> None:
    if which == "history":
        with shell.reporting("The history could not be read."):
            revisions, campaign = shell.library.revisions.of(character_id), shell.campaign_for(character_id)
            HistoryDialog(shell, character_id, revisions, campaign).open()
    elif which == "backups":
        with shell.reporting("The backups could not be read."):
            BackupsDialog(shell).open()
    else:
        with shell.reporting("Your library could not be read."):
            if items := Damage(shell.library).find():
                DamagedDialog(shell, items).open()
            else:
                notify(shell, "Nothing in your library is damaged.")
