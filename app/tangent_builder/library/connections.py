"""Opening a library's file with sqlite3.

Only SQLite may open the file while it is in use: closing any other handle on it drops this process's locks.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal
from urllib.parse import quote

LOCK_WAIT_SECONDS = 3.0
_MODES = {"read": "mode=ro", "write": "mode=rw", "create": "mode=rwc", "alone": "mode=ro&immutable=1"}
Mode = Literal["read", "write", "create", "alone"]


def connect(path: Path, mode: Mode, wait: float | None = None) -> sqlite3.Connection:
    """ "alone" reads the file as it lies, and leaves any log beside it untouched."""
    connection = sqlite3.connect(
        # Not `as_uri`, which makes a host of a Windows share's server: SQLite refuses any.
        f"file:{quote(os.fsencode(path.absolute()), safe='')}?{_MODES[mode]}",
        timeout=LOCK_WAIT_SECONDS if wait is None else wait,
        # sqlite3 would begin transactions too late for a read-then-write, and never for DDL.
        isolation_level=None,
        uri=True,
    )
    connection.text_factory = text
    connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the drive's cache.
    return connection


def text(cell: bytes) -> str:
    """One name that is not UTF-8 must not fail every list that it is in."""
    return cell.decode(errors="replace")


def is_sound(path: Path) -> bool:
    """Whether the file, with no help from a log, passes SQLite's integrity check."""
    try:
        with closing(connect(path, "alone")) as connection:
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.Error:
        return False
