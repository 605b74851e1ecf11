"""What a player does with whole characters: copy, open, import and delete them."""

from collections.abc import Sequence
from pathlib import Path

from tangent_builder.campaign.homebrew import carry
from tangent_builder.character.model import Character
from tangent_builder.ui.kit.messages import STAYS_IN_BACKUPS, ask_to_open, confirm, notify
from tangent_builder.ui.shell.window import Shell

_IMPORTABLE = (
    "Characters, replies, campaigns, packs, encounters and backups "
    "(*.json *.pdf *.zip *.tangent-backup *.sqlite)",
    "All files (*)",
)
_READABLE = ("Characters, sheets and encounters (*.json *.pdf *.zip)", "All files (*)")


def edit_copy(
    shell: Shell, character: Character, campaign_id: str, *, step: str = "", remark: str = ""
) -> None:
    """Adds it to the library, and opens it in the builder."""
    with shell.reporting("The character could not be added to your library."):
        added = shell.library.add(carry(shell.library.rules(campaign_id))(character), campaign_id)
        if shell.open("builder", str(added.id), step=step):
            notify(shell, remark or "This is your own copy, saved in your library.")


def duplicate(shell: Shell, character_id: str) -> None:
    with shell.reporting("The character could not be duplicated."):
        copy = shell.library.duplicate(character_id)
        if shell.current is shell.home:
            shell.library_changed.emit(copy.id)
        else:
            shell.open("builder", str(copy.id))
        notify(shell, f"Made {copy.title}")


def trash(shell: Shell, character_id: str) -> None:
    if shell.current is not shell.home and not shell.go_home():
        return
    with shell.reporting("The character could not be deleted."):
        shell.library.trash(character_id)
        shell.library_changed.emit("")
        notify(shell, "Moved to the trash.", ("Restore", lambda: restore(shell, character_id)))


def restore(shell: Shell, character_id: str) -> None:
    with shell.reporting("The character could not be restored."):
        shell.library.restore(character_id)
        shell.library_changed.emit(character_id)


def purge(shell: Shell, character_id: str, name: str) -> None:
    text = f"Its history and play go with it, and this cannot be undone. {STAYS_IN_BACKUPS}"
    if confirm(shell, f"Delete {name} for good?", text, "Delete for good"):
        with shell.reporting("The character could not be deleted."):
            shell.library.purge(character_id)
            shell.library_changed.emit("")


def ask_to_view(shell: Shell) -> None:
    ask_to_open(shell, "Open a file", _READABLE, lambda paths: shell.open("file", paths=paths), many=False)


def ask_to_import(shell: Shell) -> None:
    ask_to_open(shell, "Import", _IMPORTABLE, lambda paths: take_in(shell, paths), many=True)


def take_in(shell: Shell, paths: Sequence[Path]) -> None:
    from .importing import import_files

    import_files(shell, paths)
