"""Each screen that saves, on a disk that is really full, read-only, locked or damaged."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel

from tangent_builder.exchange.character_file import dump_character, write_character
from tangent_builder.exchange.pack_file import read_pack
from tangent_builder.exchange.readings import read_with_report
from tangent_builder.library import connections
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.store import Library
from tests.support import plain
from tests.ui.gm.gm import drop, rows, sit_down, submit
from tests.ui.homebrew.conftest import Author
from tests.ui.player import in_library, stock

resource = pytest.importorskip("resource")
NOBODY = 65534


@contextmanager
def full(_anywhere=None):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield "the disk is full"
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def locked(player):
    with closing(sqlite3.connect(player.window.library.database.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield "is locked"


@contextmanager
def damaged(player):
    file = player.window.library.database.path
    player.window.library.close()
    sound = file.read_bytes()
    file.write_bytes(b"not a database" * 1000)
    yield "is damaged"
    assert file.read_bytes() == b"not a database" * 1000
    player.window.library.close()
    file.write_bytes(sound)


@contextmanager
def as_a_user():
    """Permissions do not stop root."""
    was = os.getresuid()
    if was[1] == 0:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(*was)


@contextmanager
def read_only(folder):
    for each in (*folder.iterdir(), folder):
        each.chmod(0o555)
    try:
        yield "[Aa]llows? writing"
    finally:
        for each in (*folder.iterdir(), folder):
            each.chmod(0o755)


@pytest.fixture(params=[full, locked, damaged])
def trouble(request, monkeypatch):
    monkeypatch.setattr(connections, "LOCK_WAIT_SECONDS", 0.01)
    return request.param


@pytest.fixture
def open_folder():
    """One that another user can reach, as the folders of pytest are not."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o777)
    yield folder
    folder.chmod(0o777)
    shutil.rmtree(folder)


def notice(player):
    return player.screen.notice.findChild(QLabel).text() if player.screen.notice.isVisible() else ""


def test_the_builder_keeps_the_work_and_exports_it(editing, trouble, tmp_path):
    player = editing(plain(name="Ada"))
    with trouble(player) as cause:
        player.fill("Name", "Bo")
        assert cause in notice(player)
    player.press("Ctrl+Shift+E")
    player.choose_file(tmp_path / "rescued.tangent.json")
    assert read_with_report(tmp_path / "rescued.tangent.json")[0].name == "Bo"
    assert [each.name for each in in_library()] == ["Ada"]
    player.click("Try again")
    assert (notice(player), [each.name for each in in_library()]) == ("", ["Bo"])


def test_play_goes_on_and_is_saved_later(start, trouble):
    stock(plain(id="ada"))
    player = start()
    player.window.open("play", "ada")
    before = player.screen.session.character.state.round
    with trouble(player) as cause:
        player.click("Next round")
        assert cause in notice(player)
    assert player.window.library.play.load("ada") is None
    player.click("Try again")
    assert f'"round":{before + 1}' in player.window.library.play.load("ada")


def test_homebrew_keeps_a_new_entry_and_exports_it(start, trouble, tmp_path):
    gm = Author(player := start())
    gm.new_pack("Rim")
    with trouble(player) as cause:
        gm.new("Feature", "Knack")
        gm.fill("Cost in BP", "7")
        assert cause in notice(player)
        assert gm.status() == "✗ Not saved"
        player.answer_next_question("Cancel")
        assert not player.window.go_home()
    player.click("Export pack…")
    player.choose_file(tmp_path / "rescued.json")
    assert (read_pack(tmp_path / "rescued.json").features[0].bp, gm.stored().features) == (7, ())
    player.click("Try again")
    assert (gm.status(), gm.stored().features[0].bp) == ("✓ Saved", 7)


def test_the_desk_says_so_and_keeps_what_it_had(start, trouble, tmp_path):
    player = sit_down(start())
    drop(player, submit(tmp_path, "ada"))
    late = submit(tmp_path, "bo")
    with trouble(player) as cause:
        drop(player, late)
        assert cause in player.read_message()
    assert rows(player, 1) == [("Ada",)]
    drop(player, late)
    assert sorted(rows(player, 1)) == [("Ada",), ("Bo",)]


def test_the_window_starts_on_a_full_disk_and_saves_once_there_is_room(start):
    stock(plain(name="Ada"))
    with full() as cause:
        player = start()
        player.click("Open")
        assert player.screen.subject().record.name == "Ada"
        player.fill("Name", "Bo")
        assert cause in notice(player)
    player.click("Try again")
    assert [each.name for each in in_library()] == ["Bo"]


def test_an_export_to_a_full_disk_leaves_the_old_file_and_nothing_else(editing, tmp_path):
    (folder := tmp_path / "out").mkdir()
    write_character(plain(name="New", health=1), path := folder / "old.tangent.json")
    player = editing(plain(name="New"))
    player.press("Ctrl+Shift+E")
    player.shown(QFileDialog)[0].setOption(QFileDialog.Option.DontConfirmOverwrite)
    with full():
        player.choose_file(path)
    assert "old.tangent.json: cannot be written" in player.read_message()
    assert (read_with_report(path)[0].health, list(folder.iterdir())) == (1, [path])


def test_an_export_never_replaces_the_library(editing, home):
    player = editing(plain(name="Ada"))
    player.press("Ctrl+Shift+E")
    player.shown(QFileDialog)[0].setOption(QFileDialog.Option.DontConfirmOverwrite)
    player.choose_file(home / "library.sqlite")
    assert "is your library" in player.read_message()
    assert len(in_library()) == 1


@pytest.mark.skipif(not hasattr(os, "setresuid"), reason="It changes user as Linux does.")
class TestReadOnly:
    @pytest.fixture
    def file(self, open_folder):
        stock(plain())  # Loads all that an open needs, which the other user may be unable to read.
        with as_a_user(), closing(Library.open(open_folder)) as library:
            library.add(plain(id="ada", name="Ada"))
        return open_folder / "library.sqlite"

    @pytest.mark.parametrize(
        ("hindrance", "beside"),
        [(full, None), (read_only, None), (read_only, ("-wal",)), (read_only, ("-wal", "-shm"))],
        ids=["full", "read-only", "copied with a log", "left by a kill"],
    )
    def test_every_edit_is_read_and_saving_works_again_later(self, file, hindrance, beside):
        folder = file.parent / "left behind"
        with as_a_user():
            folder.mkdir()
            with closing(sqlite3.connect(file, isolation_level=None)) as earlier_version:
                earlier_version.execute(f"PRAGMA journal_mode = {'WAL' if beside else 'DELETE'}")
                document = dump_character(plain(id="ada", name="Ada Two"))
                earlier_version.execute("UPDATE characters SET name = 'Ada Two', document = ?", [document])
                for suffix in ("", *(beside or ())):
                    shutil.copy(f"{file}{suffix}", folder)
            assert (b"Ada Two" in (folder / file.name).read_bytes()) == (not beside)
            with hindrance(folder) as cause:
                library = Library.open(folder)
                assert [each.name for each in library.summaries()] == ["Ada Two"]
                edited = library.load("ada").model_copy(update={"health": 2})
                with pytest.raises(LibraryError, match=cause):
                    library.save(edited)
                assert library.evaluation("ada").record.name == "Ada Two"
            with closing(library):
                library.save(edited)
                assert [library.load(each.id) for each in library.summaries()] == [edited]

    def test_a_file_is_read_and_takes_the_edit_once_it_is_allowed(self, file):
        file.chmod(0o444)
        with as_a_user(), closing(Library.open(file.parent)) as library:
            edited = library.load("ada").model_copy(update={"health": 2})
            with pytest.raises(LibraryError, match="is read-only"):
                library.save(edited)
            for each in file.parent.iterdir():
                each.chmod(0o644)
            library.save(edited)
            assert library.load("ada").health == 2
