import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import amending
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.play import PlayedElsewhere
from tangent_builder.library.play_format import parse_state
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rulebook.amendments import Amendments, house_numbers
from tangent_builder.rules import evaluate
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


def test_wounds_that_were_stored_without_their_maximum_keep_their_points(library):
    """Ruling P8, for a state of version 0.1.0 whose character is edited before it is played again."""
    ada = library.add(plain(id="ada"))
    library.play.save("ada", '{"health_lost": 12}')
    library.save(tougher := ada.model_copy(update={"health": 4}))
    now = evaluate(tougher)
    assert CharacterInPlay(now, parse_state(library.play.load("ada"), now)).pools["health"][2:] == (18, 50)


def test_those_points_are_counted_under_the_characters_campaign(library):
    """With a base of 40, 12 lost leaves 28, and four steps of 5 make the maximum 60."""
    key = next(key for key, each in house_numbers().items() if each.path == "numbers.health_base")
    rim = library.campaigns.save(amending(core_campaign(), Amendments.of({key: 40}, {})))
    ada = library.add(plain(id="ada"), rim.id)
    library.play.save("ada", '{"health_lost": 12}')
    library.save(ada.model_copy(update={"health": 4}))
    now = library.evaluation("ada")
    assert CharacterInPlay(now, parse_state(library.play.load("ada"), now)).pools["health"][2:] == (28, 60)
