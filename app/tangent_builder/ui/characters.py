"""What a player does with whole characters: make, open, copy and delete them."""

from functools import partial
from pathlib import Path
from random import getrandbits
from uuid import uuid4

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.homebrew import carry, with_packs
from tangent_builder.character.model import Character
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.readings import Reading, read_with_report
from tangent_builder.library.importing import character_import

from .campaigns.listing import Listing
from .campaigns.picker import usual_campaign, usual_id
from .importing import carry_out
from .messages import STAYS_IN_BACKUPS, ask_to_open, complain, confirm, notify
from .shell import Screen, Shell

_READABLE = ("Characters and sheets (*.json *.pdf *.zip)", "All files (*)")


def _builder(shell: Shell, character: Character, campaign: Campaign, *, stored: bool = True) -> Screen:
    from .builder import Builder

    return Builder(shell, character, campaign, stored=stored)


def new(shell: Shell) -> None:
    """It enters the library with its first edit, so that a look around leaves nothing behind."""
    shell.go(lambda: _builder(shell, Character(id=str(uuid4())), usual_campaign(shell), stored=False))


def surprise(shell: Shell) -> None:
    from tangent_builder.planning.finish.generate import random_character

    edit_generated(shell, random_character(getrandbits(32), _allowed(shell)))


def start_from_archetype(shell: Shell) -> None:
    from tangent_builder.planning.finish.generate import from_archetype

    from .archetype_dialog import ArchetypeDialog

    dialog = ArchetypeDialog(shell, shell.campaign.book)
    dialog.picked.connect(
        lambda archetype: edit_generated(shell, from_archetype(archetype, getrandbits(32), _allowed(shell)))
    )
    dialog.open()


def _allowed(shell: Shell) -> Campaign:
    """Without the player's own packs, which would need approval."""
    campaign = usual_campaign(shell)
    return with_packs(campaign, campaign.packs)


def _added(shell: Shell, character: Character, campaign_id: str) -> Screen:
    campaign = shell.library.rules(campaign_id)
    return _builder(shell, shell.library.add(carry(campaign)(character), campaign_id), campaign)


def edit_generated(shell: Shell, character: Character) -> None:
    """Opens on the review, since there is nothing left to choose."""
    with shell.reporting("The character could not be added to your library."):
        if shell.go(lambda: _added(shell, character, usual_id(shell))) and (builder := shell.builder()):
            builder.go_to("review")
            notify(shell, f"Meet {character.title}. Change whatever you like.")


def edit(shell: Shell, character_id: str) -> None:
    with shell.reporting("The character could not be opened."):
        went = shell.go(
            lambda: _builder(shell, shell.library.load(character_id), shell.campaign_for(character_id))
        )
        if went and (builder := shell.builder()):
            builder.tell_news()


def edit_copy(shell: Shell, character: Character, campaign_id: str) -> None:
    with shell.reporting("The character could not be added to your library."):
        if shell.go(lambda: _added(shell, character, campaign_id)):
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
    text = f"Its history and play go with it, and this cannot be undone. {STAYS_IN_BACKUPS}"
    if confirm(shell, f"Delete {name} for good?", text, "Delete for good"):
        with shell.reporting("The character could not be deleted."):
            shell.library.purge(character_id)
            shell.library_changed.emit("")


def view_file(shell: Shell, path: Path) -> bool:
    from .file_view import FileView

    try:
        character, report = read_with_report(path)
    except FileProblem as problem:
        complain(shell, "The file could not be opened.", problem)
        return False
    shown = shell.go(
        lambda: FileView(shell, path, character, partial(_adopt, shell, Reading(str(path), character)))
    )
    if shown and report:
        remark = "These things were changed, or could not be placed. The file itself is untouched."
        Listing(shell, "What the import did", remark, {path.name: report}).open()
    return shown


def _adopt(shell: Shell, reading: Reading, campaign_id: str) -> None:
    with shell.reporting("The character could not be added to your library."):
        step = character_import(shell.library, reading, campaign_id)
        carry_out(shell, [step], show=lambda character: edit(shell, str(character.id)))


def ask_to_view(shell: Shell) -> None:
    ask_to_open(shell, "Open a file", _READABLE, lambda paths: view_file(shell, paths[0]), many=False)
