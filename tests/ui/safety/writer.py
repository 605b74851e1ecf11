"""The app as a process of its own: `python -m tests.ui.safety.writer` takes orders on its standard input.

It imports everything once and forks a fresh app for each order, since a start costs far more than a trial.
"""

import importlib
import os
import sys
import traceback
from itertools import count

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QLineEdit

from tangent_builder.ui import characters
from tangent_builder.ui.app import open_window
from tangent_builder.ui.history import upkeep


def say(*words):
    os.write(1, f"{' '.join(map(str, words))}\n".encode())


def edit(character_id, prefix, edits):
    """Renames the character again and again, and reports each name that the window calls saved."""
    app = QApplication([])
    window = open_window()
    while window.current.__class__.__name__ != "LibraryScreen":
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    characters.edit(window, character_id)
    builder = window.current
    (field,) = [each for each in builder.findChildren(QLineEdit) if each.accessibleName() == "Name"]
    app.processEvents()
    say("ready")
    for number in range(int(edits)) if int(edits) else count():
        field.selectAll()
        QApplication.clipboard().setText(f"{prefix}.{number}")
        field.paste()
        say("saved" if builder.rail.saved.text() == "✓ Saved" else "refused", builder.editor.record.name)
        if number % 5 == 4:  # Painting would take most of the time, and so most of the kills.
            app.processEvents()


def serve():
    for module in ("ui.parts", "ui.builder", "ui.steps.concept", "library.store"):
        importlib.import_module(f"tangent_builder.{module}")
    importlib.import_module("tangent_builder.rules.campaign").core_campaign()
    # Backups are made all the while, so that kills land in those too.
    upkeep.FIRST_MS = upkeep.EVERY_MS = upkeep._POLL_MS = 1
    backups = importlib.import_module("tangent_builder.library.backups")
    backups.INTERVAL *= 0
    for order in sys.stdin:
        if not (child := os.fork()):
            try:
                say(os.getpid())
                edit(*order.split())
            except BaseException:
                traceback.print_exc()
            os._exit(0)
        os.waitpid(child, 0)
        say("ended")


if __name__ == "__main__":
    serve()
