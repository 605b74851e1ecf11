"""The campaigns that this machine's GM runs, or that its player has been handed."""

from collections.abc import Callable
from dataclasses import replace
from uuid import uuid4

from sqlalchemy import delete, update
from sqlmodel import Session, col

from ..exchange.campaign_file import dump_campaign
from ..rules.campaign import Campaign
from .database import Database
from .documents import checked, parsed
from .errors import missing
from .reader import CampaignReader, campaign_in
from .tables import StoredCampaign, StoredCharacter, StoredDeskNote, StoredSubmission


class Campaigns(CampaignReader):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._database = database

    def save(self, campaign: Campaign) -> Campaign:
        """Gives it an id if it has none. A stored decision that it lacks stays: see `change`."""
        campaign = replace(campaign, id=campaign.id or str(uuid4()))
        with self._database.writing() as session:
            if row := session.get(StoredCampaign, campaign.id):
                merged, stale = _campaign(row), set(self._seen.get(campaign.id, ()))
                for decision in campaign.decisions:
                    if decision not in stale:
                        merged = merged.deciding(decision)
                campaign = replace(campaign, decisions=merged.decisions)
            saved = _write(session, campaign)
        return self._noted(saved)

    def change(self, campaign_id: str, edit: Callable[[Campaign], Campaign]) -> Campaign:
        """Edits the campaign as it is stored now, with no other window's save in between."""
        with self._database.writing() as session:
            saved = _write(session, edit(_campaign(_row(session, campaign_id))))
        return self._noted(saved)

    def delete(self, campaign_id: str) -> None:
        """For good, with its submissions, so ask first. Its characters go back to the core game."""
        with self._database.writing() as session:
            disband(session, _row(session, campaign_id))


def disband(session: Session, row: StoredCampaign) -> None:
    run = session.connection().execute
    run(delete(StoredSubmission).where(col(StoredSubmission.campaign) == row.id))
    run(delete(StoredDeskNote).where(col(StoredDeskNote.campaign) == row.id))
    run(update(StoredCharacter).where(col(StoredCharacter.campaign) == row.id).values(campaign=None))
    session.delete(row)


def _row(session: Session, campaign_id: str) -> StoredCampaign:
    row = session.get(StoredCampaign, campaign_id)
    if row is None:
        raise missing("campaign", campaign_id)
    return row


def _campaign(row: StoredCampaign) -> Campaign:
    return parsed(campaign_in, row.document, row.name)


def _write(session: Session, campaign: Campaign) -> Campaign:
    name = campaign.name.strip() or "Unnamed campaign"
    document = checked(dump_campaign, campaign_in, campaign, "campaign", name)
    return _campaign(session.merge(StoredCampaign(id=campaign.id, name=name, document=document)))
