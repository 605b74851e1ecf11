"""The real `tangent`, watched until a moment: paint, cards, opened, desk, editing, typing or everything."""

import sys
import traceback
from time import process_time, sleep

from tangent_builder import cli
from tangent_builder.cli.window import drop_import_hook

from .readings import finish

# isort: split
# The order is the program's own: the command, then Qt, then the window without PySide's hook.
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

drop_import_hook()

from tangent_builder.ui import app  # noqa: E402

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


def open_desk(shell):
    start = process_time()
    shell.open("desk")
    settle()
    while not shell.current.queue.whole or shell.current.jobs.busy:
        sleep(0.005)
        settle()
    assert len(shell.current.queue.cases) == 6 and shell.current.review.case.evaluation
    finish(ready=process_time() - start)


def use(shell):
    settle()
    if MOMENT == "desk":
        open_desk(shell)
    grid = shell.home.grid
    press(grid, Qt.Key.Key_Right)
    ready = process_time()
    assert grid.isVisible() and grid.currentIndex().row() == 1, "The cards do not answer a key."
    in_sight = [
        card
        for row, card in enumerate(grid.cards[:30])
        if grid.visualRect(grid.model().index(row, 0)).intersects(grid.viewport().rect())
    ]
    assert len(in_sight) >= 5 and all("evaluation" in vars(card) for card in in_sight), (
        "No cards are painted."
    )
    if MOMENT == "cards":
        finish(ready=ready)

    press(grid, Qt.Key.Key_Return)
    assert shell.current.id == "builder"
    if MOMENT == "opened":
        finish(ready=process_time())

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
            finish(ready=process_time())
        QTimer.singleShot(0, lambda: guarded(self))


app.Shell = WatchedShell
cli.main()
