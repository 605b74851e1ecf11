"""What goes wrong with the library's files, in plain words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tangent_builder.exchange.files import cause_of

DAMAGED = "is damaged. In the window, File > Backups can restore an earlier copy or start an empty library"
NEWER = "was written by a newer version. Upgrade Tangent Builder to open it"
READ_ONLY = "is read-only. Allow writing to its folder and to the files in it"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another window or program. Close that and try again",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file and that its folder allows writing",
    sqlite3.SQLITE_FULL: "cannot be written: the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "cannot be used: the disk is full or failing. Free some space and try again",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}


class LibraryError(Exception):
    """The library cannot do what was asked. The text is fit to show to a person."""


def refusal(path: Path, cause: str) -> LibraryError:
    return LibraryError(f"The library {path} {cause}.")


def missing(kind: str, row_id: str) -> LibraryError:
    return LibraryError(f'The library has no {kind} with the id "{row_id}".')


def code_of(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 for an error that has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def cannot_write(error: BaseException) -> bool:
    """Whether it comes of a read-only file or folder, or of a full disk."""
    if isinstance(error, OSError):
        return error.errno in (errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOSPC)
    codes = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    return code_of(error) in codes


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """The LibraryError's `__cause__` is the error of SQLite or of the system."""
    try:
        yield
    except sqlite3.Error as error:
        raise refusal(path, _CAUSES.get(code_of(error), f"cannot be used: {error}")) from error
    except OSError as error:
        file = error.filename2 or error.filename or path.parent
        place = "" if str(file) == str(path) else f"{file}: "
        raise refusal(path, f"cannot be used: {place}{cause_of(error)}") from error
