"""The logs that a crash leaves beside the library, and telling whether they are this file's.

SQLite plays any log that it finds into whichever file has the name, and so would ruin a library that was
copied or synced into the place of the one that crashed. The offsets are those of SQLite's file format.
"""

import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from .connections import connect, is_sound

JOURNAL, WAL, WAL_INDEX = "-journal", "-wal", "-shm"
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_NONCE_AT, _SECTOR_SIZE_AT, _USER_VERSION_AT, _WRITE_VERSION_AT = 12, 20, 60, 18
_LONGEST_HEADER = 2**16 + 128
_CHECKPOINT_SECONDS = 60
_ROWS = (
    "SELECT 'character', id, CAST(updated AS REAL) FROM characters "
    "UNION ALL SELECT 'campaign', id, 0 FROM campaigns UNION ALL SELECT 'pack', id, 0 FROM packs "
    "UNION ALL SELECT 'submission', holder || received, 0 FROM submissions"
)


def beside(library: Path, suffix: str) -> Path:
    return Path(f"{library}{suffix}")


def stamp(connection: sqlite3.Connection, library: Path) -> int:
    """Ties the file to this transaction's journal, by writing the journal's random number into it.

    Call it before any other write, so that the journal starts with the page that holds the last stamp.
    """
    connection.execute(f"PRAGMA user_version = {stamp_of(connection)}")
    number = _number(_head(beside(library, JOURNAL)), _NONCE_AT)
    connection.execute(f"PRAGMA user_version = {number}")
    return number


def stamp_of(connection: sqlite3.Connection) -> int:
    """Differs after every change to the library."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def journal_is_foreign(library: Path) -> bool:
    """Whether a journal waits to be rolled back into a sound file that its transaction never touched."""
    journal = beside(library, JOURNAL)
    head = _head(journal)
    if not head.startswith(_JOURNAL_MAGIC):
        return False
    first_page = _number(head, _SECTOR_SIZE_AT) + 4
    before, after = _number(head, first_page + _USER_VERSION_AT), _number(head, _NONCE_AT)
    stamped = _number(head, first_page - 4) == 1
    try:
        with closing(connect(library, "alone")) as connection:
            found = stamp_of(connection)
    except sqlite3.Error:
        return False
    if found == after or (stamped and found == before != 0):
        return False
    # Read again, since another window may have been saving all the while.
    return is_sound(library) and _head(journal) == head


def wal_is_foreign(library: Path) -> bool:
    """Whether a write-ahead log, which version 0.1.0 kept, belongs to another file than this one."""
    try:
        log, file = beside(library, WAL).stat(), library.stat()
    except FileNotFoundError:
        return False
    with library.open("rb") as opened:
        keeps_a_log = opened.read(_WRITE_VERSION_AT + 1)[_WRITE_VERSION_AT:] == b"\2"
    if not keeps_a_log:
        return True
    if not (log.st_size and is_sound(library)):
        return False
    # Such a log names no file, so it is judged by what it would do to this one.
    with TemporaryDirectory() as folder:
        played = Path(folder, library.name)
        if not play_wal(library, played):
            return True
        had, has = _rows(library), _rows(played)
    if file.st_mtime > log.st_mtime + _CHECKPOINT_SECONDS or any(has.get(k, had[k]) < had[k] for k in had):
        return True
    # On Windows `st_ctime` is when a file was created, which a copy put over it does not change.
    untouched = sys.platform != "win32" and file.st_ctime <= log.st_mtime
    deleted_on_purpose = had.keys() & has.keys() and untouched
    return not (had.keys() <= has.keys() or deleted_on_purpose)


def play_wal(library: Path, target: Path) -> bool:
    """Writes the library with its log played into it to `target`. Returns whether that is sound."""
    try:
        for suffix in ("", WAL):
            shutil.copyfile(beside(library, suffix), beside(target, suffix))
        with closing(connect(target, "write")) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.DatabaseError:
        return False
    finally:
        remove_logs(target, WAL, WAL_INDEX)
    return is_sound(target)


def copy_with_logs(library: Path, target: Path) -> None:
    """Copies the file byte for byte, with any log that is its own."""
    foreign = {"": False, JOURNAL: journal_is_foreign(library), WAL: wal_is_foreign(library)}
    for suffix, left_behind in foreign.items():
        if not left_behind and (not suffix or beside(library, suffix).exists()):
            shutil.copyfile(beside(library, suffix), beside(target, suffix))


def remove_logs(library: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        beside(library, suffix).unlink(missing_ok=True)


def _rows(library: Path) -> dict[tuple[str, str], float]:
    """When each thing was last changed, where that is recorded."""
    with suppress(sqlite3.Error), closing(connect(library, "alone")) as connection:
        return {(kind, key): changed for kind, key, changed in connection.execute(_ROWS)}
    return {}


def _head(journal: Path) -> bytes:
    try:
        with journal.open("rb") as file:
            return file.read(_LONGEST_HEADER)
    except (FileNotFoundError, PermissionError):  # Windows gives the second for one that is being deleted.
        return b""


def _number(data: bytes, at: int) -> int:
    return int.from_bytes(data[at : at + 4], signed=True)
