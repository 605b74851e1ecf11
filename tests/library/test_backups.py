import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tangent_builder.library import backups
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.store import Library
from tests.support import plain


@pytest.fixture
def clock(monkeypatch):
    class Clock(datetime):
        time = datetime(2020, 1, 1, 8, tzinfo=UTC)

        @classmethod
        def now(cls, zone):
            return cls.time

    monkeypatch.setattr(backups, "datetime", Clock)
    return Clock


@pytest.fixture
def first(library, clock):
    library.add(plain(id="ada", name="Ada"))
    made = library.backups.make()
    clock.time += timedelta(minutes=1)
    return made


def roll_on(library, clock, times, **step):
    for _ in range(times):
        clock.time += timedelta(**step)
        library.backups.roll()


def test_one_is_due_after_an_hour_and_only_after_a_change(library, first, clock):
    roll_on(library, clock, 4, minutes=15)
    assert [f"{each.made:%H:%M}" for each in library.backups.listed()] == ["09:01", "08:00"]
    clock.time = datetime.now(UTC) + timedelta(days=1)
    roll_on(library, clock, 3, hours=2)
    assert len(library.backups.listed()) == 3


def test_the_newest_stay_and_the_last_of_each_day_and_month(library, first, clock):
    roll_on(library, clock, 8, days=31)
    roll_on(library, clock, 8, days=1)
    roll_on(library, clock, 6, hours=1)
    assert [f"{each.made:%m-%d %H}" for each in library.backups.listed()] == [
        *(f"09-13 {hour}" for hour in (14, 13, 12, 11, 10)),
        *(f"09-{day:02} 08" for day in (12, 11, 10, 9, 8, 7)),
        *(f"{day} 08" for day in ("08-05", "07-05", "06-04", "05-04", "04-03")),
    ]


def test_a_library_with_a_ruined_page_makes_none_and_removes_none(library, first, clock, sql, home):
    ((page,),) = sql("SELECT rootpage FROM sqlite_master WHERE name = 'revisions'")
    library.close()
    with (home / "library.sqlite").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(LibraryError, match="is damaged"):
        roll_on(library, clock, 1, days=400)
    assert list(library.backups.folder.iterdir()) == [first.path]


def test_copies_with_a_damaged_item_never_push_out_a_sound_one(library, first, clock, sql):
    sql("UPDATE characters SET document = x'7b'")
    roll_on(library, clock, 10, days=31)
    assert [each.kind for each in library.backups.listed()] == ["flawed", "flawed", "routine"]


def test_a_library_that_was_begun_again_does_not_wear_away_the_lost_one(library, clock, home):
    library.add(plain(name="Ada", description="x" * 19_000))
    lost = library.backups.make()
    library.close()
    (home / "library.sqlite").write_bytes(b"")
    with closing(Library.open()) as fresh:
        assert fresh.backups.make() is None
        fresh.add(plain(name="Bo"))
        roll_on(fresh, clock, 10, days=31)
        assert lost in fresh.backups.listed()


def test_a_restore_is_refused_while_another_process_is_saving(library, first, home):
    library.add(plain(name="Bo"))
    library.close()
    hold = "import sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.execute('BEGIN IMMEDIATE')"
    command = [sys.executable, "-c", f"{hold}; print(flush=True); input()", home / "library.sqlite"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with pytest.raises(LibraryError, match="another window"):
            library.backups.restore(first)
        other.communicate(b"\n")
    assert (len(library.summaries()), library.backups.listed()) == (2, [first])


@pytest.mark.parametrize("cause", ["newer version", "damaged"])
def test_a_backup_that_cannot_be_used_replaces_nothing(library, first, cause):
    library.close()
    if cause == "damaged":
        first.path.write_bytes(first.path.read_bytes()[:-4096] + b"\xff" * 4096)
    else:
        with closing(sqlite3.connect(first.path)) as copy, copy:
            copy.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(LibraryError, match=cause):
        library.backups.restore(first)
    assert (library.load("ada").name, library.backups.listed()) == ("Ada", [first])
