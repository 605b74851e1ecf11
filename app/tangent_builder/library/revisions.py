"""The earlier versions of each character: when one is kept, and for how long."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import delete
from sqlmodel import Session, col, select

from ..exchange.character_file import dump_character, parse_character
from ..rules.character import Character
from .database import Database
from .documents import parsed, readable
from .errors import LibraryError
from .rows import character_in, character_row
from .tables import StoredCharacter, StoredPortrait, StoredRevision

PAUSE_SECONDS = 10 * 60
LONGEST_RUN_SECONDS = 30 * 60
NEWEST_KEPT = 30
MOST_KEPT = 200
_DAY_SECONDS = 24 * 60 * 60


class Reason(StrEnum):
    """What came next, and had the version kept."""

    EDITS = "edits"
    AWARD = "award"
    AWARD_REMOVED = "award-removed"
    RESTORE = "restore"


class Revision(NamedTuple):
    number: int | None
    """None for the character as it is now."""
    saved: datetime
    """In UTC."""
    reason: str


class Revisions:
    def __init__(self, database: Database) -> None:
        self._database = database
        # When the present run of edits began here, and how many awards it last saved.
        self._runs: dict[str, tuple[float, int]] = {}

    def of(self, character_id: str) -> list[Revision]:
        """The present version, then the others from the newest. Damaged ones are listed too."""
        with self._database.reading() as session:
            rows = [(None, character_row(session, character_id).updated, ""), *_kept(session, character_id)]
        return [Revision(number, datetime.fromtimestamp(saved, UTC), why) for number, saved, why in rows]

    def load(self, character_id: str, number: int | None) -> Character:
        with self._database.reading() as session:
            if number is None:
                return character_in(character_row(session, character_id))
            row = session.get(StoredRevision, number)
            if row is None or row.character != character_id:
                raise LibraryError("That revision is no longer in the library.")
            character = parsed(parse_character, row.document, f"Revision {number}")
            if not row.portrait:
                return character
            portrait = session.get(StoredPortrait, (character_id, row.portrait))
            if portrait is None or digest(portrait.picture) != row.portrait:
                self._database.passed_over.add(f"An earlier portrait of {character.title}")
                return character
            return character.model_copy(update={"portrait": portrait.picture.decode()})

    def before_save(self, session: Session, row: StoredCharacter, new: Character) -> bool:
        """Keeps the stored version, unless this save only carries on a run of edits. True if it did."""
        now = time.time()
        began, awards = self._runs.get(row.id, (0.0, 0))
        unbroken = 0 <= now - row.updated < PAUSE_SECONDS and now - began < LONGEST_RUN_SECONDS
        if unbroken and awards == len(new.awards):
            return False
        if (old := readable(parse_character, row.document)) == new:
            return False
        gained = len(new.awards) - len(old.awards) if old else 0
        keep(session, row, Reason.AWARD if gained > 0 else Reason.AWARD_REMOVED if gained else Reason.EDITS)
        return True

    def begin_run(self, character: Character) -> None:
        self._runs[str(character.id)] = (time.time(), len(character.awards))

    def end_run(self, character_id: str) -> None:
        self._runs.pop(character_id, None)


def digest(picture: bytes) -> str:
    return sha256(picture).hexdigest()


def keep(session: Session, row: StoredCharacter, reason: Reason) -> int | None:
    """Makes a revision of the stored version, a damaged one as it stands, and gives its number."""
    revision = StoredRevision(
        character=row.id, saved=row.updated, reason=reason, portrait=None, document=row.document
    )
    if (character := readable(parse_character, row.document)) and character.portrait:
        picture = character.portrait.encode()
        revision.portrait = digest(picture)
        revision.document = dump_character(character.model_copy(update={"portrait": ""}))
        session.merge(StoredPortrait(character=row.id, digest=revision.portrait, picture=picture))
    session.add(revision)
    session.flush()
    run = session.connection().execute
    run(delete(StoredRevision).where(col(StoredRevision.number).in_(_surplus(_kept(session, row.id)))))
    used = select(StoredRevision.portrait).where(
        StoredRevision.character == row.id, col(StoredRevision.portrait).is_not(None)
    )
    run(delete(StoredPortrait).filter_by(character=row.id).where(col(StoredPortrait.digest).not_in(used)))
    return revision.number


def _kept(session: Session, character_id: str) -> Sequence[tuple[int | None, float, str]]:
    query = select(StoredRevision.number, StoredRevision.saved, StoredRevision.reason)
    mine = query.where(StoredRevision.character == character_id)
    return session.exec(mine.order_by(col(StoredRevision.number).desc())).all()


def _surplus(newest_first: Sequence[tuple[int | None, float, str]]) -> set[int | None]:
    """Past the newest, milestones have first claim on the room, and then the last version of each day."""
    older = newest_first[NEWEST_KEPT:]
    milestones = [number for number, _, reason in older if reason != Reason.EDITS]
    daily: dict[float, int | None] = {}
    for number, saved, reason in older:
        if reason == Reason.EDITS:
            daily.setdefault(saved // _DAY_SECONDS, number)
    spared = [*milestones, *daily.values()][: MOST_KEPT - NEWEST_KEPT]
    return {number for number, _, _ in older}.difference(spared)
