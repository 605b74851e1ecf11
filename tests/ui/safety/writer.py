"""The app as a process of its own: `python -m tests.ui.safety.writer` takes orders on its standard input.

It imports everything once and forks a fresh app for each order, since a start costs far more than a trial.
"""

import importlib
import os
import sys
import traceback
from itertools import count, cycle
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication, QLineEdit

from tangent_builder.home import LIBRARY_FILE, data_home
from tangent_builder.library.backups import Backups
from tangent_builder.ui.app import open_window
from tangent_builder.ui.encounters.screen import PAGES
from tangent_builder.ui.kit import worker
from tangent_builder.ui.shared.history import auto_backup
from tangent_builder.ui.shared.importing import import_files


def say(*words):
    os.write(1, f"{' '.join(map(str, words))}\n".encode())


def edit(character_id, prefix, edits):
    """Edits a text again and again, and reports each version that the window calls saved.

    The prefix "player" picks that field, and any other the name.
    """
    app, window = started()
    window.open("builder", character_id)
    builder = window.current
    (field,) = [
        each
        for each in builder.findChildren(QLineEdit)
        if each.accessibleName() == ("Player" if prefix == "player" else "Name")
    ]
    app.processEvents()
    say("ready")
    for number in range(int(edits)) if int(edits) else count():
        field.selectAll()
        QApplication.clipboard().setText(f"{prefix}.{number}")
        field.paste()
        say("saved" if builder.header.saved.text() == "✓ Saved" else "refused", field.text())
        if number % 5 == 4:  # Painting would take most of the time, and so most of the kills.
            app.processEvents()


def fight(_name, prefix, _edits):
    """Writes on in the log of the open encounter's fight, and reports each entry that is called saved."""
    app, window = started()
    window.open("encounters")
    screen = window.current
    screen.tabs.setCurrentIndex(PAGES.index("Run"))
    app.processEvents()
    say("ready")
    for number in count():
        screen.page.edited.emit("Note", screen.preparer.fight.logged(f"{prefix}.{number}").encounter)
        say("saved" if screen.saved.text() == "✓ Saved" else "refused", f"{prefix}.{number}")
        if number % 5 == 4:
            app.processEvents()


def bring(path, _prefix, _edits):
    """Imports a file through the window."""
    app, window = started()
    window.library.summaries()
    say("ready")
    import_files(window, [Path(path)])
    say("saved", "all")
    app.exec()


def restore(_name, _prefix, _edits):
    """Goes back and forth between the two oldest backups."""
    backups = Backups(data_home() / LIBRARY_FILE)
    oldest = backups.listed()[-2:]
    say("ready")
    for backup in cycle(oldest):
        backups.restore(backup)
        say("saved", "one")


def started():
    app = QApplication([])
    window = open_window()
    while window.current.__class__.__name__ != "LibraryScreen":
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    return app, window


def serve():
    for module in ("ui.menus", "ui.library.screen", "ui.builder.screen"):
        importlib.import_module(f"tangent_builder.{module}")
    importlib.import_module("tangent_builder.campaign.campaign").core_campaign()
    # Backups are made all the while, so that kills land in those too.
    auto_backup.FIRST_MS = auto_backup.EVERY_MS = worker.POLL_MS = 1
    backups = importlib.import_module("tangent_builder.library.backups")
    backups.INTERVAL *= 0
    for order in sys.stdin:
        if not (child := os.fork()):
            try:
                say(os.getpid())
                job, *arguments = order.split()
                {"edit": edit, "fight": fight, "import": bring, "restore": restore}[job](*arguments)
            except BaseException:
                traceback.print_exc()
            os._exit(0)
        os.waitpid(child, 0)
        say("ended")


if __name__ == "__main__":
    serve()
