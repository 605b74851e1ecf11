"""Every version of the characters that players have handed to the GM."""

import time
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import delete, func
from sqlmodel import Session, col, select

from tangent_builder.character.model import Character
from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.library.database import Database
from tangent_builder.library.documents import checked, parsed, readable

from .tables import StoredSubmission as Stored


class Submission(NamedTuple):
    character: Character
    label: str
    """Where it came from, such as a file's name."""
    received: datetime
    """In UTC."""
    written: float
    """The date of its file, or 0 if that is not known."""


class Submissions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(
        self,
        campaign_id: str,
        holder: str,
        character: Character,
        label: str,
        written: float = 0,
        *,
        current: bool = True,
    ) -> None:
        """Adds a version, unless it is there. One that is not `current` goes before the one that is."""
        document = checked(dump_character, parse_character, character, "submission", character.title)
        # A file's name can hold bytes that are not text.
        label = label.encode(errors="replace").decode()
        with self._database.writing() as session:
            rows = versions_of(session, campaign_id, holder)
            same = next((row for row in reversed(rows) if row.document == document), None)
            if not same:
                row = Stored(
                    campaign=campaign_id,
                    holder=holder,
                    label=label,
                    received=time.time(),
                    document=document,
                    written=written,
                )
                session.add(row)
            if last := same if current else next(reversed(rows), None):
                move_to_end(session, last)

    def versions(self, campaign_id: str, holder: str) -> list[Submission]:
        """The current one is last. A damaged one is left out, unless it is that."""
        return list(self.newest_first(campaign_id, holder))[::-1]

    def newest_first(self, campaign_id: str, holder: str) -> Iterator[Submission]:
        """As `versions`, each read only when it is reached."""
        with self._database.reading() as session:
            rows = versions_of(session, campaign_id, holder)
        for row in reversed(rows):
            if row is rows[-1]:
                character: Character | None = parsed(parse_character, row.document, row.label)
            else:
                character = readable(parse_character, row.document)
            if character:
                yield Submission(character, row.label, datetime.fromtimestamp(row.received, UTC), row.written)
            else:
                self._database.passed_over.add(f"The submission {row.label}")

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


def versions_of(session: Session, campaign_id: str, holder: str) -> Sequence[Stored]:
    query = select(Stored).where(Stored.campaign == campaign_id, Stored.holder == holder)
    return session.exec(query.order_by(col(Stored.number))).all()


def move_to_end(session: Session, row: Stored) -> None:
    """Makes it the current version."""
    if row is not versions_of(session, row.campaign, row.holder)[-1]:
        row.number = 1 + (session.exec(select(func.max(Stored.number))).one() or 0)
