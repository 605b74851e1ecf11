"""The homebrew packs written on this machine, or imported to it."""

from uuid import uuid4

from sqlalchemy import literal_column
from sqlmodel import Session, select

from tangent_builder.exchange.pack_file import dump_pack
from tangent_builder.rulebook.schema.pack import Pack

from .database import Database
from .documents import checked, pack_in, readable
from .errors import missing
from .tables import StoredPack

_LONGEST_NAME = 100


class Packs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Pack]:
        """In order of name, without any that is damaged."""
        return sorted(self.oldest_first(), key=lambda pack: ((pack.name or pack.id).casefold(), pack.id))

    def oldest_first(self) -> list[Pack]:
        """Where two define one id, the older counts, so that a new pack never changes a character."""
        with self._database.reading() as session:
            query = select(StoredPack.name, StoredPack.document).order_by(literal_column("rowid"))
            read = [(name, readable(pack_in, document)) for name, document in session.exec(query).all()]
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
                other = readable(pack_in, row.document)
                if other and other not in (base, pack):
                    write_pack(session, copy_of_pack(other, str(uuid4()), "changed elsewhere"))
            write_pack(session, pack)
        return pack

    def delete(self, pack_id: str) -> None:
        """For good, so ask first. Campaigns and characters keep their own copies."""
        with self._database.writing() as session:
            if (row := session.get(StoredPack, pack_id)) is None:
                raise missing("pack", pack_id)
            session.delete(row)


def copy_of_pack(pack: Pack, new_id: str, remark: str) -> Pack:
    name = f"{(pack.name or pack.id)[: _LONGEST_NAME - len(remark) - 3]} ({remark})"
    return pack.model_copy(update={"id": new_id, "name": name})


def write_pack(session: Session, pack: Pack) -> None:
    name = pack.name or pack.id
    session.merge(StoredPack(id=pack.id, name=name, document=checked(dump_pack, pack_in, pack, "pack", name)))
