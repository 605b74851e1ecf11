"""Tells the player what has changed under a character since it was last open."""

from contextlib import suppress

from tangent_builder.campaign.homebrew import carry
from tangent_builder.library.errors import LibraryError
from tangent_builder.reports.changes import effects, stale_copies
from tangent_builder.ui.kit.list_dialog import ListDialog
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shell.window import Shell

UPDATE = "Update its copies"


def show_campaign_changes(shell: Shell, editor: Editor) -> None:
    now, character_id = editor.evaluation, str(editor.character.id)
    last, stale = shell.library.campaign_last_seen(character_id), stale_copies(now)
    if last is None and not stale:
        return
    sections = effects(now, last or now.campaign)
    if any(sections.values()):
        remark = "Your choices are all kept. The new rules already count."
        if stale:
            remark += " The character still carries the old homebrew, which a GM would see as a difference."
        offer = (UPDATE, lambda: editor.apply_to_record("Update homebrew", carry(now.campaign, refresh=True)))
        title = f"The rules have changed for {now.character.title}"
        ListDialog(
            shell, title, remark, sections, offer if stale else None, "Not now" if stale else "Close"
        ).open()
    # If it cannot be noted, the news is only told again.
    with suppress(LibraryError):
        shell.library.assign(character_id, now.campaign.id)
