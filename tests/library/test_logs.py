"""The one file is the whole library, and no log beside it harms a file that is put in its place."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from tangent_builder.exchange.character_file import dump_character
from tangent_builder.library import logs
from tangent_builder.library.backups import BackupKind
from tangent_builder.library.damage import Damage
from tangent_builder.library.store import Library
from tests.support import install_released, plain

PIP = "4ffbeb15-e7b7-50c5-bd58-74a9edb9d041"
GMS = [
    "Fenara Rosden",
    "Guard Robot",
    "Ilyrien Sael",
    "Mara Voss",
    "Pip Quillfeather",
    "Pirate",
    "Shell Game",
    "Tank",
]
# The cache is so small that pages reach the file before the commit, as they do during one.
DIES_WHILE_SAVING = """
import os
from tangent_builder.library.store import Library
with Library.open().database.writing() as session:
    run = session.connection().exec_driver_sql
    run("PRAGMA cache_size = 1")
    run("UPDATE characters SET name = 'Half', document = zeroblob(200000)")
    os._exit(0)
"""


def names(folder=None):
    with closing(Library.open(folder)) as library:
        assert Damage(library).find() == []
        return sorted(library.look_at(each.id).name for each in library.summaries())


def make(folder, *people):
    with closing(Library.open(folder)) as library:
        for name in people:
            library.add(plain(name=name))
    return folder / "library.sqlite"


def leave_a_log(home, statement, *values):
    """As version 0.1.0 did when it was killed: the edit is only in the write-ahead log."""
    scratch = install_released("player.sqlite", home.with_name("running"))
    with closing(sqlite3.connect(scratch, isolation_level=None)) as running:
        running.execute(statement, values)
        shutil.copytree(scratch.parent, home)


def rename_pip(home):
    document = dump_character(plain(id=PIP, name="Pip Two"))
    leave_a_log(home, "UPDATE characters SET name = 'Pip Two', updated = updated + 9, document = ?", document)


def test_a_copy_taken_while_it_is_open_has_every_edit(library, home, tmp_path):
    library.add(plain(name="Ada"))
    assert [each.name for each in home.iterdir()] == ["library.sqlite"]
    (tmp_path / "copy").mkdir()
    shutil.copy(home / "library.sqlite", tmp_path / "copy")
    assert names(tmp_path / "copy") == ["Ada"]


@pytest.mark.parametrize("put_there", [shutil.copyfile, shutil.move], ids=["copied", "synced"])
@pytest.mark.parametrize("released", [False, True])
def test_a_file_put_over_an_open_library_is_the_library_from_then_on(
    library, home, tmp_path, put_there, released
):
    library.add(plain(name="Ada"))
    other = install_released("gm.sqlite", tmp_path / "b") if released else make(tmp_path / "b", "Bo")
    assert not library.database.changed_elsewhere()
    put_there(other, home / "library.sqlite")
    assert library.database.changed_elsewhere()
    library.add(plain(name="Zed"))
    assert names() == [*(GMS if released else ["Bo"]), "Zed"]


def test_a_save_that_was_cut_short_is_rolled_back(home):
    file = make(home, "Ada", "Bo")
    before = file.read_bytes()
    subprocess.run([sys.executable, "-c", DIES_WHILE_SAVING], check=True)
    assert file.read_bytes() != before
    assert names() == ["Ada", "Bo"]


@pytest.mark.parametrize("related", [False, True], ids=["a stranger", "one edit on"])
def test_the_journal_of_a_save_that_was_cut_short_spares_another_file(home, tmp_path, related):
    make(home, "Ada")
    if related:
        shutil.copytree(home, tmp_path / "b")
    other = make(tmp_path / "b", "Bo")
    subprocess.run([sys.executable, "-c", DIES_WHILE_SAVING], check=True)
    assert logs.beside(home / "library.sqlite", "-journal").exists()
    shutil.copyfile(other, home / "library.sqlite")
    assert names() == (["Ada", "Bo"] if related else ["Bo"])


def test_the_log_of_the_first_release_keeps_its_last_edits(home):
    rename_pip(home)
    assert b"Pip Two" not in (home / "library.sqlite").read_bytes()
    assert names() == ["Pip Two"]
    assert sorted(each.name for each in home.iterdir()) == ["backups", "library.sqlite"]


@pytest.mark.parametrize("platform", sorted({sys.platform, "win32"}))
def test_a_deletion_in_that_log_counts_where_the_file_is_known_to_be_untouched(home, monkeypatch, platform):
    monkeypatch.setattr(logs, "sys", SimpleNamespace(platform=platform))
    file = install_released("gm.sqlite", home)
    script = f"import os, sqlite3; c = sqlite3.connect({str(file)!r}, isolation_level=None)"
    subprocess.run(
        [
            sys.executable,
            "-c",
            f"{script}; c.execute(\"DELETE FROM characters WHERE name = 'Tank'\"); os._exit(0)",
        ],
        check=True,
    )
    if platform == "win32":
        assert names() == GMS
        with closing(Library.open()) as library:
            (kept,) = [each for each in library.backups.listed() if each.kind is BackupKind.LOG]
            assert sorted(library.backups.contents(kept.path).characters) == GMS[:-1]
    else:
        assert names() == GMS[:-1]


@pytest.mark.parametrize("released", [False, True])
def test_that_log_spares_another_file(home, tmp_path, released):
    rename_pip(home)
    other = install_released("gm.sqlite", tmp_path / "b") if released else make(tmp_path / "b", "Bo")
    shutil.copyfile(other, home / "library.sqlite")
    assert names() == (GMS if released else ["Bo"])


def test_that_log_does_not_roll_back_a_later_copy_of_the_same_library(home, tmp_path):
    rename_pip(home)
    with closing(sqlite3.connect(other := install_released("player.sqlite", tmp_path / "b"))) as later, later:
        document = dump_character(plain(id=PIP, name="Pip Three"))
        later.execute(
            "UPDATE characters SET name = 'Pip Three', updated = updated + 99, document = ?", [document]
        )
    shutil.copyfile(other, home / "library.sqlite")
    assert names() == ["Pip Three"]


def test_a_sound_library_that_a_discarded_log_would_have_made_is_kept_as_a_backup(home):
    leave_a_log(home, "DELETE FROM characters")
    assert names() == ["Pip Quillfeather"]
    with closing(Library.open()) as library:
        (kept,) = [each for each in library.backups.listed() if each.kind is BackupKind.LOG]
        assert library.backups.contents(kept.path).characters == []


def test_what_is_deleted_for_good_is_not_left_in_the_file(library, home):
    ada = library.add(plain(notes="I am the traitor. " * 500))
    library.trash(ada.id)
    library.purge(ada.id)
    assert b"traitor" not in (home / "library.sqlite").read_bytes()
