"""The earlier versions of each character: when one is kept, and for how long."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import delete
from sqlmodel import Session, col, select

from tangent_builder.character.model import Character
from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.library.database import Database
from tangent_builder.library.documents import parsed, readable
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.rows import character_in, character_row
from tangent_builder.library.tables import StoredCharacter, StoredPortrait, StoredRevision

from .wiped_text import TextWatch

PAUSE_SECONDS = 10 * 60
LONGEST_RUN_SECONDS = 30 * 60
NEWEST_KEPT = 30
MOST_KEPT = 200
TEXTS_KEPT = 70
_DAY_SECONDS = 24 * 60 * 60


class Reason(StrEnum):
    """What came next, and had the version kept."""

    EDITS = "edits"
    AWARD = "award"
    AWARD_REMOVED = "award-removed"
    RESTORE = "restore"
    IMPORT = "import"
    REPLACED = "replaced"
    CLASH = "clash"
    VARIANT = "variant"
    TEXT_REMOVED = "text-removed"


class Revision(NamedTuple):
    number: int | None
    """None for the character as it is now."""
    saved: datetime
    """In UTC."""
    reason: str


class Run(NamedTuple):
    """A run of edits in this window, which is one revision."""

    began: float
    awards: int
    text: TextWatch


class Revisions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._runs: dict[str, Run] = {}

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
            # One that came with a copy from a backup has the id of the original.
            character = character.model_copy(update={"id": character_id})
            if not row.portrait:
                return character
            portrait = session.get(StoredPortrait, (character_id, row.portrait))
            if portrait is None or digest(portrait.picture) != row.portrait:
                self._database.passed_over.add(f"An earlier portrait of {character.title}")
                return character
            return character.model_copy(update={"portrait": portrait.picture.decode()})

    def has(self, character_id: str, character: Character) -> bool:
        """Whether it is one of the character's earlier versions."""
        with self._database.reading() as session:
            return is_revision(session, character_id, character)

    def before_save(self, session: Session, row: StoredCharacter | None, new: Character) -> Run | None:
        """Keeps the stored version, unless this save only carries on a run of edits and wipes no text."""
        now = time.time()
        if row is None:
            return Run(now, len(new.awards), TextWatch(new, new))
        run = self._runs.get(row.id)
        unbroken = run and 0 <= now - row.updated < PAUSE_SECONDS and now - run.began < LONGEST_RUN_SECONDS
        if run and unbroken and run.awards == len(new.awards):
            watch, wiped = run.text.after(new)
            if wiped:
                add_revision(session, row.id, row.updated, Reason.TEXT_REMOVED, dump_character(wiped))
            return run._replace(text=watch)
        if (old := readable(parse_character, row.document)) == new:
            return run
        watch, wiped = TextWatch(old or new, old or new).after(new)
        gained = len(new.awards) - len(old.awards) if old else 0
        reason = Reason.TEXT_REMOVED if wiped else Reason.EDITS
        keep(session, row, Reason.AWARD if gained > 0 else Reason.AWARD_REMOVED if gained else reason)
        return Run(now, len(new.awards), watch)

    def carry_on(self, character_id: str, run: Run | None) -> None:
        """With what `before_save` gave, once the save has succeeded."""
        if run:
            self._runs[character_id] = run

    def end_run(self, character_id: str) -> None:
        self._runs.pop(character_id, None)


def digest(picture: bytes) -> str:
    return sha256(picture).hexdigest()


def keep(session: Session, row: StoredCharacter, reason: Reason) -> int | None:
    """Makes a revision of the stored version, a damaged one as it stands, and gives its number."""
    return add_revision(session, row.id, row.updated, reason, row.document)


def add_revision(
    session: Session, character_id: str, saved: float, reason: Reason, document: bytes
) -> int | None:
    revision = StoredRevision(
        character=character_id, saved=saved, reason=reason, portrait=None, document=document
    )
    if (character := readable(parse_character, document)) and character.portrait:
        revision.document, revision.portrait = _without_portrait(character)
        picture = character.portrait.encode()
        session.merge(StoredPortrait(character=character_id, digest=digest(picture), picture=picture))
    session.add(revision)
    session.flush()
    run = session.connection().execute
    run(delete(StoredRevision).where(col(StoredRevision.number).in_(_surplus(_kept(session, character_id)))))
    used = select(StoredRevision.portrait).where(
        StoredRevision.character == character_id, col(StoredRevision.portrait).is_not(None)
    )
    unused = col(StoredPortrait.digest).not_in(used)
    run(delete(StoredPortrait).filter_by(character=character_id).where(unused))
    return revision.number


def is_revision(session: Session, character_id: str, character: Character) -> bool:
    document, portrait = _without_portrait(character.model_copy(update={"id": character_id}))
    query = select(StoredRevision.number).filter_by(
        character=character_id, document=document, portrait=portrait
    )
    return session.exec(query).first() is not None


def _without_portrait(character: Character) -> tuple[bytes, str | None]:
    """Its file, and the digest of the portrait that this lacks."""
    bare = dump_character(character.model_copy(update={"portrait": ""}))
    return bare, digest(character.portrait.encode()) if character.portrait else None


def _kept(session: Session, character_id: str) -> Sequence[tuple[int | None, float, str]]:
    query = select(StoredRevision.number, StoredRevision.saved, StoredRevision.reason)
    mine = query.where(StoredRevision.character == character_id)
    return session.exec(mine.order_by(col(StoredRevision.number).desc())).all()


def _surplus(newest_first: Sequence[tuple[int | None, float, str]]) -> set[int | None]:
    """Past the newest, milestones have first claim on the room, then wiped text, then each day's last."""
    older = newest_first[NEWEST_KEPT:]
    milestones = [number for number, _, reason in older if reason not in (Reason.EDITS, Reason.TEXT_REMOVED)]
    texts = [number for number, _, reason in older if reason == Reason.TEXT_REMOVED][:TEXTS_KEPT]
    daily: dict[float, int | None] = {}
    for number, saved, reason in older:
        if reason == Reason.EDITS:
            daily.setdefault(saved // _DAY_SECONDS, number)
    spared = [*milestones, *texts, *daily.values()][: MOST_KEPT - NEWEST_KEPT]
    return {number for number, _, _ in older}.difference(spared)
