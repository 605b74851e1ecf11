from types import SimpleNamespace

import pytest

from tangent_builder.character.model import Award
from tangent_builder.library import rows
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.versions import revisions
from tests.support import plain

MINUTE, DAY = 60, 86_400
AWARD = Award.model_validate({"points": 5, "spent": {"health": 1}})


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=20_000.0 * DAY, time=lambda: clock.now)
    for module in (revisions, rows):
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.fixture
def edit(library, clock):
    library.add(plain(id="ada", name="Ada"))

    def edit(after, window=library, **keys):
        clock.now += after
        return window.save(window.load("ada").model_copy(update=keys))

    return edit


def healths(library):
    return [library.revisions.load("ada", each.number).health for each in library.revisions.of("ada")]


def test_a_run_of_edits_is_one_revision_until_a_pause_or_another_sitting(library, other_window, edit):
    for health in (1, 2, 3):
        edit(MINUTE, health=health)
    assert healths(library) == [3, 0]
    edit(10 * MINUTE, health=4)
    edit(1, health=5)
    edit(1, other_window, health=6)
    edit(DAY, health=6)
    assert healths(library) == [6, 5, 3, 0]


def test_a_long_run_is_kept_every_half_hour(library, edit):
    for health in range(1, 9):
        edit(5 * MINUTE, health=health)
    assert healths(library) == [8, 6, 0]


def test_every_award_keeps_a_revision_and_no_build_is_stored_folded(library, edit):
    edit(1, health=2)
    edit(1, awards=(AWARD,))
    record = edit(1, awards=(AWARD, AWARD))
    assert library.evaluation("ada").character.health == 4
    edit(1, awards=())
    listed = library.revisions.of("ada")
    assert [each.reason for each in listed] == ["", "award-removed", "award", "award", "edits"]
    library.revert("ada", listed[1].number)
    assert library.load("ada") == library.evaluation("ada").record == record
    for copy in (library.duplicate("ada"), library.duplicate("ada", listed[1].number)):
        stored = library.load(copy.id)
        assert (stored.health, stored.awards) == (2, (AWARD, AWARD))


def test_a_restore_can_be_restored_and_takes_no_other_characters_name(library, edit):
    renamed = edit(1, name="Bo", health=1)
    library.add(plain(id="other", name="Ada"))
    first = library.revisions.of("ada")[-1].number
    replaced = library.revert("ada", first)
    assert (library.load("ada").name, library.load("ada").health) == ("Ada (2)", 0)
    library.revert("ada", replaced)
    assert library.load("ada") == renamed
    with pytest.raises(LibraryError, match="no longer"):
        library.revert("other", first)


def test_old_revisions_thin_to_awards_and_one_a_day_within_a_bound(library, edit, monkeypatch):
    monkeypatch.setattr(revisions, "NEWEST_KEPT", 2)
    monkeypatch.setattr(revisions, "MOST_KEPT", 5)
    edit(1, awards=(AWARD,), health=1)
    for day in (10, 20, 30, 40):
        edit(DAY, health=day)
        edit(20 * MINUTE, health=day + 1)
    assert healths(library) == [41, 40, 31, 30, 21, 0]


def test_a_portrait_is_stored_once_and_goes_with_its_last_revision(library, edit, sql, monkeypatch):
    portrait = "QUJD" * 5000
    for health in range(4):
        edit(DAY, portrait=portrait, health=health)
    assert sql("SELECT count(*) FROM portraits") == [(1,)]
    assert sql("SELECT max(length(document)) < 5000 FROM revisions") == [(1,)]
    assert library.revisions.load("ada", library.revisions.of("ada")[1].number).portrait == portrait
    monkeypatch.setattr(revisions, "NEWEST_KEPT", 1)
    monkeypatch.setattr(revisions, "MOST_KEPT", 1)
    edit(DAY, portrait="")
    edit(DAY, health=9)
    assert sql("SELECT count(*) FROM portraits") == [(0,)]
