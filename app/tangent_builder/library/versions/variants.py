"""A variant is a second character in the library, whose id says which one it was branched from."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple
from uuid import uuid4

from sqlalchemy import update
from sqlmodel import Session, col, select

from tangent_builder.character.model import MAX_LINE, Character
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.rows import character_in, character_row, suffixed, with_free_name, write_row
from tangent_builder.library.tables import StoredCharacter, StoredPlayState, StoredPortrait, StoredRevision

from .revisions import Reason, keep

if TYPE_CHECKING:
    from tangent_builder.library.store import Library

_MARK = ".variant-"


class Pair(NamedTuple):
    """Of ids."""

    original: str
    variant: str


def original_of(character_id: str) -> str:
    """The id that a variant was branched from, or "" for any other character."""
    return character_id.rpartition(_MARK)[0]


def as_kept(variant: Character, original: Character) -> Character:
    """The variant as it would be in the original's place. Approvals go by the id."""
    return variant.model_copy(update={"id": original.id, "name": original.name})


class Variants:
    def __init__(self, library: Library) -> None:
        self._library, self._database = library, library.database

    def pair_of(self, character_id: str) -> Pair | None:
        """The one that it is part of. There is none while either is in the trash."""
        live = select(StoredCharacter.id).where(~col(StoredCharacter.trashed))
        parent, stem = original_of(character_id), character_id + _MARK
        # A range, unlike LIKE, is read from the index.
        branched = live.where(col(StoredCharacter.id).between(stem, f"{stem}~"))
        with self._database.reading() as session:
            if parent and session.exec(live.where(StoredCharacter.id == parent)).first():
                return Pair(parent, character_id)
            variant = session.exec(branched.order_by(col(StoredCharacter.updated).desc())).first()
        return Pair(character_id, variant) if variant else None

    def branch(self, character_id: str) -> Pair:
        if len(variant_id := f"{character_id}{_MARK}{uuid4().hex[:8]}") > MAX_LINE:
            raise LibraryError(
                "This character's id is too long. Duplicate it, and try a variant of the copy."
            )
        with self._database.writing() as session:
            row = character_row(session, character_id)
            original = character_in(row)
            variant = original.model_copy(
                update={"id": variant_id, "name": suffixed(original.title, "variant")}
            )
            write_row(session, with_free_name(session, variant), campaign=row.campaign)
        return Pair(character_id, variant_id)

    def keep_variant(self, pair: Pair) -> int | None:
        """The original takes its choices, and it goes to the trash. Gives the revision that was replaced."""
        with self._database.writing() as session:
            row, variant = (character_row(session, each) for each in pair)
            kept = as_kept(character_in(variant), character_in(row))
            replaced = keep(session, row, Reason.VARIANT)
            write_row(session, kept, row)
            variant.trashed = True
        self._library.revisions.end_run(pair.original)
        return replaced

    def keep_both(self, pair: Pair) -> str:
        """The variant gets an id of its own, which it gives."""
        self.change_id(pair.variant, own := str(uuid4()))
        return own

    def change_id(self, old: str, new: str) -> None:
        """Its history and play go with it."""
        with self._database.writing() as session:
            row = character_row(session, old)
            _move_belongings(session, old, new)
            character = character_in(row).model_copy(update={"id": new})
            write_row(session, character, campaign=row.campaign).campaign_seen = row.campaign_seen
            session.delete(row)


def _move_belongings(session: Session, old: str, new: str) -> None:
    for table in (StoredPlayState, StoredRevision, StoredPortrait):
        session.connection().execute(update(table).filter_by(character=old).values(character=new))
