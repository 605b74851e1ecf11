import subprocess
import sys
from uuid import UUID

import pytest

from tangent_builder.character.edits import add_feature, combine, put, set_ability
from tangent_builder.character.model import MAX_LINE, Character
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.store import ChangedElsewhere
from tests.support import case, plain


def names(library, trashed=False):
    return [summary.name for summary in library.summaries(trashed)]


def test_a_character_comes_back_as_it_went_in(library, other_window):
    added = library.add(case("soldier"))
    assert UUID(added.id)
    assert other_window.load(added.id) == case("soldier").model_copy(update={"id": added.id})


def test_summaries_describe_each_character_newest_first(library):
    first = library.add(plain(name="Ada", player="Sam"))
    library.add(plain(name="Bo"))
    assert names(library) == ["Bo", "Ada"]
    library.save(put(("species",), "other")(first))
    assert library.summaries()[0][:7] == (first.id, "Ada", "Sam", "other", "urban", "planetary", "merchant")


@pytest.mark.parametrize("name", ["Robert'); DROP TABLE characters;--", "100%_", "霧島", "a\x00b"])
def test_a_name_is_only_text(library, name):
    library.add(plain(name=name))
    library.add(plain(name=name))
    assert names(library) == [f"{name} (2)", name]


def test_adding_never_overwrites(library):
    for health in (1, 2, 3):
        library.add(plain(id="same", name="Ada", health=health))
    assert names(library) == ["Ada (3)", "Ada (2)", "Ada"]
    assert library.load("same").health == 1


def test_an_id_in_the_trash_is_taken_but_a_name_there_is_free(library):
    library.trash(library.add(plain(id="same", name="Ada")).id)
    again = library.add(plain(id="same", name="Ada"))
    assert (again.id == "same", again.name) == (False, "Ada")
    library.restore("same")
    assert library.load("same").name == "Ada (2)"


def test_new_characters_stay_unnamed(library):
    assert [library.add(Character()).name for _ in range(2)] == ["", ""]


def test_the_longest_name_can_be_duplicated(library):
    copy = library.duplicate(library.add(plain(name="x" * MAX_LINE)).id)
    assert library.load(copy.id).name.endswith("x (copy)")


def test_a_duplicate_is_its_own_character(library):
    original = library.add(plain(name="Ada", health=1))
    library.save(put(("health",), 5)(library.duplicate(original.id)))
    library.duplicate(original.id)
    assert names(library) == ["Ada (copy) (2)", "Ada (copy)", "Ada"]
    assert library.load(original.id).health == 1


def test_trash_restore_and_purge(library):
    ada = library.add(plain(name="Ada"))
    with pytest.raises(LibraryError, match="not in the trash"):
        library.purge(ada.id)
    library.trash(ada.id)
    assert (names(library), names(library, trashed=True)) == ([], ["Ada"])
    library.restore(ada.id)
    assert (names(library), library.load(ada.id)) == (["Ada"], ada)
    library.trash(ada.id)
    library.purge(ada.id)
    with pytest.raises(LibraryError, match="no character"):
        library.load(ada.id)


def test_two_windows_edits_to_different_parts_are_joined(library, other_window):
    ada = library.add(plain(name="Ada", features=[{"id": "quick"}]))
    theirs = combine(put(("health",), 1), set_ability("agility", 2), add_feature("tough"))
    other_window.save(theirs(other_window.load(ada.id)))
    saved = library.save(combine(put(("notes",), "x"), set_ability("wisdom", 1), add_feature("dodge"))(ada))
    assert (saved.health, saved.notes, saved.abilities) == (1, "x", {"agility": 2, "wisdom": 1})
    assert [each.id for each in saved.features] == ["quick", "tough", "dodge"]
    assert [library.load(each.id) for each in library.summaries()] == [saved]


@pytest.mark.parametrize(("keep_mine", "kept", "in_history"), [(True, 2, 1), (False, 1, 2)])
def test_a_clash_saves_nothing_until_it_is_settled(library, other_window, keep_mine, kept, in_history):
    ada = library.add(plain(name="Ada"))
    other_window.save(put(("health",), 1)(other_window.load(ada.id)))
    with pytest.raises(ChangedElsewhere):
        library.save(mine := put(("health",), 2)(ada))
    assert library.look_at(ada.id).health == 1
    library.settle(mine, keep_mine=keep_mine)
    now, last, *_ = (library.revisions.load(ada.id, each.number) for each in library.revisions.of(ada.id))
    assert (now.health, last.health, names(library)) == (kept, in_history, ["Ada"])


def test_taking_turns_makes_no_copies(library, other_window):
    ada = library.add(plain(name="Ada"))
    for health, window in enumerate([other_window, library, other_window], 1):
        window.save(put(("health",), health)(window.load(ada.id)))
    assert names(library) == ["Ada"]


@pytest.mark.parametrize("purged", [False, True])
def test_an_edit_brings_back_what_another_window_deleted(library, other_window, purged):
    ada = library.add(plain(name="Ada"))
    other_window.trash(ada.id)
    if purged:
        other_window.purge(ada.id)
    library.save(put(("health",), 2)(ada))
    assert names(other_window) == ["Ada"]


@pytest.mark.parametrize("name", ["x" * (MAX_LINE + 1), "\ud83d"], ids=["too long", "half an emoji"])
def test_what_could_not_be_loaded_again_is_not_saved(library, name):
    ada = library.add(plain(name="Ada"))
    with pytest.raises(LibraryError, match="not saved"):
        library.save(put(("name",), name)(ada))
    assert library.load(ada.id) == ada


def test_a_save_outlives_a_crash_and_a_current_library_needs_no_alembic(library):
    library.add(plain(id="ada"))
    script = """
import os, sys
from tangent_builder.library.store import Library
library = Library.open()
library.save(library.load("ada").model_copy(update={"health": 7}))
os._exit("alembic" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert library.load("ada").health == 7
