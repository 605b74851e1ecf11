"""Campaign and pack files come into the library. A known one is updated once the player agrees."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...exchange.campaign_file import parse_campaign
from ...exchange.documents import parse_json
from ...exchange.files import FileProblem, read_bytes
from ...exchange.pack_file import parse_pack
from ...library.handouts import updated
from ...rules.campaign import Campaign
from ...rules.schema.pack import Pack
from ..messages import notify
from ..shell import Shell
from .changes import campaign_changes, pack_changes
from .listing import Listing, Sections
from .picker import make_usual


def import_rules(shell: Shell, path: Path) -> bool:
    """False if the file is neither kind. Raises FileProblem or LibraryError."""
    data, found = b"", None
    with suppress(FileProblem):  # Reading it as a character says what is wrong.
        data = read_bytes(path)
        found = parse_json(data, path).get("format")
    if found == "tangent-campaign":
        _import_campaign(shell, parse_campaign(data, path))
    elif found == "tangent-pack":
        _import_pack(shell, parse_pack(data, path))
    else:
        return False
    return True


def _import_campaign(shell: Shell, copy: Campaign) -> None:
    campaigns, name = shell.library.campaigns, copy.name or "the campaign"
    # A file that was written by hand may have no id, and then goes by its name.
    same = [key for key, known in campaigns.names().items() if (key == copy.id if copy.id else known == name)]
    if not same:
        make_usual(campaigns.save(copy).id)
        shell.campaigns_changed.emit()
        notify(shell, f"Imported {name}. New characters are built for it.")
        return
    known = campaigns.load(same[0])
    if (new := updated(known, copy)) == replace(known, book=new.book):
        notify(shell, f"You already have this copy of {name}.")
        return
    _offer_update(
        shell,
        known.name or name,
        campaign_changes(known, new),
        lambda: campaigns.change(known.id, lambda current: updated(current, copy)),
    )


def _import_pack(shell: Shell, copy: Pack) -> None:
    packs, name = shell.library.packs, copy.name or copy.id or "the pack"
    same = [each for each in packs.all() if (each.id == copy.id if copy.id else each.name == copy.name != "")]
    if not same:
        packs.save(copy)
        shell.campaigns_changed.emit()
        notify(shell, f"Imported {name}. Its entries are on offer in the builder.")
    elif (new := copy.model_copy(update={"id": same[0].id})) == same[0]:
        notify(shell, f"You already have this copy of {name}.")
    else:
        _offer_update(
            shell, same[0].name or name, {"Entries": pack_changes(same, [new])}, lambda: packs.save(new)
        )


def _offer_update(shell: Shell, name: str, changes: Sections, save: Callable[[], object]) -> None:
    def update() -> None:
        with shell.reporting(f"{name} was not updated."):
            save()
            notify(shell, f"Updated {name}")
            shell.campaigns_changed.emit()

    remark = "The file would replace the copy in your library. "
    remark += "This is what changes." if any(changes.values()) else "No rule changes."
    Listing(shell, f"Update {name}?", remark, changes, ("Update", update), "Keep mine").open()
