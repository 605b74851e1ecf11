"""Uses the desk as a GM does."""

import time

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from tangent_builder.exchange.character_file import write_character
from tests.support import plain


def submit(folder, file, **keys):
    folder.mkdir(exist_ok=True)
    path = folder / f"{file}.tangent.json"
    write_character(plain(**{"name": file.title(), "id": file} | keys), path)
    return path


def let_go(player, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    player.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys))


def until(player, condition):
    def check():
        time.sleep(0.02)  # qtbot waits without letting other threads run.
        return bool(condition())

    player.qtbot.waitUntil(check)


def finish(player):
    until(player, lambda: not player.screen.jobs.busy)
    player.settle()


def drop(player, *paths):
    let_go(player, *paths)
    finish(player)


def sit_down(player):
    player.press("Ctrl+G")
    finish(player)
    return player


def rows(player, *columns):
    """The verdict and the name, or these columns."""
    model = player.screen.review.table.model()
    return [tuple(model.index(r, c).data() for c in columns or (0, 1)) for r in range(model.rowCount())]


def choose(player, name):
    player.click_row(player.screen.review.table, rows(player, 1).index((name,)))


def copied_reply(player):
    player.click("Copy reply")
    return QApplication.clipboard().text()


def changes_shown(view):
    view.tabs.setCurrentWidget(view.changes)
    text = view.changes.toPlainText()
    view.tabs.setCurrentIndex(0)
    return text
