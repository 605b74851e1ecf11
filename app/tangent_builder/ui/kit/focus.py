"""The keyboard: where the focus goes on Tab and when its button is switched off, and the delete key."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QLayout, QWidget

DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
"""The key that a Mac calls delete is Backspace."""


def enable(control: QWidget, on: bool, fallback: QWidget) -> None:
    """Qt would hand the focus to the next button, which one Enter too many would then press."""
    if not on and control.hasFocus():
        fallback.setFocus()
    control.setEnabled(on)


def holds_focus(part: QWidget) -> bool:
    """Not by `QWidget.focusWidget`, which in PySide makes the asker the owner of what it returns."""
    focused = QApplication.focusWidget()
    return focused is not None and part.isAncestorOf(focused)


def tab_in_order(*parts: QWidget) -> None:
    """Makes Tab go from the first control through the others, and through those laid out inside a part.

    Qt puts a control that is made late at the end of the window's order, wherever it is shown. To put some
    ahead of a control, name that one both first and last.
    """
    stops = [stop for part in parts for stop in _tab_stops(part)]
    for whole in filter(QWidget.focusProxy, stops):
        # Qt leaves the viewport of its last list behind, where it would draw Shift+Tab to that list.
        areas: list[QAbstractScrollArea] = list(whole.findChildren(QAbstractScrollArea))
        for area in areas:
            area.viewport().setFocusProxy(None)  # type: ignore[arg-type]
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def _tab_stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from _tab_stops(item.widget() or item.layout())
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from _tab_stops(part.layout())


def on_delete_key(view: QWidget, remove: Callable[[], object]) -> None:
    """While it has the focus, and once for each press, however long the key is held."""
    shortcut = QShortcut(view)
    shortcut.setKeys([QKeySequence(key) for key in DELETE_KEYS])
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.setAutoRepeat(False)
    shortcut.activated.connect(remove)
