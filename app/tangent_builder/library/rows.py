"""Finding and reading a character's row."""

from sqlalchemy import delete
from sqlmodel import Session

from ..exchange.character_file import parse_character
from ..rules.character import Character
from .documents import parsed
from .errors import missing
from .tables import StoredCharacter, StoredPlayState, StoredPortrait, StoredRevision


def character_row(session: Session, character_id: str) -> StoredCharacter:
    row = session.get(StoredCharacter, character_id)
    if row is None:
        raise missing("character", character_id)
    return row


def character_in(row: StoredCharacter) -> Character:
    return parsed(parse_character, row.document, row.name or row.id)


def erase(session: Session, row: StoredCharacter) -> None:
    """With all that is kept about it."""
    for table in (StoredPlayState, StoredRevision, StoredPortrait):
        session.connection().execute(delete(table).filter_by(character=row.id))
    session.delete(row)
