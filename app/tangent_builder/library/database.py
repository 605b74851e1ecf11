"""The SQLite file: opening it, migrating it, transactions, and errors in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, event, inspect
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine

from .tables import REVISION

FILE_NAME = "library.sqlite"
MIGRATIONS = Path(__file__).parent / "migrations"
LOCK_WAIT_SECONDS = 3.0

_DAMAGED = "is damaged. Put a backup in its place, or move it away to start an empty library"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again",
    sqlite3.SQLITE_READONLY: "is read-only. Allow writing to it and to its folder",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that it is a file and that its folder allows writing",
    sqlite3.SQLITE_FULL: "cannot be written: the disk is full",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class LibraryError(Exception):
    """The library cannot do what was asked. The text is fit to show to a person."""


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.passed_over: set[str] = set()
        self._engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            # sqlite3 would begin transactions too late for a read-then-write, and never for DDL.
            connect_args={"isolation_level": None, "timeout": LOCK_WAIT_SECONDS},
        )
        event.listen(self._engine, "connect", _prepare)
        try:
            self._bring_up_to_date()
        except LibraryError:
            self.close()
            raise
        # With a write-ahead log a save costs one flush, and readers never wait for it. SQLite will not
        # wait for other users to make this switch; all works without it, and the next start tries again.
        with suppress(LibraryError), self.reading() as session:
            session.connection().exec_driver_sql("PRAGMA journal_mode = WAL")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self._plain_errors(), Session(self._engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """All or nothing, on disk when it ends, and with no other writer in between."""
        with self.reading() as session:
            session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield session
            session.commit()

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            reason = error.orig if isinstance(error, DBAPIError) else error
            primary_code = getattr(reason, "sqlite_errorcode", 0) & 0xFF
            raise self._error(_CAUSES.get(primary_code, f"cannot be used: {reason}")) from error
        except OSError as error:
            raise self._error(f"cannot be used: {error.filename}: {error.strerror}") from error

    def _error(self, cause: str) -> LibraryError:
        return LibraryError(f"The library {self.path} {cause}.")

    def _bring_up_to_date(self) -> None:
        with self._plain_errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.reading() as session:
            session.connection().exec_driver_sql("BEGIN")
            if self._revision(session.connection()) == REVISION:
                return
        with self.writing() as session:
            # Another process may have migrated it while this one waited for the lock.
            if (found := self._revision(session.connection())) == REVISION:
                return
            if found:
                self._back_up(f"library-before-{REVISION}.sqlite")
            _migrate(session.connection())

    def _revision(self, connection: Connection) -> str | None:
        """None for a library that has yet to be made."""
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        if "alembic_version" not in tables:
            raise self._error("is some other program's database. Move it away to start an empty library")
        found: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if not found:
            raise self._error(_DAMAGED)
        if found > REVISION:
            raise self._error("was written by a newer version. Upgrade Tangent Builder to open it")
        return found

    def _back_up(self, name: str) -> None:
        copy = self.path.parent / "backups" / name
        copy.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)


def _prepare(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    # Or one name that is not UTF-8 would fail every list that it is in.
    connection.text_factory = lambda data: data.decode(errors="replace")


def _migrate(connection: Connection) -> None:
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(settings, REVISION)
    except util.CommandError as error:
        raise sqlite3.DatabaseError(error) from error
