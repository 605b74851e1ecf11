"""The SQLite file: opening it, migrating it, and transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, NullPool, event, inspect
from sqlalchemy.engine import ExceptionContext
from sqlmodel import Session, create_engine

from .backups import Backups
from .connections import text
from .errors import DAMAGED, NEWER, LibraryError, code_of, plain_errors, refusal
from .home import FILE_NAME, REVISION
from .viewing import CANNOT_WRITE, view

MIGRATIONS = Path(__file__).parent / "migrations"
LOCK_WAIT_SECONDS = 3.0
# While the lock lasts, each further keystroke must not freeze the window as long again.
_RETRY_WAIT_SECONDS = 0.1


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.backups = Backups(self.path)
        self.passed_over: set[str] = set()
        self.is_new = False
        """Whether this opening made the file."""
        self._was_locked = self._was_read_only = False
        self._engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            # sqlite3 would begin transactions too late for a read-then-write, and never for DDL.
            connect_args={"isolation_level": None, "timeout": LOCK_WAIT_SECONDS},
        )
        self._viewer = create_engine("sqlite://", creator=lambda: view(self.path), poolclass=NullPool)
        for engine in (self._engine, self._viewer):
            event.listen(engine, "connect", _prepare)
            event.listen(engine, "handle_error", _unwrapped)
        event.listen(self._engine, "connect", self._note_permissions)
        try:
            self._bring_up_to_date()
            with plain_errors(self.path):
                self._file = self.path.stat()
        except LibraryError:
            self.close()
            raise
        # With a write-ahead log a save costs one flush, and readers never wait for it. SQLite will not
        # wait for other users to make this switch; all works without it, and the next start tries again.
        with suppress(LibraryError), self._session() as session:
            session.connection().exec_driver_sql("PRAGMA journal_mode = WAL")

    @property
    def files(self) -> list[Path]:
        return [Path(f"{self.path}{suffix}") for suffix in ("", "-wal", "-shm")]

    def close(self) -> None:
        self._engine.dispose()

    def rows(self, query: str, *values: object) -> list[Any]:
        with plain_errors(self.path), self._reader() as connection:
            return list(connection.exec_driver_sql(query, values))

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Works even where nothing can be written."""
        with plain_errors(self.path), self._reader() as connection, Session(connection) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """All or nothing, on disk when it ends, and with no other writer in between."""
        if self._was_read_only:
            self._was_read_only = False
            self.close()  # A connection that was made read-only stays so.
        try:
            with self._session() as session:
                self._begin(session)
                yield session
                session.commit()
        except LibraryError as error:
            self._was_locked = code_of(error.__cause__) == sqlite3.SQLITE_BUSY
            self._was_read_only |= code_of(error.__cause__) == sqlite3.SQLITE_READONLY
            raise
        self._was_locked = False

    @contextmanager
    def _session(self) -> Iterator[Session]:
        with plain_errors(self.path), Session(self._engine) as session:
            yield session

    def _reader(self) -> Connection:
        try:
            return self._engine.connect()
        except sqlite3.Error as error:
            if code_of(error) not in CANNOT_WRITE:
                raise
        return self._viewer.connect()

    def _note_permissions(self, _connection: object, _record: object) -> None:
        self._was_read_only |= any(file.exists() and not os.access(file, os.W_OK) for file in self.files)

    def _begin(self, session: Session) -> None:
        # SQLite would go on saving into a file that nobody can find again.
        if not (self.path.exists() and os.path.samestat(self.path.stat(), self._file)):
            raise refusal(self.path, "was moved or replaced. Export your work, then start the app again")
        connection = session.connection().connection.driver_connection
        assert isinstance(connection, sqlite3.Connection)
        wait = min(_RETRY_WAIT_SECONDS, LOCK_WAIT_SECONDS) if self._was_locked else LOCK_WAIT_SECONDS
        connection.execute(f"PRAGMA busy_timeout = {wait * 1000:.0f}")
        connection.execute("BEGIN IMMEDIATE")
        if connection.execute("SELECT 1 FROM alembic_version WHERE version_num > ?", [REVISION]).fetchall():
            raise refusal(self.path, NEWER)

    def _bring_up_to_date(self) -> None:
        with plain_errors(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.reading() as session:
            session.connection().exec_driver_sql("BEGIN")
            if self._revision(session.connection()) == REVISION:
                return
        with self._session() as session:
            session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            # Another process may have migrated it while this one waited for the lock.
            if (found := self._revision(session.connection())) == REVISION:
                return
            self.is_new = found is None
            if found:
                self.backups.before_upgrade()
            _migrate(session.connection())
            session.commit()

    def _revision(self, connection: Connection) -> str | None:
        """None for a library that has yet to be made."""
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        if "alembic_version" not in tables:
            raise refusal(self.path, "is some other program's database. Move it away to start anew")
        found: str | None = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if not found:
            raise refusal(self.path, DAMAGED)
        if found > REVISION:
            raise refusal(self.path, NEWER)
        return found


def _prepare(connection: sqlite3.Connection, _record: object) -> None:
    try:
        connection.execute("PRAGMA synchronous = FULL")  # The first use of the file.
    except sqlite3.Error:
        connection.close()  # The next connection would share its half-made index of the log.
        raise
    connection.text_factory = text


def _unwrapped(context: ExceptionContext) -> BaseException:
    """SQLite's own error, for `plain_errors`, and not SQLAlchemy's wrapper of it."""
    return context.original_exception


def _migrate(connection: Connection) -> None:
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(settings, REVISION)
    except util.CommandError as error:
        raise sqlite3.DatabaseError(error) from error
