"""The NPCs and the encounters of each campaign. The campaign "" is none."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import chain, count
from typing import Generic, TypeVar
from uuid import uuid4

from sqlmodel import Session, col, select

from tangent_builder.character.npc import Npc
from tangent_builder.exchange.documents import body_of, parse_json, to_json, validated
from tangent_builder.exchange.encounter_file import dump_encounter, parse_encounter
from tangent_builder.library.database import Database
from tangent_builder.library.documents import Parse, checked, parsed, readable
from tangent_builder.library.errors import missing
from tangent_builder.library.gm.tables import PreparedRow, StoredEncounter, StoredNpc
from tangent_builder.library.rows import suffixed
from tangent_builder.library.tables import StoredCampaign
from tangent_builder.play.encounter.model import Encounter

P = TypeVar("P", Npc, Encounter)
_NPC_VERSION = 1


@dataclass(frozen=True)
class PreparedKind(Generic[P]):
    noun: str
    table: type[PreparedRow]
    dump: Callable[[P], bytes]
    parse: Parse[P]

    def row(self, value: P, campaign_id: str) -> PreparedRow:
        document = checked(self.dump, self.parse, value, self.noun, value.title)
        return self.table(
            id=value.id, campaign=campaign_id, name=value.title, updated=time.time(), document=document
        )

    def copy(self, value: P, new_id: str, remark: str) -> P:
        return value.model_copy(update={"id": new_id, "name": suffixed(value.title, remark)})


def _dump_npc(npc: Npc) -> bytes:
    return to_json("npc", _NPC_VERSION, {"npc": npc.model_dump(mode="json", exclude_defaults=True)})


def _parse_npc(data: bytes, source: str) -> Npc:
    return validated(
        Npc, body_of(parse_json(data, source), source, "npc", _NPC_VERSION).get("npc", ()), source
    )


NPCS = PreparedKind("NPC", StoredNpc, _dump_npc, _parse_npc)
ENCOUNTERS = PreparedKind("encounter", StoredEncounter, dump_encounter, parse_encounter)


class Prepared(Generic[P]):
    """One reader and writer of a kind. It notices what any other has changed since it last looked."""

    def __init__(self, database: Database, kind: PreparedKind[P]) -> None:
        self._database = database
        self.kind: PreparedKind[P] = kind
        self._seen: dict[str, tuple[bytes, P]] = {}

    def names(self, campaign_id: str) -> dict[str, str]:
        """By id, the one last changed first. It reads none, so a damaged one is listed too."""
        table = self.kind.table
        query = select(table.id, table.name).filter_by(campaign=campaign_id)
        with self._database.reading() as session:
            return dict(session.exec(query.order_by(col(table.updated).desc())).all())

    def campaign_of(self, key: str) -> str | None:
        """None if it is gone."""
        with self._database.reading() as session:
            return session.exec(select(self.kind.table.campaign).filter_by(id=key)).first()

    def load(self, key: str) -> P | None:
        """None if it is gone."""
        with self._database.reading() as session:
            if not (row := session.get(self.kind.table, key)):
                return None
            return self._noted(row, self._known(row) or parsed(self.kind.parse, row.document, row.name))

    def is_sound(self, key: str) -> bool:
        """Whether it is there and can be read."""
        with self._database.reading() as session:
            row = session.get(self.kind.table, key)
            return bool(row and self._readable(row))

    def all(self, campaign_id: str) -> dict[str, P]:
        """By id, without any that is damaged."""
        with self._database.reading() as session:
            rows = session.exec(select(self.kind.table).filter_by(campaign=campaign_id))
            return {row.id: value for row in rows if (value := self._readable(row))}

    def add(self, value: P, campaign_id: str) -> P:
        """Never overwrites: an id that is taken is replaced, and a name that is taken gets a number."""
        taken = set(self.names(campaign_id).values())
        names = chain([value.title], (suffixed(value.title, str(number)) for number in count(2)))
        key = value.id if value.id and self.campaign_of(value.id) is None else str(uuid4())
        value = value.model_copy(
            update={"id": key, "name": next(each for each in names if each not in taken)}
        )
        self.save({key: value}, campaign_id)
        return value

    def save(self, changes: Mapping[str, P | None], campaign_id: str) -> list[str]:
        """All or nothing, and on disk when it returns. None deletes. `campaign_id` is for one that is new.

        A version that was saved elsewhere meanwhile is kept as a copy. Returns the names of those.
        """
        kind, copies, written = self.kind, [], {}
        with self._database.writing() as session:
            for key, value in changes.items():
                old = session.get(kind.table, key)
                theirs = old and not self._known(old) and readable(kind.parse, old.document)
                if old and theirs and theirs != value:
                    copy = kind.copy(theirs, str(uuid4()), "changed elsewhere")
                    session.add(kind.row(copy, old.campaign))
                    copies.append(copy.title)
                if value:
                    row = session.merge(kind.row(value, old.campaign if old else _home(session, campaign_id)))
                    written[key] = row.document, value
                elif old:
                    session.delete(old)
        self._seen |= written
        return copies

    def move(self, key: str, campaign_id: str) -> None:
        with self._database.writing() as session:
            if not (row := session.get(self.kind.table, key)):
                raise missing(self.kind.noun, key)
            row.campaign = _home(session, campaign_id)

    def _readable(self, row: PreparedRow) -> P | None:
        if value := self._known(row) or readable(self.kind.parse, row.document):
            return self._noted(row, value)
        self._database.passed_over.add(f"The {self.kind.noun} {row.name}")
        return None

    def _known(self, row: PreparedRow) -> P | None:
        document, value = self._seen.get(row.id, (None, None))
        return value if document == row.document else None

    def _noted(self, row: PreparedRow, value: P) -> P:
        self._seen[row.id] = row.document, value
        return value


def _home(session: Session, campaign_id: str) -> str:
    """None, if another window has deleted that campaign."""
    return session.exec(select(StoredCampaign.id).filter_by(id=campaign_id)).first() or ""
