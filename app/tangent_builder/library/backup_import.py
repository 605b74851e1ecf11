"""Merging a backup, or any other library's file, into the library."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from uuid import NAMESPACE_OID, uuid5

from sqlalchemy import delete
from sqlmodel import Session, SQLModel, col, select

from tangent_builder.character.model import Character
from tangent_builder.exchange.character_file import parse_character
from tangent_builder.exchange.files import FileProblem, cause_of
from tangent_builder.reports.changes import campaign_changes, pack_changes, shared_entries
from tangent_builder.text import either, moment

from .campaigns import write_campaign
from .connections import connect, is_sound
from .database import Database, copy_of
from .documents import campaign_in, pack_in, readable
from .errors import LibraryError
from .gm.submissions import move_to_end, versions_of
from .gm.tables import PreparedRow, StoredDeskNote, StoredSubmission
from .handouts import is_same, with_rest_of, with_words_back
from .packs import copy_of_pack, write_pack
from .play import follows
from .prepared.store import ENCOUNTERS, NPCS, P, PreparedKind
from .rows import suffixed, with_free_name, write_row
from .tables import (
    REVISION,
    StoredCampaign,
    StoredCharacter,
    StoredPack,
    StoredPlayState,
    StoredPortrait,
    StoredRevision,
)
from .versions.revisions import Reason, digest, is_revision, keep

MAX_BACKUP_BYTES = 2 * 2**30
Row = TypeVar("Row", bound=SQLModel)


@dataclass
class Merged:
    added: Counter[str] = field(default_factory=Counter)
    """How many of each kind, by its noun."""
    differing: dict[str, list[str]] = field(default_factory=dict)
    """What both libraries have, each in its own version: by name, how the backup's differs."""
    remarks: list[str] = field(default_factory=list)


class _TrialOver(Exception):
    """Ends the transaction without saving."""


def merge_backup(database: Database, path: Path, *, update: bool = False, trial: bool = False) -> Merged:
    """All or nothing. Of two versions, both are kept: with `update`, the backup's is the one in use.

    A `trial` only says what would happen. Raises FileProblem or LibraryError.
    """
    with _opened(path) as backup, backup.reading() as theirs:
        try:
            with database.writing() as ours:
                merged = _Merger(ours, theirs, update).run()
                if trial:
                    raise _TrialOver
        except _TrialOver:
            pass
    return merged


def copy_id(original: str, document: bytes) -> str:
    """The same for the same version, so that importing it again makes no second copy."""
    return str(uuid5(NAMESPACE_OID, f"{original} {digest(document)}"))


@contextmanager
def _opened(path: Path) -> Iterator[Database]:
    with TemporaryDirectory() as folder:
        try:
            _check(path)
            backup = copy_of(path, Path(folder))
            if not is_sound(backup.path):
                raise sqlite3.DatabaseError
            with backup.reading() as session:  # Every table and column is there.
                for table in SQLModel.metadata.tables.values():
                    session.connection().execute(table.select().limit(0))
        except OSError as error:
            raise FileProblem(path, f"cannot be read: {cause_of(error)}.") from None
        except (sqlite3.Error, LibraryError):
            raise FileProblem(path, "is a backup that is damaged or cut short. Copy it again.") from None
        with closing(backup):
            yield backup


def _check(path: Path) -> None:
    if path.stat().st_size > MAX_BACKUP_BYTES:
        raise FileProblem(path, f"is larger than the limit of {MAX_BACKUP_BYTES // 2**30} GB for a backup.")
    with closing(connect(path, "alone")) as connection:
        kinds = dict(connection.execute("SELECT name, type FROM sqlite_master"))
        # A view or a trigger is code, which a library never has.
        if not {"alembic_version", "characters"} <= kinds.keys() or set(kinds.values()) - {"table", "index"}:
            raise FileProblem(path, "is some other program's database.")
        if connection.execute("SELECT 1 FROM alembic_version WHERE version_num > ?", [REVISION]).fetchone():
            raise FileProblem(path, "was written by a newer version. Upgrade Tangent Builder to open it.")


def _copied(row: Row, **changes: Any) -> Row:
    return type(row)(**(row.model_dump(warnings=False) | changes))


class _Merger:
    def __init__(self, ours: Session, theirs: Session, update: bool) -> None:
        self.ours, self.theirs, self.update = ours, theirs, update
        self.result = Merged()
        self._own_packs = [
            pack for row in ours.exec(select(StoredPack)) if (pack := readable(pack_in, row.document))
        ]
        self._arrived: set[str] = set()
        """The ids of the campaigns, characters and desk rows that are new here."""

    def run(self) -> Merged:
        for pack in self.theirs.exec(select(StoredPack)):
            self._pack(pack)
        for campaign in self.theirs.exec(select(StoredCampaign)):
            self._campaign(campaign)
        # Those that are new go first, so that no copy takes the name of one of them.
        ids = self.theirs.exec(select(StoredCharacter.id)).all()
        here = set(self.ours.exec(select(StoredCharacter.id)))
        for character_id in sorted(ids, key=here.__contains__):
            self._character(self.theirs.get_one(StoredCharacter, character_id))
            self.ours.flush()
        self._desks()
        self._prepared(NPCS)
        self._prepared(ENCOUNTERS)
        return self.result

    def _has(self, table: type[SQLModel], key: str) -> bool:
        return self.ours.get(table, key) is not None

    def _add(self, row: StoredPack | StoredCampaign | PreparedRow, noun: str) -> None:
        self.ours.add(_copied(row))
        self._arrived.add(row.id)
        self.result.added[noun] += 1

    def _pack(self, row: StoredPack) -> None:
        other = readable(pack_in, row.document)
        if not (here := self.ours.get(StoredPack, row.id)):
            for own in self._own_packs:
                if other and (names := shared_entries(other, own)):
                    self.result.remarks.append(
                        f"The packs {own.name} and {other.name} both have {either(names[:5], 'and')}. "
                        f"That of {own.name}, which you had, still counts."
                    )
            self._add(row, "pack")
            return
        mine, spare_id = readable(pack_in, here.document), copy_id(row.id, row.document)
        if mine == other or not other:
            return
        self.result.differing[f"The pack {here.name}"] = pack_changes([mine] if mine else [], [other])
        if mine and self.update:
            write_pack(self.ours, copy_of_pack(mine, copy_id(row.id, here.document), "before the import"))
            write_pack(self.ours, other)
        elif not self._has(StoredPack, spare_id):
            write_pack(self.ours, copy_of_pack(other, spare_id, "from the backup"))

    def _campaign(self, row: StoredCampaign) -> None:
        if not (here := self.ours.get(StoredCampaign, row.id)):
            self._add(row, "campaign")
            return
        mine, other = readable(campaign_in, here.document), readable(campaign_in, row.document)
        if not other:
            return
        joined = other
        if mine:
            if (filled := with_words_back(mine, other)) != mine:
                mine = write_campaign(self.ours, filled)
            joined = with_rest_of(with_words_back(other, mine), mine)
            if is_same(mine, joined):
                return
        changes = campaign_changes(mine, joined).items() if mine else ()
        self.result.differing[f"The campaign {here.name}"] = [
            f"{heading}: {line}" for heading, lines in changes for line in lines
        ]
        if mine and self.update:
            if not is_same(joined, with_rest_of(mine, joined)):
                name = suffixed(mine.name, "before the import")
                write_campaign(self.ours, replace(mine, id=copy_id(row.id, here.document), name=name))
            write_campaign(self.ours, joined)
        elif not self._has(StoredCampaign, spare_id := copy_id(row.id, row.document)):
            write_campaign(
                self.ours, replace(other, id=spare_id, name=suffixed(other.name, "from the backup"))
            )

    def _character(self, row: StoredCharacter) -> None:
        other = readable(parse_character, row.document)
        if not (here := self.ours.get(StoredCharacter, row.id)):
            self._arrive(row, other, row.id)
            self.result.added["character"] += 1
            return
        if not other:
            return
        play, own_play = (session.get(StoredPlayState, row.id) for session in (self.theirs, self.ours))
        mine = readable(parse_character, here.document)
        # One that was numbered on its way in is still the same character.
        same = mine in (other, with_free_name(self.ours, other))
        new_build = not (same or (row.updated <= here.updated and is_revision(self.ours, row.id, other)))
        new_play = bool(play and own_play and not follows(own_play.text, play.text))
        if new_build or new_play:
            lines = [_edited(row.updated, here.updated)] * new_build
            self.result.differing[other.title] = lines + ["Other wounds, supplies or debts"] * new_play
            if not self.update:
                spare_id = copy_id(row.id, row.document + (play.text.encode() if play else b""))
                if not self._has(StoredCharacter, spare_id):
                    self._arrive(row, other, spare_id)
                return
        self._history(row.id, row.id)
        if new_play and mine and play and own_play and not follows(play.text, own_play.text):
            self._bin(here, mine, own_play)
        if new_build:
            keep(self.ours, here, Reason.IMPORT)
            write_row(self.ours, other if other.name == here.name else with_free_name(self.ours, other), here)
            here.sqlmodel_update({key: getattr(row, key) for key in ("campaign", "campaign_seen", "updated")})
        if play and (new_play or not own_play):
            self.ours.merge(_copied(play))
            self.result.added["play state"] += not own_play

    def _bin(self, row: StoredCharacter, character: Character, play: StoredPlayState) -> None:
        """Play has no history, so a state that would be lost goes to the trash with a copy."""
        spare_id = copy_id(row.id, row.document + play.text.encode())
        if not self._has(StoredCharacter, spare_id):
            name = suffixed(character.title, "before the import")
            copy = character.model_copy(update={"id": spare_id, "name": name})
            write_row(self.ours, copy, campaign=row.campaign).trashed = True
            self.ours.add(_copied(play, character=spare_id))

    def _arrive(self, row: StoredCharacter, character: Character | None, new_id: str) -> None:
        added = _copied(row, id=new_id)
        if character:
            named = character.model_copy(update={"id": new_id})
            if (named := named if row.trashed else with_free_name(self.ours, named)) != character:
                write_row(self.ours, named, added).sqlmodel_update(
                    {"updated": row.updated, "trashed": row.trashed}
                )
        self.ours.add(added)
        self._arrived.add(new_id)
        self._history(row.id, new_id)
        if play := self.theirs.get(StoredPlayState, row.id):
            self.ours.merge(_copied(play, character=new_id))

    def _history(self, their_id: str, our_id: str) -> None:
        def revisions(session: Session, character_id: str) -> list[StoredRevision]:
            query = select(StoredRevision).filter_by(character=character_id)
            return list(session.exec(query.order_by(col(StoredRevision.number))))

        mine = revisions(self.ours, our_id)
        known = {(each.document, each.portrait) for each in mine}
        new = [
            each for each in revisions(self.theirs, their_id) if (each.document, each.portrait) not in known
        ]
        if not new:
            return
        # History is in the order of its numbers, so two that are joined are numbered afresh.
        joined = sorted([*mine, *new], key=lambda each: each.saved) if mine else new
        copies = [_copied(each, number=None, character=our_id) for each in joined]
        self.ours.connection().execute(delete(StoredRevision).filter_by(character=our_id))
        self.ours.add_all(copies)
        for portrait in self.theirs.exec(select(StoredPortrait).filter_by(character=their_id)):
            self.ours.merge(_copied(portrait, character=our_id))

    def _prepared(self, kind: PreparedKind[P]) -> None:
        for row in self.theirs.exec(select(kind.table)):
            if not (here := self.ours.get(kind.table, row.id)):
                self._add(row, kind.noun)
                continue
            mine, other = (readable(kind.parse, each.document) for each in (here, row))
            if mine == other or not other:
                continue
            self.result.differing[f"The {kind.noun} {here.name}"] = [_edited(row.updated, here.updated)]
            if mine and self.update:
                spare = kind.copy(mine, copy_id(row.id, here.document), "before the import")
                self.ours.merge(_copied(row, campaign=here.campaign))
            else:
                spare = kind.copy(other, copy_id(row.id, row.document), "from the backup")
            if not self._has(kind.table, spare.id):
                self.ours.add(kind.row(spare, here.campaign))

    def _desks(self) -> None:
        drafts = _without_campaign(self.theirs)
        # A library has one desk for the core rules.
        desk_of = dict.fromkeys(drafts, next(iter([*_without_campaign(self.ours), *drafts]), ""))
        query = select(StoredSubmission.campaign, StoredSubmission.holder).order_by(
            col(StoredSubmission.number)
        )
        for campaign_id, holder in dict.fromkeys(self.theirs.exec(query)):
            self._submissions(campaign_id, desk_of.get(campaign_id, campaign_id), holder)
        for note in self.theirs.exec(select(StoredDeskNote).where(StoredDeskNote.campaign != "")):
            desk = desk_of.get(note.campaign, note.campaign)
            # A seat that was given up here stays empty.
            wanted = note.kind not in ("party", "guest", "unreadable") or self._arrived & {desk, note.key}
            if wanted and not self.ours.get(StoredDeskNote, (desk, note.kind, note.key)):
                self.ours.add(_copied(note, campaign=desk))

    def _submissions(self, their_desk: str, our_desk: str, holder: str) -> None:
        mine = versions_of(self.ours, our_desk, holder)
        known = {each.document for each in mine}
        new = [each for each in versions_of(self.theirs, their_desk, holder) if each.document not in known]
        self.ours.add_all(_copied(each, number=None, campaign=our_desk) for each in new)
        self.result.added["submission"] += len(new)
        if not mine:
            self._arrived.add(holder)
        elif new and new[-1].received < mine[-1].received:
            move_to_end(self.ours, mine[-1])


def _without_campaign(session: Session) -> list[str]:
    homeless = col(StoredSubmission.campaign).not_in(select(StoredCampaign.id))
    return list(session.exec(select(StoredSubmission.campaign).where(homeless).distinct()))


def _edited(in_backup: float, here: float) -> str:
    return f"Edited {_day(in_backup)} in the backup, and {_day(here)} here"


def _day(seconds: float) -> str:
    return moment(datetime.fromtimestamp(seconds, UTC))
