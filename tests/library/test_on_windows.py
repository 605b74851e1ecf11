"""What Windows does in its own way, tried on every system."""

import os
from contextlib import closing
from datetime import datetime
from pathlib import PureWindowsPath

import pytest

from tangent_builder.library import backups
from tangent_builder.library.connections import connect
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.store import Library
from tests.support import held_open, plain


@pytest.mark.skipif(os.name == "nt", reason="It would look for that server.")
def test_sqlite_is_given_the_path_of_a_share_as_it_is(tmp_path, monkeypatch):
    """Here that is the name of one file."""

    class OnShare(PureWindowsPath):
        def absolute(self):
            return self

    monkeypatch.chdir(tmp_path)
    with closing(connect(OnShare("//den/games/library.sqlite"), "create")) as connection:
        connection.execute("CREATE TABLE made (a)")
    assert [each.name for each in tmp_path.iterdir()] == [r"\\den\games\library.sqlite"]


def test_a_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "Łucja's 100%20 #1 & co"
    with closing(Library.open(folder)) as library:
        library.add(plain(name="Ada"))
        library.export_everything(folder / "all é.tangent-backup")
        assert library.backups.contents(folder / "all é.tangent-backup").characters == ["Ada"]


def test_a_restore_over_a_library_that_is_open_elsewhere_says_so(library, home):
    library.add(plain(name="Ada"))
    backup = library.backups.make()
    library.add(plain(name="Bo"))
    with held_open(home / "library.sqlite"), pytest.raises(LibraryError, match="used: it is open in another"):
        library.backups.restore(backup)
    assert len(library.summaries()) == 2


def test_an_old_backup_that_is_open_does_not_fail_a_new_one(library, monkeypatch):
    library.add(plain(name="Ada"))
    old = library.backups.make()
    monkeypatch.setattr(backups, "_surplus", lambda newest_first: set(newest_first[1:]))
    with held_open(old.path):
        new = library.backups.make()
    assert library.backups.listed() == [new, old]


def test_two_backups_in_one_tick_of_the_clock_are_both_kept(library, monkeypatch):
    class Stopped(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(2027, 1, 1, tzinfo=zone)

    library.add(plain(name="Ada"))
    monkeypatch.setattr(backups, "datetime", Stopped)
    first, second = library.backups.make(), library.backups.make()
    assert library.backups.listed() == [second, first]
