"""A campaign whose settings are being edited. Only what was changed here is written."""

from dataclasses import replace
from uuid import uuid4

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.campaign.settings import Settings, changes_between, settings_of, with_changes
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.preferences import make_usual
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.ui.kit.document import Document
from tangent_builder.ui.shell.window import Shell


class CampaignDocument(Document[Settings]):
    """The topic of each step to undo is the tab that it was made on."""

    def __init__(self, shell: Shell, campaign: Campaign) -> None:
        # With an id, even a copy that is handed out before it could be saved is this same campaign.
        self.campaign = replace(campaign, id=campaign.id or str(uuid4()))
        super().__init__(shell.undo_history("campaign", self.campaign.id))
        self._shell, self._stored = shell, self.state
        self.is_new = not campaign.id
        self._attach()

    @property
    def state(self) -> Settings:
        return settings_of(self.campaign)

    def set(self, label: str, topic: str, changes: Settings, *, run: object = None) -> None:
        """Raises PackError."""
        state = settings_of(with_changes(self.campaign, changes))
        if state != self.state:
            self.change(label, state, topic=topic, run=run)

    def follow(self) -> None:
        """Takes in what another window has changed."""
        if not self.unsaved and (stored := self._shell.library.campaigns.intact(self.campaign.id)):
            self.campaign = stored
            self._stored = self.state
            self._catch_up(as_step=False)
            self.changed.emit()

    def _hold(self, state: Settings) -> None:
        self.campaign = with_changes(self.campaign, changes_between(self.state, state))

    def _rebased(self, start: Settings, end: Settings) -> Settings:
        try:
            return settings_of(with_changes(self.campaign, changes_between(start, end)))
        except PackError:  # A pack that was added elsewhere clashes with one that would come back.
            return self.state

    def _write(self) -> None:
        campaigns, changes = self._shell.library.campaigns, changes_between(self._stored, self.state)
        if self.campaign.id in campaigns.names():
            try:
                self.campaign = campaigns.change(self.campaign.id, lambda now: with_changes(now, changes))
            except PackError as error:
                raise LibraryError(str(error)) from None
        else:
            self.campaign = campaigns.save(self.campaign)
            make_usual(self.campaign.id)
        self._stored, self.is_new = self.state, False
        self._catch_up(as_step=False)
