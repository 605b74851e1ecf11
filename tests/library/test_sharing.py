"""What else may happen to a library while it is open."""

from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.campaign_work import delete_campaign
from tangent_builder.library.gm.desk import DeskNotes
from tangent_builder.library.gm.submissions import Submissions
from tangent_builder.library.store import ChangedElsewhere
from tangent_builder.rulebook.schema.pack import Pack
from tests.support import plain


def test_showing_a_character_gives_a_stale_builder_no_leave_to_replace_it(library, other_window):
    mine = library.add(plain(id="ada", name="Ada"))
    other_window.save(other_window.load("ada").model_copy(update={"health": 5}))
    library.evaluation("ada")
    with pytest.raises(ChangedElsewhere):
        library.save(mine.model_copy(update={"health": 1}))


def test_a_pack_that_was_changed_elsewhere_is_kept_as_a_copy(library, other_window):
    base = library.packs.save(Pack(id="kit", name="Kit"))
    other_window.packs.save(Pack(id="kit", name="Theirs"), base)
    library.packs.save(Pack(id="kit", name="Mine"), base)
    assert [pack.name for pack in library.packs.all()] == ["Mine", "Theirs (changed elsewhere)"]


def test_nothing_is_written_once_a_newer_version_has_upgraded_it(library, sql):
    sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(LibraryError, match="newer version"):
        library.add(plain())
    assert sql("SELECT * FROM characters") == []


def test_a_save_into_a_deleted_file_is_not_called_saved(library, home):
    (home / "library.sqlite").unlink()
    with pytest.raises(LibraryError, match="moved or deleted"):
        library.add(plain())


def test_the_desks_notes_merge_and_go_with_their_campaign(library, other_window):
    library.campaigns.save(replace(core_campaign(), id="rim", name="Rim"))
    mine = DeskNotes(library.database).load("rim")
    mine.party |= {"ada", "bo"}
    DeskNotes(library.database).save("rim", mine)
    theirs = DeskNotes(other_window.database).load("rim")
    theirs.party.remove("bo")
    DeskNotes(other_window.database).save("rim", theirs)
    mine.reports["ada"] = ["Two\nlines"]
    DeskNotes(library.database).save("rim", mine)
    both = DeskNotes(library.database).load("rim")
    assert (both.party, both.reports) == ({"ada"}, {"ada": ["Two\nlines"]})
    delete_campaign(library.database, "rim")
    assert DeskNotes(library.database).load("rim").party == set()


def test_submissions_without_a_campaign_are_always_found(library, other_window):
    assert DeskNotes(library.database).draft_id() == DeskNotes(other_window.database).draft_id()
    Submissions(library.database).keep("forgotten", "ada", plain(), "ada.json")
    assert DeskNotes(other_window.database).draft_id() == "forgotten"
