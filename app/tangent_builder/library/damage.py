"""The rows that cannot be read, so that each can be exported as it stands, or removed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlmodel import Session, SQLModel, select

from tangent_builder.exchange.campaign_file import parse_campaign
from tangent_builder.exchange.character_file import parse_character
from tangent_builder.exchange.documents import parse_json
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.pack_file import parse_pack

from .documents import Parse
from .errors import LibraryError
from .gm.campaign_work import disband
from .gm.tables import StoredSubmission
from .prepared.store import ENCOUNTERS, NPCS
from .rows import erase
from .store import Library
from .tables import (
    StoredCampaign,
    StoredCharacter,
    StoredPack,
    StoredPlayState,
    StoredPortrait,
    StoredRevision,
)
from .versions.revisions import digest


class Damaged(NamedTuple):
    name: str
    cause: str
    content: bytes
    table: type[SQLModel]
    key: Any


class Damage:
    def __init__(self, library: Library) -> None:
        self._database = library.database

    def find(self) -> list[Damaged]:
        """Reads the whole library."""
        with self._database.reading() as session:
            return list(_damaged(session))

    def remove(self, item: Damaged) -> None:
        """For good, so ask first. A character or campaign goes as it does when it is deleted."""
        with self._database.writing() as session:
            row = session.get(item.table, item.key)
            if row is None or item not in _damaged(session):
                raise LibraryError(f"{item.name} has changed in the meantime, so it was not removed.")
            if isinstance(row, StoredCharacter):
                erase(session, row)
            elif isinstance(row, StoredCampaign):
                disband(session, row)
            else:
                session.delete(row)


def _damaged(session: Session) -> Iterator[Damaged]:
    def tried(parse: Parse[object], name: str, content: bytes, row: SQLModel, key: object) -> list[Damaged]:
        try:
            parse(content, name)
        except FileProblem as problem:
            return [Damaged(name, problem.cause, content, type(row), key)]
        return []

    names = dict(session.exec(select(StoredCharacter.id, StoredCharacter.name)).all())

    def whose(character_id: str) -> str:
        return names.get(character_id) or "an unnamed character"

    for one in session.exec(select(StoredCharacter)):
        yield from tried(parse_character, f"Character: {one.name or one.id}", one.document, one, one.id)
    for game in session.exec(select(StoredCampaign)):
        yield from tried(parse_campaign, f"Campaign: {game.name}", game.document, game, game.id)
    for pack in session.exec(select(StoredPack)):
        yield from tried(parse_pack, f"Pack: {pack.name}", pack.document, pack, pack.id)
    for sent in session.exec(select(StoredSubmission)):
        yield from tried(parse_character, f"Submission: {sent.label}", sent.document, sent, sent.number)
    for noun, table, parse in (
        ("NPC", NPCS.table, NPCS.parse),
        ("Encounter", ENCOUNTERS.table, ENCOUNTERS.parse),
    ):
        for made in session.exec(select(table)):
            yield from tried(parse, f"{noun}: {made.name}", made.document, made, made.id)
    for old in session.exec(select(StoredRevision)):
        name = f"Revision {old.number} of {whose(old.character)}"
        yield from tried(parse_character, name, old.document, old, old.number)
    for state in session.exec(select(StoredPlayState)):
        name = f"Play state of {whose(state.character)}"
        yield from tried(parse_json, name, state.text.encode(), state, state.character)
    for face in session.exec(select(StoredPortrait)):
        if digest(face.picture) != face.digest:
            name, key = f"An earlier portrait of {whose(face.character)}", (face.character, face.digest)
            yield Damaged(name, "is not the picture that was stored.", face.picture, StoredPortrait, key)
