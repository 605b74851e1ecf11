import pytest
from PySide6.QtCore import QEvent

from tests.ui.player import Player, stock


@pytest.fixture
def start(qtbot, qapp):
    """Starts the program, on a file if one is given."""
    players = []

    def start(path=None):
        players.append(Player(qtbot, path))
        return players[-1]

    yield start
    for player in players:
        player.window.current.may_leave = lambda: True
        player.window.close()
        player.window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def editing(start):
    """Starts the program and opens this character from the library."""

    def editing(character):
        stock(character)
        player = start()
        player.click("Open")
        return player

    return editing
