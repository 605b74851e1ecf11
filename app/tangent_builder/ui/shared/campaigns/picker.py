"""Choosing among the library's campaigns."""

from contextlib import suppress

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.character.model import Character
from tangent_builder.home import LIBRARY_FILE, data_home
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.preferences import usual_campaign_id
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.shell.window import Shell

CORE = "Core rules"


class CampaignPicker(Combo):
    def __init__(self, name: str) -> None:
        super().__init__(name, {"": CORE})
        self.setMinimumContentsLength(14)

    @property
    def campaign_id(self) -> str:
        """Empty for the core rules."""
        return str(self.value())

    def show_campaigns(self, shell: Shell, current: str) -> None:
        self.offer({"": CORE, **_names(shell)})
        self.choose(current)


def usual_id(shell: Shell) -> str:
    """The campaign that new and imported characters join."""
    campaign_id = usual_campaign_id()
    return campaign_id if campaign_id in _names(shell) else ""


def campaign_of(shell: Shell, character: Character) -> str:
    """The one to judge a file by."""
    with suppress(LibraryError):
        return shell.library.campaign_id_of(character) if _names(shell) else ""
    return ""


def usual_campaign(shell: Shell) -> Campaign:
    """A character can be built, and exported, even while the library cannot be read."""
    with suppress(LibraryError):
        return shell.library.rules(usual_id(shell))
    return core_campaign()


def _names(shell: Shell) -> dict[str, str]:
    if not (data_home() / LIBRARY_FILE).exists():
        return {}  # Looking at a file makes no library.
    # The library screen and the first save both say why it cannot be read.
    with suppress(LibraryError):
        return shell.library.campaigns.names()
    return {}
