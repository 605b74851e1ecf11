"""The campaigns that this machine's GM runs, or that its player has been handed."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from uuid import uuid4

from sqlalchemy import delete, update
from sqlmodel import Session, col, select

from ..exchange.campaign_file import dump_campaign, parse_campaign
from ..rules.campaign import Campaign, Decision
from .database import Database, LibraryError
from .documents import checked, parsed, readable
from .tables import StoredCampaign, StoredCharacter, StoredDeskNote, StoredSubmission

# Reading a campaign builds its rulebook, and every card on the library screen asks for one.
_parse = lru_cache(maxsize=32)(parse_campaign)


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

    def all(self) -> list[Campaign]:
        """Without any that is damaged."""
        return [campaign for campaign in map(self.intact, self.names()) if campaign]

    def intact(self, campaign_id: str) -> Campaign | None:
        """None if it is damaged, or gone."""
        with self._database.reading() as session:
            if (row := session.get(StoredCampaign, campaign_id)) is None:
                return None
            if campaign := read_campaign(row.document):
                return self._noted(campaign)
            self._database.passed_over.add(f"The campaign {row.name}")
        return None

    def load(self, campaign_id: str) -> Campaign:
        with self._database.reading() as session:
            return self._noted(_campaign(_row(session, campaign_id)))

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

    def _noted(self, campaign: Campaign) -> Campaign:
        self._seen[campaign.id] = campaign.decisions
        return campaign


def read_campaign(document: bytes | None) -> Campaign | None:
    """None if it is damaged."""
    return readable(_parse, document) if document else None


def disband(session: Session, row: StoredCampaign) -> None:
    run = session.connection().execute
    run(delete(StoredSubmission).where(col(StoredSubmission.campaign) == row.id))
    run(delete(StoredDeskNote).where(col(StoredDeskNote.campaign) == row.id))
    run(update(StoredCharacter).where(col(StoredCharacter.campaign) == row.id).values(campaign=None))
    session.delete(row)


def _row(session: Session, campaign_id: str) -> StoredCampaign:
    row = session.get(StoredCampaign, campaign_id)
    if row is None:
        raise LibraryError(f'The library has no campaign with the id "{campaign_id}".')
    return row


def _campaign(row: StoredCampaign) -> Campaign:
    return parsed(_parse, row.document, row.name)


def _write(session: Session, campaign: Campaign) -> Campaign:
    name = campaign.name.strip() or "Unnamed campaign"
    document = checked(dump_campaign, _parse, campaign, "campaign", name)
    return _campaign(session.merge(StoredCampaign(id=campaign.id, name=name, document=document)))
