"""Choosing among the library's campaigns."""

from contextlib import suppress

from PySide6.QtWidgets import QComboBox

from ...library.errors import LibraryError
from ...library.home import FILE_NAME, data_home
from ...rules.campaign import Campaign
from ..settings import stored
from ..shell import Shell

CORE = "Core rules"
_SETTING = "campaign"


class CampaignPicker(QComboBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(14)
        self.addItem(CORE, "")

    @property
    def campaign_id(self) -> str:
        """Empty for the core rules."""
        return str(self.currentData())

    def show_campaigns(self, shell: Shell, current: str) -> None:
        self.clear()
        for campaign_id, name in {"": CORE, **_names(shell)}.items():
            self.addItem(name, campaign_id)
        self.setCurrentIndex(max(self.findData(current), 0))


def usual_id(shell: Shell) -> str:
    """The campaign that new and imported characters join."""
    campaign_id = str(stored().value(_SETTING, ""))
    return campaign_id if campaign_id in _names(shell) else ""


def make_usual(campaign_id: str) -> None:
    stored().setValue(_SETTING, campaign_id)


def usual_campaign(shell: Shell) -> Campaign:
    """A character can be built, and exported, even while the library cannot be read."""
    with suppress(LibraryError):
        return shell.reader.rules(usual_id(shell))
    return shell.campaign


def _names(shell: Shell) -> dict[str, str]:
    if not (data_home() / FILE_NAME).exists():
        return {}  # Looking at a file makes no library.
    # The library screen and the first save both say why it cannot be read.
    with suppress(LibraryError):
        return shell.reader.campaigns.names()
    return {}
