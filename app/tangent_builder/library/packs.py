"""The homebrew packs written on this machine, or imported to it."""

from uuid import uuid4

from sqlmodel import Session

from ..exchange.pack_file import dump_pack
from ..rules.schema.pack import Pack
from .database import Database
from .documents import checked, readable
from .errors import missing
from .reader import PackReader, pack_in
from .tables import StoredPack

_NAME_KEPT = 80


class Packs(PackReader):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._database = database

    def save(self, pack: Pack, base: Pack | None = None) -> Pack:
        """In place of the one with its id. Gives it an id if it has none.

        `base` is the version that was edited. Any other that is found in its place is kept as a copy.
        """
        pack = pack.model_copy(update={"id": pack.id or str(uuid4())})
        with self._database.writing() as session:
            row = session.get(StoredPack, pack.id) if base else None
            if base and row and row.document != dump_pack(base):
                other = readable(pack_in, row.document)
                if other and other not in (base, pack):
                    name = f"{(other.name or other.id)[:_NAME_KEPT]} (changed elsewhere)"
                    _write(session, other.model_copy(update={"id": str(uuid4()), "name": name}))
            _write(session, pack)
        return pack

    def delete(self, pack_id: str) -> None:
        """For good, so ask first. Campaigns and characters keep their own copies."""
        with self._database.writing() as session:
            if (row := session.get(StoredPack, pack_id)) is None:
                raise missing("pack", pack_id)
            session.delete(row)


def _write(session: Session, pack: Pack) -> None:
    name = pack.name or pack.id
    session.merge(StoredPack(id=pack.id, name=name, document=checked(dump_pack, pack_in, pack, "pack", name)))
