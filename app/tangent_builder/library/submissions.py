"""Every version of the characters that players have handed to the GM."""

import time
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import delete, func
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from ..exchange.character_file import dump_character, parse_character
from ..rules.character import Character
from .database import Database
from .documents import checked, parsed, readable
from .tables import StoredSubmission as Stored


class Submission(NamedTuple):
    character: Character
    label: str
    """Where it came from, such as a file's name."""
    received: datetime
    """In UTC."""


class Submissions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, campaign_id: str, holder: str, character: Character, label: str) -> bool:
        """False if it is the same as the last version, and so was not added."""
        document = checked(dump_character, parse_character, character, "submission", character.title)
        # A file's name can hold bytes that are not text.
        label = label.encode(errors="replace").decode()
        with self._database.writing() as session:
            last = session.exec(_of(campaign_id, holder).order_by(col(Stored.number).desc()).limit(1)).first()
            if last and last.document == document:
                return False
            session.add(
                Stored(
                    campaign=campaign_id, holder=holder, label=label, received=time.time(), document=document
                )
            )
        return True

    def versions(self, campaign_id: str, holder: str) -> list[Submission]:
        """The oldest first. A damaged one is left out, unless an older one would then pass for the last."""
        with self._database.reading() as session:
            rows = session.exec(_of(campaign_id, holder).order_by(col(Stored.number))).all()
            damaged = [row for row in rows[:-1] if readable(parse_character, row.document) is None]
            self._database.passed_over.update(f"The submission {row.label}" for row in damaged)
            return [
                Submission(
                    parsed(parse_character, row.document, row.label),
                    row.label,
                    datetime.fromtimestamp(row.received, UTC),
                )
                for row in rows
                if row not in damaged
            ]

    def holders(self, campaign_id: str) -> list[str]:
        """In the order in which they first came."""
        query = select(Stored.holder).where(Stored.campaign == campaign_id).group_by(Stored.holder)
        with self._database.reading() as session:
            return list(session.exec(query.order_by(func.min(Stored.number))))

    def forget(self, campaign_id: str, holder: str) -> None:
        with self._database.writing() as session:
            session.connection().execute(
                delete(Stored).where(col(Stored.campaign) == campaign_id, col(Stored.holder) == holder)
            )


def _of(campaign_id: str, holder: str) -> SelectOfScalar[Stored]:
    return select(Stored).where(Stored.campaign == campaign_id, Stored.holder == holder)
