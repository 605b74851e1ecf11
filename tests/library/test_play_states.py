import pytest

from tangent_builder.library.errors import LibraryError
from tangent_builder.library.play import PlayedElsewhere
from tests.support import plain


def test_play_state_follows_the_character_and_goes_when_it_is_purged(library, other_window, sql):
    ada = library.add(plain(id="ada", portrait="QUJD"))
    assert library.play.load("ada") is None
    library.play.save("ada", '{"karma": 2}')
    assert library.load("ada") == ada
    library.save(ada.model_copy(update={"health": 1}))
    library.trash("ada")
    library.restore("ada")
    assert other_window.play.load("ada") == '{"karma": 2}'
    library.trash("ada")
    library.purge("ada")
    assert [sql(f"SELECT * FROM {table}") for table in ("play_states", "revisions", "portraits")] == [[]] * 3
    with pytest.raises(LibraryError, match="no character"):
        library.play.save("ada", "{}")


def test_another_windows_state_is_not_replaced_until_it_has_been_read(library, other_window):
    library.add(plain(id="ada"))
    library.play.save("ada", "1")
    other_window.play.load("ada")
    other_window.play.save("ada", "2")
    with pytest.raises(PlayedElsewhere):
        library.play.save("ada", "3")
    assert library.play.load("ada") == "2"
    library.play.save("ada", "3")
    assert other_window.play.load("ada") == "3"
