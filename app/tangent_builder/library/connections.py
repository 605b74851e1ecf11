"""Reading the library's file with sqlite3 alone."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from .errors import LibraryError, plain_errors
from .home import FILE_NAME, REVISION

_YEAR_3000 = 32_503_680_000


class Glance:
    """A source for a `Reader` that opens at once. Whatever is out of the ordinary is left to `Database`."""

    def __init__(self, path: Path) -> None:
        self._path, self._connection = path, connect(path, "rw")
        self.passed_over: set[str] = set()

    @classmethod
    def at(cls, folder: Path) -> Self | None:
        """None unless the library is there, up to date and readable as it stands."""
        try:
            glance = cls(folder.absolute() / FILE_NAME)
        except sqlite3.Error:
            return None
        with suppress(LibraryError):
            if glance.rows("SELECT version_num FROM alembic_version") == [(REVISION,)]:
                return glance
        glance.close()
        return None

    def rows(self, query: str, *values: object) -> list[Any]:
        with plain_errors(self._path):
            return self._connection.execute(query, values).fetchall()

    def close(self) -> None:
        self._connection.close()


def connect(path: Path, mode: str, wait: float = 3) -> sqlite3.Connection:
    """Never makes the file."""
    address = f"{path.absolute().as_uri()}?mode={mode}"
    connection = sqlite3.connect(address, timeout=wait, isolation_level=None, uri=True)
    connection.text_factory = text
    return connection


def text(cell: bytes) -> str:
    """One name that is not UTF-8 must not fail every list that it is in."""
    return cell.decode(errors="replace")


def seconds(cell: object) -> float:
    """Since 1970."""
    return cell if isinstance(cell, float) and 0 <= cell < _YEAR_3000 else 0.0
