"""A library as the first release left it, written here without today's code."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.library import database
from tangent_builder.library.damage import Damage
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.submissions import Submissions
from tangent_builder.library.store import Library

TABLES = ("characters", "campaigns", "packs", "submissions")
COLUMNS = {"submissions": "number, campaign, holder, label, received, document"}


def document(kind, **keys):
    return json.dumps({"format": f"tangent-{kind}", "version": 1, **keys}).encode()


ADA = document(
    "character",
    id="ada",
    name="Ada",
    species="human",
    abilities={"agility": 2},
    health=3,
    portrait="QUJD",
    from_another_tool=[1],
)
RIM = document("campaign", id="rim", name="Rim", budget=175)


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT {} FROM {}"
        return [connection.execute(query.format(COLUMNS.get(each, "*"), each)).fetchall() for each in TABLES]


@pytest.fixture
def file(home, sql, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "REVISION", "0001")
        database.Database(home).close()
    insert = "INSERT INTO characters VALUES (?, ?, '', NULL, NULL, NULL, NULL, 1.7e9, ?, ?, ?, ?)"
    sql(insert, "ada", "Ada", 0, ADA, "rim", RIM)
    sql(insert, "bo", "Bo", 1, document("character", id="bo", name="Bo"), None, None)
    sql("INSERT INTO campaigns VALUES ('rim', 'Rim', ?)", RIM)
    sql("INSERT INTO packs VALUES ('kit', 'Kit', ?)", document("pack", id="kit", name="Kit"))
    sql("INSERT INTO submissions VALUES (1, 'rim', 'ada', 'ada.json', 1.7e9, ?)", ADA)
    return home / "library.sqlite"


def test_it_opens_whole_and_unchanged_after_a_backup(file):
    before = contents(file)
    with closing(Library.open()) as library:
        assert [[each.id for each in library.summaries(shelf)] for shelf in (False, True)] == [
            ["ada"],
            ["bo"],
        ]
        assert (library.load("ada").health, library.evaluation("ada").ledger.budget) == (3, 175)
        assert library.campaign_last_seen("ada") is None
        assert [pack.name for pack in library.packs.all()] == ["Kit"]
        assert [each.character for each in Submissions(library.database).versions("rim", "ada")] == [
            library.load("ada")
        ]
        assert (library.play.load("ada"), len(library.revisions.of("ada"))) == (None, 1)
        assert Damage(library).find() == []
    (backup,) = file.parent.glob("backups/*-upgrade.sqlite")
    assert contents(file) == contents(backup) == before
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]


def test_a_migration_that_fails_midway_leaves_it_intact_and_the_retry_works(file, sql, tmp_path, monkeypatch):
    before, schema = contents(file), sql("SELECT sql FROM sqlite_master")
    folder = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    script = folder / "versions" / "0002_play_and_revisions.py"
    script.write_text(script.read_text("utf-8") + '    op.execute("DROP TABLE absent")\n', "utf-8")
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", folder)
        with pytest.raises(LibraryError, match="no such table"):
            Library.open()
    assert (contents(file), sql("SELECT sql FROM sqlite_master")) == (before, schema)
    with closing(Library.open()) as library:
        library.play.save("ada", "{}")
    assert contents(file) == before


def test_its_character_files_are_read_and_written_back_unchanged():
    assert json.loads(dump_character(parse_character(ADA, "ada"))) == json.loads(ADA)
