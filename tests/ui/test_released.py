"""The window on the library that commit 3bea7ea left."""

from tests.support import install_released
from tests.ui.gm.gm import rows, sit_down

PIRATE = "381bb292-d2fd-44d8-8a42-967fecff88f1"


def test_play_goes_on_from_where_it_was(start, home):
    install_released("gm.sqlite", home)
    player = start()
    player.window.open("play", PIRATE)
    session = player.screen.session
    state = session.character.state
    assert not session.unreadable
    assert (state.health_lost, state.parts, state.round) == (20, {"torso": 13}, 3)
    assert ([each.id for each in state.conditions], list(state.fired.values())) == (["bleeding"], [1])
    assert [entry.title for entry in state.log][-3:] == ["Medium Rifle: hit for 16", "Round 2", "Round 3"]


def test_the_desk_has_the_party_that_was_handed_in(start, home):
    install_released("gm.sqlite", home)
    player = sit_down(start())
    assert sorted(rows(player, 1, 2)) == [
        ("Ilyrien Sael", "Ben"),
        ("Mara Voss", "Ann"),
        ("Pip Quillfeather", "Cat"),
        ("Shell Game", "Dan"),
        ("Tank", "Eve"),
    ]
