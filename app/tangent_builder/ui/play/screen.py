"""Play mode: how the character is on the left, the sheet and the log in the middle, the dice on the right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QSplitter, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.play import harm
from tangent_builder.play.state import PlayState
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.messages import confirm, notify
from tangent_builder.ui.kit.unsaved import UnsavedNotice, show_saved
from tangent_builder.ui.kit.widgets import button, card, clear_layout, frame, scrolling
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from .lists import BodyTab, EffectsTab, PacesTab, PlayList, SuppliesTab, VehicleTab
from .log_view import LogView
from .perks_tab import perks_view
from .session import Session
from .sheet_tab import SheetTab
from .switcher import Switcher
from .top_bar import TopBar
from .trays import Trays
from .vitals import Vitals

_RAIL_WIDTH = 244


def open_screen(shell: Shell, request: Request) -> None:
    def make() -> Screen:
        library, character_id = shell.library, request.character_id
        evaluation, stored = library.evaluation(character_id), library.play.load(character_id)
        return PlayScreen(shell, character_id, evaluation, stored, shell.current.way_back())

    shell.go(make)


class PlayScreen(Screen):
    id = "play"

    def __init__(
        self,
        shell: Shell,
        character_id: str,
        evaluation: Evaluation,
        stored: str | None,
        way_back: Callable[[], Screen] | None = None,
    ) -> None:
        super().__init__(shell)
        self.session = session = Session(
            evaluation,
            stored,
            partial(shell.library.play.save, character_id),
            shell.undo_history("play", character_id),
        )
        session.setParent(self)
        self._way_back, self._character_id = way_back, character_id
        back = button(
            "←  Builder" if way_back else "←  Library",
            "link",
            lambda: shell.go(way_back or (lambda: shell.home)),
        )
        back.setAccessibleName("Back to the builder" if way_back else "Library")
        self.bar, self.switcher = TopBar(session, self._next_round, back), Switcher(session)
        self._columns = QHBoxLayout()
        advice = "To keep a record of them, cancel and export the sheet as it stands."
        self.notice = UnsavedNotice(session.save, advice)
        self._replace = self.notice.add_remedy("Replace it…", self._offer_to_replace)
        self._lay_out()
        self._make_panes()
        for keys, command in (
            ("Ctrl+Return", lambda: self.trays.tray.run()),
            ("F5", lambda: self.trays.take_hit()),
            ("F6", lambda: self.trays.start_healing()),
            ("F7", lambda: self.trays.start_condition()),
            ("F8", self._next_round),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(command)
        self.switcher.chosen.connect(self._play)
        session.wanted.connect(self._play)
        session.changed.connect(self._refresh)
        session.saving_tried.connect(self._show_saving)
        session.refused.connect(partial(notify, self))
        self._refresh()
        self._show_saving()

    def title(self) -> str:
        return f"Playing {self.subject().character.title}"

    def subject(self) -> Evaluation:
        return self.session.owner.evaluation

    def play_state(self) -> PlayState:
        return self.session.state

    def way_back(self) -> Callable[[], Screen] | None:
        return self._way_back

    def history(self) -> QUndoStack:
        return self.session.undo_stack

    def enter(self) -> None:
        self.focus_search()

    def focus_search(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.sheet.search.setFocus()
        self.sheet.search.selectAll()

    def follow_library(self) -> None:
        if self.session.unsaved:
            return
        library, shown = self.shell.library, self.subject()
        now = library.evaluation(self._character_id)
        if now.record == shown.record:
            self.session.follow(library.play.load(self._character_id))
        else:
            stored, way_back = library.play.load(self._character_id), self._way_back
            self.shell.go(lambda: PlayScreen(self.shell, self._character_id, now, stored, way_back))

    def may_leave(self) -> bool:
        return self.notice.may_leave()

    def _next_round(self) -> None:
        self.trays.with_dice("Next round", self.session.for_all(harm.next_round))

    def _play(self, key: str) -> None:
        if key == self.session.key:
            return
        # The focus leaves the old panes while the session is still theirs.
        self.switcher.setFocus()
        clear_layout(self._columns)
        self.session.choose(key)
        self._make_panes()
        self._refresh()
        self._show_saving()

    def _refresh(self) -> None:
        self.trays.refresh()
        self.bar.refresh()
        if self.switcher.is_needed:
            self.switcher.refresh()
        self.vitals.refresh()
        self.sheet.refresh()
        for rows in self.lists.values():
            rows.refresh()
        self.log.show_log(self.session.character.state.log)

    def _show_saving(self) -> None:
        session = self.session
        if session.unreadable:
            cause = session.unreadable.splitlines()[0][:200]
            text = f"{cause}\nIt is kept as it is, and nothing is saved until you replace it."
            self.notice.show_cause(text, self._replace)
        else:
            self.notice.show_failure(session.failure)
        show_saved(self.bar.saved, self.notice.isHidden())

    def _offer_to_replace(self) -> None:
        text = (
            "What is on the screen takes its place, and it cannot be brought back. The build is not touched."
        )
        if confirm(self, "Replace the play state that cannot be read?", text, "Replace it"):
            self.session.replace_unreadable()

    def _lay_out(self) -> None:
        # Tab goes round in the order of adoption: the bar, the vitals, the sheet, the log, then the tray.
        whole, strip = QVBoxLayout(self), card()
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        whole.addWidget(self.bar)
        whole.addWidget(strip)
        whole.addLayout(self._columns, 1)
        strip.setStyleSheet(self.bar.styleSheet())
        strip.setVisible(self.switcher.is_needed)
        inside = QVBoxLayout(strip)
        inside.setContentsMargins(4, 0, 4, 0)
        inside.addWidget(self.switcher)

    def _make_panes(self) -> None:
        """For the one that is being played."""
        session, columns = self.session, self._columns
        self.trays = trays = Trays(session)
        self.vitals, self.sheet = Vitals(session, trays), SheetTab(session, trays)
        self.tabs, self.log = QTabWidget(), LogView()
        is_vehicle = session.usual.is_vehicle
        self.lists: dict[str, PlayList] = {
            **({"Vehicle": VehicleTab(session)} if is_vehicle else {"Body": BodyTab(session)}),
            "Supplies": SuppliesTab(session, trays),
            **({} if is_vehicle else {"Paces": PacesTab(session, trays)}),
            "Effects": EffectsTab(session, trays),
        }
        rail = frame("left-rail")
        rail.setFixedWidth(_RAIL_WIDTH)
        around = QVBoxLayout(rail)
        around.setContentsMargins(0, 0, 1, 0)
        around.addWidget(scrolling(self.vitals))
        columns.addWidget(rail)
        columns.addWidget(self._middle(), 1)
        columns.addWidget(self.trays)

    def _middle(self) -> QWidget:
        middle, story, split = QWidget(), card(), QSplitter(Qt.Orientation.Vertical)
        column, inside = QVBoxLayout(middle), QVBoxLayout(story)
        column.setContentsMargins(12, 2, 10, 10)
        self.tabs.addTab(self.sheet, "Rolls")
        for name, rows in self.lists.items():
            self.tabs.addTab(scrolling(rows), name)
        if not (usual := self.session.usual).is_vehicle:
            self.tabs.addTab(perks_view(usual.evaluation), "Traits and features")
        self.tabs.tabBar().setAccessibleName("Part of the sheet")
        inside.setContentsMargins(0, 0, 0, 0)
        inside.addWidget(self.log)
        split.addWidget(self.tabs)
        split.addWidget(story)
        split.setChildrenCollapsible(False)
        split.setSizes([480, 130])
        column.addWidget(self.notice)
        column.addWidget(split, 1)
        return middle
