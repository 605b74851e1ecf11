"""Whole copies of the library: making them, thinning them out, and going back to one."""

import os
import re
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from tangent_builder.exchange.files import flush, move
from tangent_builder.exchange.kinds import BACKUP_MARK
from tangent_builder.home import BACKUP_FOLDER
from tangent_builder.text import counted

from . import logs
from .connections import connect
from .errors import DAMAGED, NEWER, LibraryError, code_of, plain_errors, refusal
from .tables import REVISION

INTERVAL = timedelta(hours=1)
NEWEST_KEPT, DAYS_KEPT, MONTHS_KEPT, FLAWED_KEPT = 5, 7, 6, 2
_SPARE_BYTES = 16 * 2**20
_STAMP = "%Y%m%d-%H%M%S-%f"
_DOCUMENTS = ("characters", "campaigns", "packs", "submissions", "npcs", "encounters")


class BackupKind(StrEnum):
    ROUTINE = "routine"
    FLAWED = "flawed"
    """A routine copy that holds a damaged item. It never takes the place of a sound one."""
    UPGRADE = "upgrade"
    REPLACED = "replaced"
    LOG = "log"
    """What the library would have been with a leftover log that seemed to be another file's."""


class Backup(NamedTuple):
    made: datetime
    """In UTC."""
    kind: BackupKind
    path: Path


class Contents(NamedTuple):
    characters: list[str]
    """The names of those that are not in the trash."""
    campaigns: int
    packs: int
    npcs: int = 0
    encounters: int = 0

    @property
    def summary(self) -> str:
        counts = {"character": len(self.characters), "campaign": self.campaigns, "pack": self.packs}
        counts |= {noun: n for noun, n in (("NPC", self.npcs), ("encounter", self.encounters)) if n}
        return ", ".join(counted(number, noun) for noun, number in counts.items())


class Backups:
    def __init__(self, library: Path) -> None:
        self.library, self.folder = library, library.parent / BACKUP_FOLDER

    def listed(self) -> list[Backup]:
        """The newest first."""
        found = []
        with plain_errors(self.library):
            for path in self.folder.glob("library-*.sqlite"):
                if named := re.fullmatch(r"library-(.+)-(\w+)", path.stem):
                    with suppress(ValueError):
                        made = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC)
                        found.append(Backup(made, BackupKind(named[2]), path))
        return sorted(found, reverse=True)

    def contents(self, backup: Path) -> Contents:
        """Raises LibraryError for one that cannot be restored."""
        with _explained(backup), closing(connect(backup, "read")) as copy:
            _check_version(copy, backup)
            names = copy.execute("SELECT CAST(name AS TEXT) FROM characters WHERE NOT trashed").fetchall()
            by_name = sorted((name for (name,) in names), key=str.casefold)
            return Contents(
                by_name, *(_rows(copy, table) for table in ("campaigns", "packs", "npcs", "encounters"))
            )

    def library_is_empty(self) -> bool:
        with plain_errors(self.library):
            self.clear_foreign_logs()
            with closing(connect(self.library, "write")) as source:
                return not any(_rows(source, table) for table in _DOCUMENTS)

    def roll(self) -> None:
        """Makes a backup if one is due. Any thread may call it."""
        now, routine = datetime.now(UTC), self._of(BackupKind.ROUTINE, BackupKind.FLAWED)
        # One from a clock that was set ahead must not put off all others.
        last = next((each for each in routine if each.made <= now), None)
        with plain_errors(self.library):
            if not last or (now - last.made >= INTERVAL and self._changed_since(last)):
                self.make()

    def make(self) -> Backup | None:
        """None for an empty library. Old backups go only once the new one is known to be sound."""
        with plain_errors(self.library):
            if self.library_is_empty():
                return None
            if shutil.disk_usage(self.library).free < 2 * self.library.stat().st_size + _SPARE_BYTES:
                raise refusal(self.library, "is on a disk that is nearly full. Free some space")
            with self._copy_of(self.library) as draft:
                with closing(connect(draft, "read")) as copy:
                    _check(copy, self.library)
                    unreadable = "WHERE NOT json_valid(CAST(document AS TEXT))"
                    flawed = any(_rows(copy, table, unreadable) for table in _DOCUMENTS)
                made = self._keep(draft, BackupKind.FLAWED if flawed else BackupKind.ROUTINE)
            self._thin(made)
        return made

    def before_upgrade(self) -> None:
        """An upgrade that keeps failing makes only one."""
        earlier = self._of(BackupKind.UPGRADE)
        if not earlier or self._changed_since(earlier[0]):
            with self._copy_of(self.library) as draft:
                self._keep(draft, BackupKind.UPGRADE)

    def export(self, draft: Path) -> None:
        """Writes the whole library to a new file, marked as a backup that a later one may replace."""
        with plain_errors(self.library):
            self.clear_foreign_logs()
            with closing(connect(self.library, "write")) as source:
                # Unlike a copy of its pages, this leaves out whatever was deleted.
                source.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(draft.absolute())])
            with closing(connect(draft, "write")) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                copy.execute(f"PRAGMA application_id = {int.from_bytes(BACKUP_MARK)}")
                _check(copy, self.library)

    def restore(self, backup: Backup) -> None:
        """The file that was in use becomes a backup, however damaged it is. One rename does the rest."""
        with plain_errors(self.library):
            self.contents(backup.path)
            with self._copy_of(backup.path) as draft:
                with _explained(backup.path), closing(connect(draft, "read")) as copy:
                    _check(copy, backup.path)
                self._keep_as_replaced()
                move(draft, self.library)

    def set_aside(self) -> None:
        """The library becomes a backup, and the next one to be opened is empty."""
        with plain_errors(self.library):
            self._keep_as_replaced()
            self.library.unlink(missing_ok=True)

    def clear_foreign_logs(self) -> None:
        """Call it before SQLite opens the library."""
        if logs.journal_is_foreign(self.library):
            logs.remove_logs(self.library, logs.JOURNAL)
        if logs.wal_is_foreign(self.library):
            with self._draft() as draft:
                if logs.play_wal(self.library, draft):
                    self._keep(draft, BackupKind.LOG)
            logs.remove_logs(self.library, logs.WAL, logs.WAL_INDEX)

    def _keep_as_replaced(self) -> None:
        if not self.library.exists():
            return
        self.clear_foreign_logs()
        try:
            with closing(connect(self.library, "write", wait=1)) as connection:
                connection.execute("PRAGMA journal_mode = DELETE")
                connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if code_of(error) == sqlite3.SQLITE_BUSY:
                raise
        with self._draft() as draft:
            shutil.copyfile(self.library, draft)
            kept = self._keep(draft, BackupKind.REPLACED).path
        # Only a library that is too damaged to open still has a log.
        for suffix in (logs.JOURNAL, logs.WAL, logs.WAL_INDEX):
            with suppress(FileNotFoundError):
                logs.beside(self.library, suffix).rename(logs.beside(kept, suffix))

    def _of(self, *kinds: BackupKind) -> list[Backup]:
        return [backup for backup in self.listed() if backup.kind in kinds]

    def _changed_since(self, backup: Backup) -> bool:
        # A file that was synced into place may keep an old date. File times are coarse.
        status = self.library.stat()
        return max(status.st_mtime, status.st_ctime) > backup.made.timestamp() - 2

    @contextmanager
    def _draft(self) -> Iterator[Path]:
        """A name that no list shows."""
        self.folder.mkdir(exist_ok=True)
        draft = self.folder / f".{secrets.token_hex(8)}.part"
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)

    @contextmanager
    def _copy_of(self, path: Path) -> Iterator[Path]:
        """One self-contained file."""
        with self._draft() as draft:
            reading = connect(path, "write" if path == self.library else "read")
            with closing(reading) as source, closing(connect(draft, "create")) as target:
                # Saves wait for the copy, so it is flushed only afterwards.
                target.execute("PRAGMA synchronous = OFF")
                # The copy would wait for ever for a lock that it took itself.
                source.execute("BEGIN")
                _count(source, "sqlite_master")
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
            flush(draft)
            yield draft

    def _keep(self, draft: Path, kind: BackupKind) -> Backup:
        now = datetime.now(UTC)
        # On Windows the clock may stand still for 16 ms.
        while (path := self.folder / f"library-{now:{_STAMP}}-{kind}.sqlite").exists():
            now += timedelta.resolution
        backup = Backup(now, kind, path)
        flush(draft)
        move(draft, backup.path)
        return backup

    def _thin(self, made: Backup) -> None:
        older = [each for each in self._of(made.kind) if each.made <= made.made]
        for backup in _surplus(older) if made.kind is BackupKind.ROUTINE else older[FLAWED_KEPT:]:
            with suppress(PermissionError):  # Windows deletes no file that is open. It goes next time.
                backup.path.unlink(missing_ok=True)
        for draft in self.folder.glob(".*.part*"):
            with suppress(FileNotFoundError, PermissionError):
                if draft.stat().st_mtime < (made.made - INTERVAL).timestamp():
                    draft.unlink()


def _surplus(newest_first: list[Backup]) -> set[Backup]:
    # The largest stays, so that a library that was begun again cannot wear away the one that was lost.
    kept = [*newest_first[:NEWEST_KEPT], max(newest_first, key=lambda each: each.path.stat().st_size)]
    for period, most in (("%Y%m%d", DAYS_KEPT), ("%Y%m", MONTHS_KEPT)):
        last_of = {each.made.strftime(period): each for each in reversed(newest_first)}
        kept += list(last_of.values())[-most:]
    return set(newest_first).difference(kept)


def _count(connection: sqlite3.Connection, rows: str) -> int:
    return int(connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])


def _rows(connection: sqlite3.Connection, table: str, condition: str = "") -> int:
    """A library of an earlier version lacks some tables."""
    has_it = _count(connection, f"sqlite_master WHERE name = '{table}'")
    return has_it and _count(connection, f"{table} {condition}")


def _check_version(copy: sqlite3.Connection, source: Path) -> None:
    if any(str(found) > REVISION for (found,) in copy.execute("SELECT version_num FROM alembic_version")):
        raise refusal(source, NEWER)


def _check(copy: sqlite3.Connection, source: Path) -> None:
    _check_version(copy, source)
    if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise refusal(source, DAMAGED) from sqlite3.DatabaseError()


@contextmanager
def _explained(backup: Path) -> Iterator[None]:
    try:
        with plain_errors(backup):
            yield
    except LibraryError as error:
        if error.__cause__ is None:
            raise
        raise LibraryError(f"The backup {backup} is damaged or cannot be read.") from error
