"""The campaigns that this machine's GM runs, or that its player has been handed."""

from collections.abc import Callable
from dataclasses import replace
from uuid import uuid4

from sqlmodel import Session, select

from tangent_builder.campaign.campaign import Campaign, Decision
from tangent_builder.character.model import CampaignName
from tangent_builder.exchange.campaign_file import dump_campaign

from .database import Database
from .documents import campaign_in, checked, parsed, readable
from .errors import missing
from .tables import StoredCampaign


class Campaigns:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Each campaign's decisions as last read here, to tell one made here from a stale copy.
        self._seen: dict[str, tuple[Decision, ...]] = {}

    def names(self) -> dict[str, str]:
        """By id, in order of name. It reads no campaign, so a damaged one is listed too."""
        with self._database.reading() as session:
            rows = session.exec(select(StoredCampaign.id, StoredCampaign.name)).all()
        return dict(sorted(rows, key=lambda row: row[1].casefold()))

    def find(self, campaign_id: str, name: str) -> str | None:
        """The id of the stored one that a file means. A file that was written by hand may have no id."""
        names = self.names()
        if campaign_id:
            return campaign_id if campaign_id in names else None
        return next((key for key, known in names.items() if known == name.strip()), None)

    def named(self, named: CampaignName) -> str | None:
        """The id of the stored one that a character's file names."""
        return self.find(named.id, named.name) or self.find("", named.name)

    def all(self) -> list[Campaign]:
        """Without any that is damaged."""
        return [campaign for campaign in map(self.intact, self.names()) if campaign]

    def intact(self, campaign_id: str) -> Campaign | None:
        """None if it is damaged, or gone."""
        with self._database.reading() as session:
            if not (row := session.get(StoredCampaign, campaign_id)):
                return None
            if campaign := readable(campaign_in, row.document):
                return self._noted(campaign)
            self._database.passed_over.add(f"The campaign {row.name}")
        return None

    def load(self, campaign_id: str) -> Campaign:
        with self._database.reading() as session:
            return self._noted(_campaign(campaign_row(session, campaign_id)))

    def save(self, campaign: Campaign) -> Campaign:
        """Gives it an id if it has none. Stored decisions, reviews and awards stay: see `change`."""
        campaign = replace(campaign, id=campaign.id or str(uuid4()))
        with self._database.writing() as session:
            if row := session.get(StoredCampaign, campaign.id):
                merged = stored = _campaign(row)
                stale = set(self._seen.get(campaign.id, ()))
                for decision in campaign.decisions:
                    if decision not in stale:
                        merged = merged.deciding(decision)
                campaign = replace(
                    campaign, decisions=merged.decisions, reviews=merged.reviews, awards=merged.awards
                )
                campaign = _revised(replace(campaign, edition=stored.edition), stored)
            elif not campaign.edition.received:
                campaign = replace(campaign, edition=campaign.edition.edited())
            saved = write_campaign(session, campaign)
        return self._noted(saved)

    def change(self, campaign_id: str, edit: Callable[[Campaign], Campaign]) -> Campaign:
        """Edits the campaign as it is stored now, with no other window's save in between."""
        with self._database.writing() as session:
            stored = _campaign(campaign_row(session, campaign_id))
            saved = write_campaign(session, _revised(edit(stored), stored))
        return self._noted(saved)

    def _noted(self, campaign: Campaign) -> Campaign:
        self._seen[campaign.id] = campaign.decisions
        return campaign


def _revised(campaign: Campaign, stored: Campaign) -> Campaign:
    """Dated, if it was changed here. An import brings a date of its own."""
    if campaign.edition.received != stored.edition.received:
        return campaign
    is_same = replace(campaign, book=stored.book) == stored
    return replace(campaign, edition=stored.edition if is_same else stored.edition.edited())


def campaign_row(session: Session, campaign_id: str) -> StoredCampaign:
    row = session.get(StoredCampaign, campaign_id)
    if row is None:
        raise missing("campaign", campaign_id)
    return row


def _campaign(row: StoredCampaign) -> Campaign:
    return parsed(campaign_in, row.document, row.name)


def write_campaign(session: Session, campaign: Campaign) -> Campaign:
    name = campaign.name.strip() or "Unnamed campaign"
    document = checked(dump_campaign, campaign_in, campaign, "campaign", name)
    return _campaign(session.merge(StoredCampaign(id=campaign.id, name=name, document=document)))
