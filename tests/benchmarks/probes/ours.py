"""The real `tangent`, watched until a moment: paint, usable, waiting, opened, editing, tour or everything."""

import sys
import threading
import traceback

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tangent_builder import cli
from tangent_builder.ui import app

from .readings import clocks, finish

MOMENT = sys.argv.pop()


def settle():
    """Until nothing is left to lay out, paint or work out while idle."""
    quiet_rounds = 0
    # A round that only delivers posted events, such as a request to paint, may count as quiet.
    while quiet_rounds < 4:
        busy = QApplication.eventDispatcher().processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
        quiet_rounds = 0 if busy else quiet_rounds + 1
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def press(widget, key):
    QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier))
    settle()


def slowest_key(grid):
    """By the clock, until the store has been imported behind the cards."""
    slowest = 0
    while "tangent_builder.library.store" not in sys.modules or threading.active_count() > 1:
        for key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            start = clocks()["wall"]
            press(grid, key)
            slowest = max(slowest, clocks()["wall"] - start)
    return slowest


def use(shell):
    settle()
    grid = shell.home.grid
    press(grid, Qt.Key.Key_Right)
    ready = clocks()
    assert grid.isVisible() and grid.currentIndex().row() == 1, "The cards do not answer a key."
    in_sight = [
        card
        for row, card in enumerate(grid.cards[:30])
        if grid.visualRect(grid.model().index(row, 0)).intersects(grid.viewport().rect())
    ]
    assert len(in_sight) >= 5 and all("evaluation" in vars(card) for card in in_sight), (
        "No cards are painted."
    )
    if MOMENT == "usable":
        finish(ready=ready)

    if MOMENT == "waiting":
        finish(slowest=slowest_key(grid))

    press(grid, Qt.Key.Key_Return)
    assert shell.current.id == "builder"
    if MOMENT == "opened":
        finish(ready=clocks())

    from . import building

    finish(steps=getattr(building, MOMENT)(shell, settle))


def guarded(shell):
    try:
        use(shell)
    except Exception:
        traceback.print_exc()
        QApplication.exit(1)


class WatchedShell(app.Shell):
    def __init__(self, make_first):
        super().__init__(make_first)
        # Queued ahead of the loading, this runs as soon as the whole first frame is on screen.
        self.first_painted.connect(self.go_on, Qt.ConnectionType.QueuedConnection)

    def go_on(self):
        if MOMENT == "paint":
            finish(ready=clocks())
        QTimer.singleShot(0, lambda: guarded(self))


app.Shell = WatchedShell
cli.main()
