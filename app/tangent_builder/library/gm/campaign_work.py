"""What becomes of the GM's work when its campaign is made or deleted."""

from sqlalchemy import delete, update
from sqlmodel import Session, col

from tangent_builder.library.campaigns import campaign_row
from tangent_builder.library.database import Database
from tangent_builder.library.tables import StoredCampaign, StoredCharacter

from .tables import StoredDeskNote, StoredEncounter, StoredNpc, StoredSubmission


def adopt_prepared(database: Database, campaign_id: str) -> None:
    """The campaign takes the NPCs and encounters that are in none."""
    with database.writing() as session:
        _move_prepared(session, "", campaign_row(session, campaign_id).id)


def delete_campaign(database: Database, campaign_id: str) -> None:
    """For good, with its submissions, so ask first. Its characters, NPCs and encounters stay, in none."""
    with database.writing() as session:
        disband(session, campaign_row(session, campaign_id))


def disband(session: Session, row: StoredCampaign) -> None:
    run = session.connection().execute
    run(delete(StoredSubmission).where(col(StoredSubmission.campaign) == row.id))
    run(delete(StoredDeskNote).where(col(StoredDeskNote.campaign) == row.id))
    run(update(StoredCharacter).where(col(StoredCharacter.campaign) == row.id).values(campaign=None))
    _move_prepared(session, row.id, "")
    session.delete(row)


def _move_prepared(session: Session, old: str, new: str) -> None:
    for table in (StoredNpc, StoredEncounter):
        session.connection().execute(update(table).filter_by(campaign=old).values(campaign=new))
