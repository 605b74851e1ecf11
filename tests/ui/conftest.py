import random
from functools import partial

import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QMessageBox

from tangent_builder.ui.kit import messages
from tangent_builder.ui.shared.history import auto_backup
from tangent_builder.ui.shell import window
from tests.ui.player import Player, stock
from tests.ui.walk.walker import SEED

PATIENCE_MS = 60_000
ANSWER_MS = 10_000
NEVER_MS = 24 * 3_600_000


@pytest.fixture
def qtbot(qtbot):
    """A busy machine can outlast the usual five seconds."""
    for wait in ("waitUntil", "waitSignal", "waitActive"):
        setattr(qtbot, wait, partial(getattr(qtbot, wait), timeout=PATIENCE_MS))
    return qtbot


@pytest.fixture(autouse=True)
def nothing_by_the_clock(monkeypatch):
    """However slowly a test runs, no toast fades and no backup begins unless it asks for that."""
    monkeypatch.setattr(messages, "REMARK_MS", NEVER_MS)
    monkeypatch.setattr(messages, "OFFER_MS", NEVER_MS)
    monkeypatch.setattr(window, "FOLLOW_MS", NEVER_MS)
    monkeypatch.setattr(auto_backup, "FIRST_MS", NEVER_MS)


@pytest.fixture(autouse=True)
def the_same_dice_each_run(monkeypatch):
    """The window's dice have no seed, and a walk that they turn aside could not be walked again."""
    seed = random.Random.seed

    def seed_from_ours(generator, given=None):
        seed(generator, random.getrandbits(64) if given is None else given)

    random.seed(SEED)
    monkeypatch.setattr(random.Random, "seed", seed_from_ours)


@pytest.fixture(autouse=True)
def no_question_goes_unanswered(monkeypatch):
    """A question that a test did not expect fails it, and does not hang it."""
    ask = QMessageBox.exec

    def ask_briefly(box):
        ignored = []
        QTimer.singleShot(ANSWER_MS, box, lambda: (ignored.append(box.text()), box.reject()))
        answer = ask(box)
        assert not ignored
        return answer

    monkeypatch.setattr(QMessageBox, "exec", ask_briefly)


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


@pytest.fixture
def playing(start):
    def playing(character=None):
        if character:
            stock(character)
        player = start()
        player.click("Play")
        return player

    return playing
