"""The player's characters."""

import time
from itertools import count
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

from sqlmodel import Session, col, select

from ..exchange.character_file import dump_character, parse_character
from ..rules.campaign import Campaign
from ..rules.character import BACKGROUNDS, MAX_LINE, Character
from .campaigns import Campaigns
from .damage import Damage
from .database import Database
from .desk import DeskNotes
from .documents import checked, readable
from .errors import LibraryError
from .home import data_home
from .packs import Packs
from .play import PlayStates
from .reader import Reader, read_campaign
from .revisions import Reason, Revisions, keep
from .rows import character_in, character_row, erase
from .submissions import Submissions
from .tables import StoredCampaign, StoredCharacter


class Library(Reader):
    """Every method raises LibraryError when it fails, and then has changed nothing."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._database = database
        self.campaigns: Campaigns = Campaigns(database)
        self.packs: Packs = Packs(database)
        self.play = PlayStates(database)
        self.revisions = Revisions(database)
        self.damage = Damage(database)
        self.submissions = Submissions(database)
        self.desk = DeskNotes(database)
        self.backups, self.is_new = database.backups, database.is_new
        # Each character as it was last loaded or saved here, to notice changes made elsewhere.
        self._seen: dict[str, bytes] = {}

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        return cls(Database(folder or data_home()))

    @property
    def files(self) -> list[Path]:
        """The database, and the files that SQLite keeps beside it while it is open."""
        return self._database.files

    def load(self, character_id: str) -> Character:
        """For editing."""
        with self._database.reading() as session:
            row = character_row(session, character_id)
            character = character_in(row)
            self._seen[row.id] = row.document
        return character

    def assign(self, character_id: str, campaign_id: str | None) -> None:
        """Also notes that the player has seen the campaign as it is now."""
        with self._database.writing() as session:
            row, membership = character_row(session, character_id), _membership(session, campaign_id)
            # The copy that it has is all that stands in for a damaged campaign.
            if row.campaign != membership["campaign"] or membership["campaign_seen"]:
                row.sqlmodel_update(membership)

    def campaign_last_seen(self, character_id: str) -> Campaign | None:
        """The character's campaign as it was when last assigned, or None if it is the same now."""
        with self._database.reading() as session:
            row = character_row(session, character_id)
            now = _membership(session, row.campaign)["campaign_seen"]
            if row.campaign_seen == now or (row.campaign and not now):
                return None
            return read_campaign(row.campaign_seen)

    def add(self, character: Character, campaign_id: str | None = None) -> Character:
        """Never overwrites: an id that is taken is replaced, and a name that is taken gets a number."""
        with self._database.writing() as session:
            if not character.id or session.get(StoredCharacter, character.id) is not None:
                character = character.model_copy(update={"id": str(uuid4())})
            character = _with_free_name(session, character)
            document = _write(session, character, campaign=campaign_id)
        self._seen[str(character.id)] = document
        return character

    def save(self, character: Character, campaign_id: str | None = None) -> Character:
        """On disk when it returns. A version saved elsewhere in the meantime is kept as a copy.

        `campaign_id` counts only for a character that is not in the library yet.
        """
        if not character.id:
            return self.add(character, campaign_id)
        with self._database.writing() as session:
            row = session.get(StoredCharacter, character.id)
            if row and row.document != self._seen.get(row.id):
                self.revisions.end_run(row.id)
                if (other := readable(parse_character, row.document)) and other != character:
                    _write(session, _copy(session, other, "changed elsewhere"), campaign=row.campaign)
            starts_run = row is None or self.revisions.before_save(session, row, character)
            document = _write(session, character, row, campaign=campaign_id)
        self._seen[character.id] = document
        if starts_run:
            self.revisions.begin_run(character)
        return character

    def revert(self, character_id: str, number: int) -> int | None:
        """Goes back to a revision. Gives the number of the one that now holds the version it replaced."""
        character = self.revisions.load(character_id, number)
        with self._database.writing() as session:
            row = character_row(session, character_id)
            replaced = keep(session, row, Reason.RESTORE)
            if character.name != row.name:
                character = _with_free_name(session, character)
            document = _write(session, character, row)
        self._seen[character_id] = document
        self.revisions.end_run(character_id)
        return replaced

    def duplicate(self, character_id: str, revision: int | None = None) -> Character:
        """As it is now, or as it was. The copy has no history or play state."""
        character = self.revisions.load(character_id, revision)
        with self._database.writing() as session:
            row = character_row(session, character_id)
            copy = _copy(session, character, "copy")
            document = _write(session, copy, campaign=row.campaign)
        self._seen[str(copy.id)] = document
        return copy

    def trash(self, character_id: str) -> None:
        with self._database.writing() as session:
            character_row(session, character_id).trashed = True

    def restore(self, character_id: str) -> None:
        """Gives the name a number if another character has taken it since."""
        with self._database.writing() as session:
            row = character_row(session, character_id)
            character = readable(parse_character, row.document)
            if character and row.trashed and _is_taken(session, row.name):
                _write(session, _with_free_name(session, character), row)
            row.trashed = False

    def purge(self, character_id: str) -> None:
        """Deletes a character that is in the trash, for good."""
        with self._database.writing() as session:
            row = character_row(session, character_id)
            if not row.trashed:
                raise LibraryError(f'"{row.name}" is not in the trash, so it was not deleted.')
            erase(session, row)


def _membership(session: Session, campaign_id: str | None) -> dict[str, Any]:
    """None at all, if another window has deleted the campaign."""
    row = session.get(StoredCampaign, campaign_id) if campaign_id else None
    intact = row.document if row and read_campaign(row.document) else None
    return {"campaign": row and row.id, "campaign_seen": intact}


def _write(
    session: Session, character: Character, row: StoredCharacter | None = None, *, campaign: str | None = None
) -> bytes:
    """Writing also takes a character out of the trash: someone is still working on it."""
    document = checked(dump_character, parse_character, character, "character", character.title)
    columns = {key: getattr(character, key) for key in ("id", "name", "player", *BACKGROUNDS)}
    columns |= {"updated": time.time(), "trashed": False, "document": document}
    session.add(
        row.sqlmodel_update(columns) if row else StoredCharacter(**columns, **_membership(session, campaign))
    )
    return document


def _copy(session: Session, character: Character, remark: str) -> Character:
    name = _suffixed(character.title, remark)
    return _with_free_name(session, character.model_copy(update={"id": str(uuid4()), "name": name}))


def _with_free_name(session: Session, character: Character) -> Character:
    if not _is_taken(session, character.name):
        return character
    numbered = (_suffixed(character.name, str(number)) for number in count(2))
    name = next(name for name in numbered if not _is_taken(session, name))
    return character.model_copy(update={"name": name})


def _is_taken(session: Session, name: str) -> bool:
    """A blank name never is: a new character should start with an empty name field."""
    query = select(StoredCharacter.id).where(StoredCharacter.name == name, ~col(StoredCharacter.trashed))
    return bool(name.strip()) and session.exec(query).first() is not None


def _suffixed(name: str, remark: str) -> str:
    suffix = f" ({remark})"
    return name[: MAX_LINE - len(suffix)] + suffix
