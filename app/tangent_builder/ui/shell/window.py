"""The frame of the window: it shows one screen at a time, and offers the commands that suit it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QEvent, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QStackedWidget

from tangent_builder.library.errors import LibraryError
from tangent_builder.text import either
from tangent_builder.ui.kit.document import UndoHistory
from tangent_builder.ui.kit.messages import TOAST_HEIGHT, complain, notify
from tangent_builder.ui.kit.settings import stored
from tangent_builder.ui.kit.theme import color
from tangent_builder.ui.kit.typed_input import finish_typing

from .application import SMALLEST_WINDOW
from .screen import SCREEN_MODULES, Request, Screen, ScreenId

if TYPE_CHECKING:
    from tangent_builder.campaign.campaign import Campaign
    from tangent_builder.library.store import Library

Keys = QKeySequence.StandardKey | str
_TITLE_BAR = 40
FOLLOW_MS = 1_000
_MENUS = ("File", "Edit", "View", "Help")


class Shell(QMainWindow):
    first_painted = Signal()
    state_changed = Signal()
    files_dropped = Signal(list)
    library_changed = Signal(str)
    """With the id of a character to point out, or with nothing."""
    help_wanted = Signal(str)
    """With the key of a term or another article of the help."""
    campaigns_changed = Signal()
    """A campaign or a pack in the library was saved or deleted."""

    def __init__(self, make_first: Callable[[Shell], Screen]) -> None:
        """The first screen stands in for the home screen until `make_home`."""
        super().__init__()
        self._library: Library | None = None
        self._undo_histories: dict[tuple[str, str], UndoHistory[Any]] = {}
        self._painted = False
        self._conditions: dict[QAction, Callable[[], object]] = {}
        self._menus = {title: self.menuBar().addMenu(f"&{title}") for title in _MENUS}
        self._stack = QStackedWidget()
        self.setCentralWidget(self._stack)
        if self.menuBar().isNativeMenuBar():
            # The menus are outside the window, as on macOS. Toasts still need the band where they would be.
            self.setContentsMargins(0, TOAST_HEIGHT, 0, 0)
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        room = self.screen().availableSize()
        is_narrow = SMALLEST_WINDOW.width() <= room.width() < self.width()  # Below that, no size would fit.
        if isinstance(geometry := stored().value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        elif is_narrow or room.height() < self.height() + _TITLE_BAR:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.home = self.current = make_first(self)
        self._adopt(self.home)
        self.state_changed.connect(self._follow_screen)
        self._follow_screen()
        watch = QTimer(self)
        watch.timeout.connect(self.follow_library)
        watch.start(FOLLOW_MS)

    @property
    def library(self) -> Library:
        """Opened on first use, so that the window paints sooner. Use it inside `reporting`."""
        if self._library is None:
            from tangent_builder.library.store import Library

            self._library = Library.open()
        return self._library

    def close_library(self) -> None:
        if self._library:
            self._library.close()
        self._library = None

    def undo_history(self, kind: str, key: str) -> UndoHistory[Any]:
        """That of one character's build or play, or of one pack. It lasts while the app is open."""
        if (kind, key) not in self._undo_histories:
            history = self._undo_histories[kind, key] = UndoHistory()
            history.indexChanged.connect(self.state_changed)
        return self._undo_histories[kind, key]

    def follow_library(self) -> None:
        """Shows what another window, a command or a synced file has changed."""
        # A dialog may hold what it read. Its save is joined with the other change, like any other.
        if (
            self._library
            and not QApplication.activeModalWidget()
            and self._library.database.changed_elsewhere()
        ):
            with suppress(LibraryError):  # The next save or opening says what is wrong.
                self.current.follow_library()
                if names := self._library.rescue_edits():
                    notify(
                        self,
                        f"The library was replaced. Your edits to {either(names, 'and')} are in History.",
                    )

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.follow_library()

    def campaign_for(self, character_id: str) -> Campaign:
        """With the player's own packs on offer. Use it inside `reporting`."""
        return self.library.campaign_for(character_id)

    @contextmanager
    def reporting(self, headline: str) -> Iterator[None]:
        """Ends the block with a message if the library fails."""
        try:
            yield
        except LibraryError as error:
            complain(self, headline, error)

    def open(
        self,
        screen: ScreenId,
        character_id: str = "",
        *,
        step: str = "",
        paths: Sequence[Path] = (),
        encounter_id: str = "",
    ) -> bool:
        """Whether that screen is now shown. If it cannot be, the player is told why."""
        with self.reporting("That could not be opened."):
            import_module(SCREEN_MODULES[screen]).open_screen(
                self, Request(character_id, step, paths, encounter_id)
            )
        return self.current.id == screen

    def make_home(self, screen: Screen) -> None:
        self.home = screen
        self._adopt(screen)

    def go(self, make_screen: Callable[[], Screen]) -> bool:
        """Makes and shows a screen, unless the present one objects. Only the home screen is kept."""
        if not self._may_leave():
            return False
        old, self.current = self.current, make_screen()
        if self.current is not self.home:
            self._adopt(self.current)
        self._stack.setCurrentWidget(self.current)
        if old is not self.home:
            self._stack.removeWidget(old)
            old.deleteLater()
        self.current.enter()
        self.state_changed.emit()
        return True

    def go_home(self) -> bool:
        return self.go(lambda: self.home)

    def menu(self, title: str) -> QMenu:
        return self._menus[title]

    def add_command(
        self,
        menu: str,
        text: str,
        run: Callable[[], object],
        *keys: Keys,
        when: Callable[[], object] = lambda: True,
    ) -> QAction:
        """`when` is asked again each time that the screen or its state changes."""
        action = QAction(text, self)
        bindings = [
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in keys
        ]
        # A key that is bound twice is ambiguous to Qt, and then does nothing.
        action.setShortcuts(list({each.toString(): each for some in bindings for each in some}.values()))
        action.triggered.connect(lambda: self._run(run))
        action.setEnabled(bool(when()))
        self.menu(menu).addAction(action)
        self._conditions[action] = when
        return action

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if band := self.contentsMargins().top():
            with QPainter(self) as painter:
                painter.fillRect(0, 0, self.width(), band, color("night"))
        if not self._painted:
            self._painted = True
            self.first_painted.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_files(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.files_dropped.emit(_local_files(event.mimeData()))
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave():
            event.ignore()
            return
        stored().setValue("geometry", self.saveGeometry())
        self.close_library()
        for history in self._undo_histories.values():
            history.blockSignals(True)  # Qt empties each as it frees it, and says so.

    def _run(self, command: Callable[[], object]) -> None:
        finish_typing()
        command()

    def _may_leave(self) -> bool:
        finish_typing()
        return self.current.may_leave()

    def _adopt(self, screen: Screen) -> None:
        self._stack.addWidget(screen)
        screen.state_changed.connect(self.state_changed)

    def _follow_screen(self) -> None:
        # Qt takes "[*]" in a title for its own placeholder unless it is doubled.
        title = self.current.title().replace("[*]", "[*][*]")
        self.setWindowTitle(f"{title} — Tangent Builder" if title else "Tangent Builder")
        for action, when in self._conditions.items():
            action.setEnabled(bool(when()))


def _local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
