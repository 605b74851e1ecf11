"""What a player does with whole characters: make, open, import, copy and delete them."""

from collections.abc import Sequence
from pathlib import Path
from random import getrandbits
from uuid import uuid4

from ..exchange.character_file import read_character
from ..exchange.files import FileProblem
from ..rules.character import Character
from ..rules.findings import counted
from .builder import Builder
from .file_view import FileView
from .messages import ask_to_open, complain, confirm, notify
from .shell import Shell

_READABLE = ("Characters and sheets (*.json *.pdf)", "All files (*)")


def new(shell: Shell) -> None:
    """It enters the library with its first edit, so that a look around leaves nothing behind."""
    shell.go(lambda: Builder(shell, Character(id=str(uuid4())), stored=False))


def surprise(shell: Shell) -> None:
    from ..rules.finish.generate import random_character

    edit_generated(shell, random_character(getrandbits(32), shell.campaign))


def start_from_archetype(shell: Shell) -> None:
    from ..rules.finish.generate import from_archetype
    from .archetype_dialog import ArchetypeDialog

    dialog = ArchetypeDialog(shell, shell.campaign.book)
    dialog.picked.connect(
        lambda archetype: edit_generated(shell, from_archetype(archetype, getrandbits(32), shell.campaign))
    )
    dialog.open()


def edit_generated(shell: Shell, character: Character) -> None:
    """Opens on the review, since there is nothing left to choose."""
    with shell.reporting("The character could not be added to your library."):
        if shell.go(lambda: Builder(shell, shell.library.add(character))) and isinstance(
            shell.current, Builder
        ):
            shell.current.go_to("review")
            notify(shell, f"Meet {character.title}. Change whatever you like.")


def edit(shell: Shell, character_id: str) -> None:
    with shell.reporting("The character could not be opened."):
        shell.go(lambda: Builder(shell, shell.library.load(character_id)))


def edit_copy(shell: Shell, character: Character) -> None:
    with shell.reporting("The character could not be added to your library."):
        if shell.go(lambda: Builder(shell, shell.library.add(character))):
            notify(shell, "This is your own copy, saved in your library.")


def duplicate(shell: Shell, character_id: str) -> None:
    with shell.reporting("The character could not be duplicated."):
        copy = shell.library.duplicate(character_id)
        if shell.current is shell.home:
            shell.library_changed.emit(copy.id)
        else:
            edit(shell, str(copy.id))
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
    if confirm(shell, f"Delete {name} for good?", "This cannot be undone.", "Delete for good"):
        with shell.reporting("The character could not be deleted."):
            shell.library.purge(character_id)
            shell.library_changed.emit("")


def view_file(shell: Shell, path: Path) -> bool:
    try:
        character = read_character(path)
    except FileProblem as problem:
        complain(shell, "The file could not be opened.", problem)
        return False
    return shell.go(lambda: FileView(shell, path, character, lambda: edit_copy(shell, character)))


def import_files(shell: Shell, paths: Sequence[Path]) -> None:
    from ..library.store import LibraryError

    added, problems = [], []
    for path in paths:
        try:
            character = read_character(path)
            added.append(shell.library.add(character))
        except FileProblem as problem:
            problems.append(str(problem))
        except LibraryError as error:
            problems.append(f"{path}: {error}")
    if added:
        shell.go_home()
        shell.library_changed.emit(added[-1].id)
        notify(shell, f"Imported {added[0].title if len(added) == 1 else counted(len(added), 'character')}")
    if problems:
        others = f" {counted(len(added), 'other was', 'others were')}." if added else ""
        complain(
            shell, f"{counted(len(problems), 'file was', 'files were')} not imported.{others}", *problems
        )


def ask_to_view(shell: Shell) -> None:
    ask_to_open(shell, "Open a file", _READABLE, lambda paths: view_file(shell, paths[0]), many=False)


def ask_to_import(shell: Shell) -> None:
    ask_to_open(shell, "Import characters", _READABLE, lambda paths: import_files(shell, paths), many=True)
