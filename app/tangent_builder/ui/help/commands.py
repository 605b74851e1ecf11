"""The Help menu. What it shows is imported when it is first asked for."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QHelpEvent, QMouseEvent, QWindow
from PySide6.QtWidgets import QApplication, QWidget

from tangent_builder.ui.kit.settings import HOVER_HELP
from tangent_builder.ui.shell.window import Shell


def add_help(shell: Shell) -> None:
    def show(key: str) -> None:
        from .window import help_window

        help_window(shell).open_at(key)

    def switch_hover() -> None:
        HOVER_HELP.set("on" if hover.isChecked() else "off")

    shell.help_wanted.connect(show)
    shell.add_command("Help", "&How Tangent works", lambda: show("basics"), "F1")
    shell.add_command("Help", "&Explain this screen", lambda: show("screen"), "Shift+F1")
    shell.add_command("Help", "&Glossary", lambda: show("glossary"))
    shell.add_command("Help", "&Rulings", lambda: show("rulings"))
    hover = shell.add_command("Help", "Explain &words on hover", switch_hover)
    hover.setCheckable(True)
    hover.setChecked(HOVER_HELP.get() == "on")
    TipWatcher(shell)


class TipWatcher(QObject):
    """Adds to the tooltip of whichever widget is under the pointer, or has the focus.

    A filter on the application would run for every event of every object. This one sees the pointer in
    the active window, and follows it from widget to widget.
    """

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._asking = shell, False
        self._watch_window(shell.windowHandle())
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusWindowChanged.connect(self._watch_window)
            app.focusChanged.connect(self._watch_focus)

    def _watch_window(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def _watch_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and new.toolTip():
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseMove and isinstance(watched, QWindow) and isinstance(event, QMouseEvent):
            top = QWidget.find(watched.winId())
            if under := top and top.childAt(event.position().toPoint()):
                under.installEventFilter(self)
        elif kind in (QEvent.Type.Leave, QEvent.Type.FocusOut) and isinstance(watched, QWidget):
            watched.removeEventFilter(self)
        elif isinstance(event, QHelpEvent) and kind == QEvent.Type.ToolTip and isinstance(watched, QWidget):
            return self._explain(watched, event)
        return False

    def _explain(self, widget: QWidget, event: QHelpEvent) -> bool:
        if self._asking or HOVER_HELP.get() == "off":
            return False
        from .tips import show_tip

        self._asking = True  # The widget is asked for its own tooltip with this same event.
        try:
            show_tip(self._shell, widget, event)
        finally:
            self._asking = False
        event.accept()
        return True
