"""Reading the library where nothing can be written: in a read-only folder, or on a full disk.

SQLite's usual way in makes a write-ahead log and an index of it beside the file, even to read.
"""

import os
import sqlite3
from pathlib import Path

CANNOT_WRITE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_WITHOUT_LOCKS = "win32-none" if os.name == "nt" else "unix-none"


def view(path: Path) -> sqlite3.Connection:
    """Sees every committed edit, and makes no file. Close it after one reading: it may miss later edits."""

    def connect(options: str) -> sqlite3.Connection:
        return sqlite3.connect(f"{path.as_uri()}?mode=ro&{options}", isolation_level=None, uri=True)

    if not any(_holds_data(Path(f"{path}{suffix}")) for suffix in ("-wal", "-journal")):
        return connect("immutable=1")
    if Path(f"{path}-shm").exists() or not Path(f"{path}-wal").exists():
        return connect("readonly_shm=1")
    # With no index, nobody has it open. Only a connection that is exclusive keeps an index in memory.
    connection = connect(f"vfs={_WITHOUT_LOCKS}")
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _holds_data(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False
