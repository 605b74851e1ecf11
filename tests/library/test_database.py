import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import event
from sqlalchemy.pool import Pool
from sqlmodel import SQLModel

from tangent_builder.home import data_home
from tangent_builder.library import connections, database
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm import tables as gm_tables  # noqa: F401 (they join the metadata)
from tangent_builder.library.store import Library
from tangent_builder.library.tables import REVISION
from tests.support import plain

NEXT_MIGRATION = f"""
from alembic import op
revision, down_revision = "9000", "{REVISION}"
def upgrade():
    op.execute("CREATE TABLE notes (text)")
    op.execute("UPDATE characters SET player = 'migrated'")
"""


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def file(home):
    """A closed library that holds one character."""
    with closing(Library.open()) as library:
        library.add(plain(id="ada", name="Ada"))
    return home / "library.sqlite"


@pytest.fixture
def next_migration(file, tmp_path, monkeypatch):
    folder = shutil.copytree(database.MIGRATIONS, tmp_path / "100% migrations")
    monkeypatch.setattr(database, "MIGRATIONS", folder)
    monkeypatch.setattr(database, "REVISION", "9000")
    return folder / "versions" / "9000_notes.py"


def test_the_home_is_the_platforms_unless_moved(home, monkeypatch):
    assert data_home() == home
    monkeypatch.setenv("TANGENT_HOME", "")
    assert data_home().name == "tangent-builder"


def test_any_folder_name_will_do(tmp_path):
    Library.open(tmp_path / "a b#%20é" / "new").close()
    assert (tmp_path / "a b#%20é" / "new" / "library.sqlite").is_file()


def test_the_migrations_make_the_tables_that_the_code_expects(home):
    assert ScriptDirectory(str(database.MIGRATIONS)).get_current_head() == REVISION
    with closing(database.Database(home)) as opened, opened.reading() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), SQLModel.metadata) == []


def test_a_backup_precedes_a_migration(file, next_migration):
    next_migration.write_text(NEXT_MIGRATION)
    Library.open().close()
    assert sql(file, "SELECT player FROM characters") == [("migrated",)]
    (backup,) = file.parent.glob("backups/*-upgrade.sqlite")
    assert sql(backup, "SELECT name, player FROM characters") == [("Ada", "")]


def test_a_failed_migration_changes_nothing_and_can_be_retried(file, next_migration):
    next_migration.write_text(NEXT_MIGRATION + '    op.execute("DROP TABLE absent")\n')
    with pytest.raises(LibraryError, match="no such table"):
        Library.open()
    assert sql(file, "SELECT player, version_num FROM characters, alembic_version") == [("", REVISION)]
    next_migration.write_text(NEXT_MIGRATION)
    Library.open().close()
    assert sql(file, "SELECT player FROM characters") == [("migrated",)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: sql(file, "UPDATE alembic_version SET version_num = '9999'"), "Upgrade"),
        (lambda file: sql(file, "DROP TABLE alembic_version"), "other program"),
        (lambda file: file.write_bytes(b"not a database" * 100), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:5000]), "damaged"),
    ],
    ids=["newer", "foreign", "garbage", "cut off"],
)
def test_a_library_that_cannot_be_used_is_refused_untouched(file, spoil, cause):
    spoil(file)
    before = file.read_bytes()
    with pytest.raises(LibraryError, match=f"library.sqlite .*{cause}"):
        Library.open()
    assert file.read_bytes() == before


def test_a_file_in_place_of_the_folder_is_an_error(home):
    home.write_text("")
    with pytest.raises(LibraryError, match="cannot be used"):
        Library.open()


def test_a_locked_library_can_be_read_and_takes_the_edit_later(file, monkeypatch):
    monkeypatch.setattr(connections, "LOCK_WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        library = Library.open()
        edited = library.load("ada").model_copy(update={"health": 2})
        with pytest.raises(LibraryError, match="locked"):
            library.save(edited)
    with closing(library):
        library.save(edited)
        assert [library.load(each.id) for each in library.summaries()] == [edited]


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only = 1", "read-only"), ("max_page_count = 1", "full")]
)
def test_a_refused_write_names_the_cause(file, request, pragma, cause):
    # File permissions would not stop root, so SQLite itself is told to refuse.
    def restrict(connection, _record):
        connection.execute(f"PRAGMA {pragma}")

    event.listen(Pool, "connect", restrict)
    request.addfinalizer(lambda: event.remove(Pool, "connect", restrict))
    with closing(Library.open()) as library:
        with pytest.raises(LibraryError, match=cause):
            library.save(library.load("ada").model_copy(update={"description": "x" * 50_000}))
        assert library.load("ada").description == ""


def test_one_damaged_character_does_not_hide_the_others(file):
    sql(file, "UPDATE characters SET document = x'7b'")
    with closing(Library.open()) as library:
        assert [each.name for each in library.summaries()] == ["Ada"]
        with pytest.raises(LibraryError, match=r"Ada.*not valid JSON"):
            library.load("ada")


def test_writers_that_start_together_all_get_in(home):
    def add(_):
        with closing(Library.open()) as library:
            return library.add(plain(name="Ada")).name

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(add, range(4))) == ["Ada", "Ada (2)", "Ada (3)", "Ada (4)"]


def test_a_connection_asks_macos_for_a_full_sync(tmp_path):
    with closing(connections.connect(tmp_path / "new.sqlite", "create")) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)
