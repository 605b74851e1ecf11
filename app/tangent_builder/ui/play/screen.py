"""Play mode: how the character is on the left, the sheet in the middle, the cards and dice on the right."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence, QShortcut, QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.play import harm
from tangent_builder.play.state import PlayState
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.focus import holds_focus, tab_in_order
from tangent_builder.ui.kit.messages import confirm, notify
from tangent_builder.ui.kit.unsaved import UnsavedNotice, show_saved
from tangent_builder.ui.kit.widgets import button, card, frame, scrolling, show_tab
from tangent_builder.ui.shared.fight.lists import BodyTab, EffectsTab, PacesTab, PlayList
from tangent_builder.ui.shared.fight.log_view import LogView
from tangent_builder.ui.shared.fight.trays import Trays
from tangent_builder.ui.shared.fight.vitals import Vitals
from tangent_builder.ui.shared.text_fields import TextField
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from .build_editor import BuildEditor
from .session import Session
from .sheet_tab import SheetTab
from .switcher import Switcher
from .top_bar import TopBar

_LEFT_WIDTH, _RIGHT_WIDTH, _LEAST_LOG = 204, 330, 92


def open_screen(shell: Shell, request: Request) -> None:
    def make() -> Screen:
        editor = _editor(shell, request.character_id)
        return PlayScreen(shell, request.character_id, editor, shell.current.way_back)

    shell.go(make)


def _editor(shell: Shell, character_id: str) -> BuildEditor:
    editor = BuildEditor(shell.library.load(character_id), shell.campaign_for(character_id))
    editor.store = shell.library.save
    return editor


_LISTS: dict[str, Callable[[Session, Trays], PlayList]] = {
    "Effects": EffectsTab,
    "Body": lambda session, _: BodyTab(session),
    "Paces": PacesTab,
}


class _Panes(NamedTuple):
    """Those of one who is played. They are kept for the next turn."""

    vitals: Vitals
    rail: QWidget
    trays: Trays
    lists: dict[str, PlayList]
    """Each is made when its tab is first shown."""


class PlayScreen(Screen):
    id = "play"

    def __init__(
        self,
        shell: Shell,
        character_id: str,
        editor: BuildEditor,
        find_way_back: Callable[[], Callable[[], Screen] | None],
    ) -> None:
        super().__init__(shell)
        self.session = session = Session(
            editor,
            partial(shell.library.play.load, character_id),
            partial(shell.library.play.save, character_id),
            shell.undo_history("play", character_id),
        )
        for document in (session, editor):
            document.setParent(self)
        way_back = find_way_back()
        self._way_back, self._character_id = way_back, character_id
        back = button(
            "←  Builder" if way_back else "←  Library",
            "link",
            lambda: shell.go(way_back or (lambda: shell.home)),
        )
        back.setAccessibleName("Back to the builder" if way_back else "Library")
        self.bar, self.switcher = TopBar(session, self._next_round, back), Switcher(session)
        self.tabs, self.sheet, self.log = QTabWidget(), SheetTab(session), LogView()
        self.notes = TextField(editor, ("notes",), "Notes", "Names, clues, debts…")
        self._left, self._right = QVBoxLayout(), QVBoxLayout()
        self._panes: dict[str, _Panes] = {}
        self._pages = {name: QVBoxLayout() for name in _LISTS}
        advice = "To keep a record of them, cancel and export the sheet as it stands."
        self.notice = UnsavedNotice(self._save, advice)
        self._replace = self.notice.add_remedy("Replace it…", self._offer_to_replace)
        self._lay_out()
        self._show_panes()
        for keys, command in (
            ("Ctrl+Return", lambda: self.trays.run()),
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
        session.refitted.connect(self._refit)
        editor.saving_tried.connect(self._show_saving)
        for refusal in (session.refused, editor.refused, editor.overflowed):
            refusal.connect(partial(notify, self))
        self.tabs.currentChanged.connect(self._refresh_tab)
        self._refresh()
        self._show_saving()

    @property
    def vitals(self) -> Vitals:
        return self._panes[self.session.key].vitals

    @property
    def trays(self) -> Trays:
        return self._panes[self.session.key].trays

    @property
    def lists(self) -> dict[str, PlayList]:
        return self._panes[self.session.key].lists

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

    def typing_to_undo(self) -> Callable[[], None] | None:
        return self.trays.tray.typing_to_undo() if self.trays.tray else None

    def enter(self) -> None:
        self.focus_search()

    def focus_search(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.sheet.search.setFocus()
        self.sheet.search.selectAll()

    def follow_library(self) -> None:
        if self.session.unsaved or self.session.editor.unsaved:
            return
        library, shown = self.shell.library, self.subject()
        now = library.evaluation(self._character_id)
        if now.record == shown.record and replace(now.campaign, book=shown.campaign.book) == shown.campaign:
            self.session.follow()
        else:
            editor = _editor(self.shell, self._character_id)
            self.shell.go(lambda: PlayScreen(self.shell, self._character_id, editor, self.way_back))

    def may_leave(self) -> bool:
        return self.notice.may_leave()

    def _next_round(self) -> None:
        self.trays.with_dice("Next round", self.session.for_all(harm.next_round))

    def _play(self, key: str) -> None:
        if key == self.session.key:
            return
        # The focus leaves the old panes while the session is still theirs.
        self.trays.put_away()
        self.switcher.setFocus()
        self.session.choose(key)
        self._show_panes()
        self.sheet.view.verticalScrollBar().setValue(0)
        self._refresh()

    def _refit(self) -> None:
        """The pools and lists follow what is owned. The trays stay, as one of them may be at work."""
        for key, panes in self._panes.items():
            if key == self.session.key and holds_focus(panes.rail):
                self.sheet.view.setFocus()
            for part in (panes.rail, *panes.lists.values()):
                part.hide()
                part.deleteLater()
        old, self._panes = self._panes, {}
        for key, panes in old.items():
            if key != self.session.key:
                panes.trays.deleteLater()
        self._show_panes(old[self.session.key].trays)

    def _refresh(self) -> None:
        self.trays.refresh()
        self.bar.refresh()
        if self.switcher.is_needed:
            self.switcher.refresh()
        self.vitals.refresh()
        self._refresh_tab()
        self.log.show_log(self.session.character.state.log)

    def _refresh_tab(self) -> None:
        name, session = self.tabs.tabText(self.tabs.currentIndex()), self.session
        if self.tabs.currentWidget() is self.sheet:
            self.sheet.refresh()
        elif name in _LISTS:
            if name not in self.lists:
                self.lists[name] = _LISTS[name](session, self.trays)
                self._pages[name].addWidget(self.lists[name])
                self.lists[name].show()
                tab_in_order(self.tabs.tabBar(), self.lists[name])
            self.lists[name].refresh()
        else:
            self.notes.show_text(session.editor.character.notes)

    def _save(self) -> bool:
        editor = self.session.editor
        return all([not editor.unsaved or editor.save(), self.session.save()])

    def _show_saving(self) -> None:
        session = self.session
        if session.unreadable:
            cause = session.unreadable.splitlines()[0][:200]
            text = f"{cause}\nIt is kept as it is, and nothing is saved until you replace it."
            self.notice.show_cause(text, self._replace)
        else:
            self.notice.show_failure(session.editor.failure or session.failure)
        show_saved(self.bar.saved, self.notice.isHidden())

    def _offer_to_replace(self) -> None:
        text = (
            "What is on the screen takes its place, and it cannot be brought back. The build is not touched."
        )
        if confirm(self, "Replace the play state that cannot be read?", text, "Replace it"):
            self.session.replace_unreadable()

    def _lay_out(self) -> None:
        # Tab goes round from left to right: the bar, the vitals, the sheet, the log, then the tray.
        whole, strip = QVBoxLayout(self), card()
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        whole.addWidget(self.bar)
        whole.addWidget(strip)
        strip.setStyleSheet(self.bar.styleSheet())
        strip.setVisible(self.switcher.is_needed)
        inside = QVBoxLayout(strip)
        inside.setContentsMargins(4, 0, 4, 0)
        inside.addWidget(self.switcher)
        left, right, columns = frame("left-rail"), frame("right-rail"), QHBoxLayout()
        whole.addLayout(columns, 1)
        for rail, layout, width in ((left, self._left, _LEFT_WIDTH), (right, self._right, _RIGHT_WIDTH)):
            rail.setFixedWidth(width)
            rail.setLayout(layout)
        self._left.setContentsMargins(0, 0, 1, 0)
        self._right.setContentsMargins(10, 10, 6, 8)
        self._right.setSpacing(6)
        self._right.addWidget(self.log, 1)
        self.log.setMinimumHeight(_LEAST_LOG)
        self.log.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        columns.addWidget(left)
        columns.addWidget(self._middle(), 1)
        columns.addWidget(right)

    def _middle(self) -> QWidget:
        column = QVBoxLayout(middle := QWidget())
        column.setContentsMargins(10, 2, 4, 6)
        self.tabs.addTab(self.sheet, "Sheet")
        for name, layout in self._pages.items():
            (page := QWidget()).setLayout(layout)
            layout.setContentsMargins(0, 0, 0, 0)
            self.tabs.addTab(scrolling(page), name)
        self.notes.setContentsMargins(0, 8, 6, 0)
        self.tabs.addTab(self.notes, "Notes")
        self.tabs.tabBar().setAccessibleName("Part of the sheet")
        column.addWidget(self.notice)
        column.addWidget(self.tabs, 1)
        return middle

    def _show_panes(self, trays: Trays | None = None) -> None:
        """Those of the one that is being played."""
        session = self.session
        if session.key not in self._panes:
            if not trays:
                trays = Trays(session)
                trays.resized.connect(self._share_height)
                trays.closed.connect(self.sheet.view.setFocus)
                self._right.addWidget(trays)
            vitals = Vitals(session, trays)
            self._panes[session.key] = _Panes(vitals, rail := scrolling(vitals), trays, {})
            self._left.addWidget(rail)
            tab_in_order(self.switcher, vitals)
        for key, panes in sorted(self._panes.items(), key=lambda each: each[0] == session.key):
            for part in (panes.rail, panes.trays, *panes.lists.values()):
                part.setVisible(key == session.key)
        self.sheet.trays = self.trays
        self._share_height()
        with QSignalBlocker(self.tabs):
            for place, name in enumerate(_LISTS, 1):
                show_tab(self.tabs, place, name, visible=name == "Effects" or not session.usual.is_vehicle)

    def _share_height(self) -> None:
        self._right.setStretchFactor(self.trays, 4 if self.trays.is_tall else 0)
