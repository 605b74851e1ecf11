"""The homebrew packs written on this machine, or imported to it."""

from functools import lru_cache
from uuid import uuid4

from sqlmodel import Session, select

from ..exchange.pack_file import dump_pack, parse_pack
from ..rules.schema.pack import Pack
from .database import Database, LibraryError
from .documents import checked, readable
from .tables import StoredPack

_parse = lru_cache(maxsize=64)(parse_pack)
_NAME_KEPT = 80


class Packs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Pack]:
        """In order of name, without any that is damaged."""
        with self._database.reading() as session:
            rows = sorted(session.exec(select(StoredPack)), key=lambda row: (row.name.casefold(), row.id))
            read = [(row.name, readable(_parse, row.document)) for row in rows]
        self._database.passed_over.update(f"The pack {name}" for name, pack in read if pack is None)
        return [pack for _, pack in read if pack is not None]

    def save(self, pack: Pack, base: Pack | None = None) -> Pack:
        """In place of the one with its id. Gives it an id if it has none.

        `base` is the version that was edited. Any other that is found in its place is kept as a copy.
        """
        pack = pack.model_copy(update={"id": pack.id or str(uuid4())})
        with self._database.writing() as session:
            row = session.get(StoredPack, pack.id) if base else None
            if base and row and row.document != dump_pack(base):
                other = readable(_parse, row.document)
                if other and other not in (base, pack):
                    name = f"{(other.name or other.id)[:_NAME_KEPT]} (changed elsewhere)"
                    _write(session, other.model_copy(update={"id": str(uuid4()), "name": name}))
            _write(session, pack)
        return pack

    def delete(self, pack_id: str) -> None:
        """For good, so ask first. Campaigns and characters keep their own copies."""
        with self._database.writing() as session:
            if (row := session.get(StoredPack, pack_id)) is None:
                raise LibraryError(f'The library has no pack with the id "{pack_id}".')
            session.delete(row)


def _write(session: Session, pack: Pack) -> None:
    name = pack.name or pack.id
    session.merge(StoredPack(id=pack.id, name=name, document=checked(dump_pack, _parse, pack, "pack", name)))
