"""A whole character at once: by chance, or from an archetype."""

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.homebrew import with_packs
from tangent_builder.character.model import Character
from tangent_builder.ui.shared.campaigns.picker import usual_campaign, usual_id
from tangent_builder.ui.shared.characters import edit_copy
from tangent_builder.ui.shared.generator.archetype_dialog import ArchetypeDialog
from tangent_builder.ui.shared.generator.dialog import GeneratorDialog
from tangent_builder.ui.shell.window import Shell


def surprise(shell: Shell, archetype: str | None = None) -> None:
    dialog = GeneratorDialog(shell, _allowed(shell), Character(archetype=archetype), "Save this one")
    dialog.kept.connect(lambda character: _meet(shell, character))
    dialog.open()


def start_from_archetype(shell: Shell) -> None:
    dialog = ArchetypeDialog(shell, _allowed(shell).book, "Start from an archetype", "Show me three")
    dialog.picked.connect(lambda picked: surprise(shell, picked))
    dialog.open()


def _allowed(shell: Shell) -> Campaign:
    """Without the player's own packs, which would need approval."""
    campaign = usual_campaign(shell)
    return with_packs(campaign, campaign.packs)


def _meet(shell: Shell, character: Character) -> None:
    """Opens on the review, since there is nothing left to choose."""
    remark = f"Meet {character.title}. Change whatever you like."
    edit_copy(shell, character, usual_id(shell), step="review", remark=remark)
