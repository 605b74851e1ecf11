"""The SQLite file: opening it, migrating it, and transactions.

Each transaction has a connection of its own and a rollback journal. So between edits the one file is the
whole library, nothing holds it open, and another file may be put in its place.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Engine, NullPool, event
from sqlalchemy.engine import ExceptionContext
from sqlmodel import Session, create_engine

from tangent_builder.home import LIBRARY_FILE

from . import logs
from .backups import Backups
from .connections import connect
from .errors import DAMAGED, NEWER, READ_ONLY, LibraryError, cannot_write, code_of, plain_errors, refusal
from .tables import REVISION

MIGRATIONS = Path(__file__).parent / "migrations"
# While a lock lasts, each further keystroke must not freeze the window as long again.
_RETRY_WAIT_SECONDS = 0.1


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / LIBRARY_FILE
        self.backups = Backups(self.path)
        self.passed_over: set[str] = set()
        self._was_locked = self._changed_elsewhere = False
        self._stand_in: tuple[object, Database, TemporaryDirectory[str]] | None = None
        self._engine = _engine(self._connect)
        with plain_errors(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not (self.path.exists() and self.path.stat().st_size):
                connect(self.path, "create").close()
                self._upgrade(may_be_new=True)
            with self._reader() as connection:
                self._stamp = logs.stamp_of(_driver(connection))

    def close(self) -> None:
        if self._stand_in:
            self._stand_in[2].cleanup()
            self._stand_in = None

    def changed_elsewhere(self) -> bool:
        """Whether another window or program has changed the library since this was last asked."""
        with suppress(sqlite3.Error, OSError), closing(self._connect_as_it_is(wait=0)) as connection:
            self._note(logs.stamp_of(connection))
        changed, self._changed_elsewhere = self._changed_elsewhere, False
        return changed

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """Works even where nothing can be written."""
        with plain_errors(self.path), self._reader() as connection, Session(connection) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """All or nothing, on disk when it ends, and with no other writer in between."""
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise refusal(self.path, READ_ONLY)
        try:
            with plain_errors(self.path), Session(self._engine) as session:
                connection = _driver(session.connection())
                connection.execute("BEGIN IMMEDIATE")
                self._note(logs.stamp_of(connection))
                stamp = logs.stamp(connection, self.path)
                yield session
                session.flush()
                if connection.total_changes:
                    session.commit()
                    self._stamp = stamp
        except LibraryError as error:
            self._was_locked = code_of(error.__cause__) == sqlite3.SQLITE_BUSY
            raise
        self._was_locked = False

    def _note(self, stamp: int) -> None:
        self._changed_elsewhere |= stamp != self._stamp
        self._stamp = stamp

    def _reader(self) -> Connection:
        try:
            return self._engine.connect()
        except (sqlite3.Error, OSError) as error:
            if not (cannot_write(error) and self.path.is_file()):
                raise
        # It needs an upgrade or a recovery that cannot be written here, so that is done to a copy.
        status = self.path.stat()
        version = status.st_ino, status.st_size, status.st_mtime_ns
        if not self._stand_in or self._stand_in[0] != version:
            self.close()
            folder = TemporaryDirectory()
            self._stand_in = version, copy_of(self.path, Path(folder.name)), folder
        return self._stand_in[1]._engine.connect()

    def _connect(self) -> sqlite3.Connection:
        """To a library that is up to date, whichever file now has the name."""
        if not self.path.exists():
            raise refusal(self.path, "was moved or deleted. Put it back, or export your work and start again")
        connection = self._connect_as_it_is(_RETRY_WAIT_SECONDS if self._was_locked else None)
        try:
            if self._revision(connection) == REVISION:
                return connection
        except BaseException:
            connection.close()
            raise
        connection.close()
        self._upgrade(may_be_new=False)
        return self._connect_as_it_is()

    def _connect_as_it_is(self, wait: float | None = None) -> sqlite3.Connection:
        self.backups.clear_foreign_logs()
        connection = connect(self.path, "write", wait)
        try:
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _upgrade(self, *, may_be_new: bool) -> None:
        with _engine(self._connect_as_it_is).connect() as connection:
            driver = _driver(connection)
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            # Another process may have migrated it while this one waited for the lock.
            if (found := self._revision(driver)) == REVISION:
                return
            if found:
                self.backups.before_upgrade()
            elif not may_be_new:
                raise refusal(self.path, "is empty. If it is being copied, try again once that is done")
            logs.stamp(driver, self.path)
            _migrate(connection)
            connection.commit()

    def _revision(self, connection: sqlite3.Connection) -> str | None:
        """None for a library that has yet to be made."""
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]
        if not tables:
            return None
        if "alembic_version" not in tables:
            raise refusal(self.path, "is some other program's database. Move it away to start anew")
        (found,) = connection.execute("SELECT CAST(max(version_num) AS TEXT) FROM alembic_version").fetchone()
        if not found:
            raise refusal(self.path, DAMAGED)
        if found > REVISION:
            raise refusal(self.path, NEWER)
        return str(found)


def copy_of(library: Path, folder: Path) -> Database:
    """An up-to-date copy in that empty folder. The library itself is not changed."""
    logs.copy_with_logs(library, folder / LIBRARY_FILE)
    return Database(folder)


def _engine(creator: object) -> Engine:
    engine = create_engine("sqlite://", creator=creator, poolclass=NullPool)
    event.listen(engine, "handle_error", _unwrapped)
    return engine


def _driver(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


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
