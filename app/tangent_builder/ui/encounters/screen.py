"""The Encounters screen: one campaign's NPCs, and one of its encounters to prepare and to run."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence, QShortcut, QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from tangent_builder.character.npc import Npc
from tangent_builder.exchange.encounter_file import SUFFIX, dump_encounter
from tangent_builder.exchange.files import safe_stem
from tangent_builder.exchange.kinds import FileKind
from tangent_builder.library.preferences import make_usual
from tangent_builder.library.prepared.store import ENCOUNTERS, NPCS, Prepared
from tangent_builder.play.encounter.edits import reset
from tangent_builder.play.encounter.model import Encounter
from tangent_builder.text import numbered
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import holds_focus, tab_in_order
from tangent_builder.ui.kit.messages import ask_to_open, ask_to_save, notify
from tangent_builder.ui.kit.typed_input import finish_typing
from tangent_builder.ui.kit.unsaved import UnsavedNotice, show_saved
from tangent_builder.ui.kit.widgets import SearchField, button, label
from tangent_builder.ui.shared import characters
from tangent_builder.ui.shared.campaigns.picker import CampaignPicker, usual_id
from tangent_builder.ui.shared.fight.setup import AttackSetup
from tangent_builder.ui.shared.outputs import write_export
from tangent_builder.ui.shell.places import beside_places
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from .buttons import RULE, MenuEntry, menu_button
from .npcs.page import NpcPage
from .prepare.page import PreparePage
from .prepare.preparer import Preparer
from .tracker.view import TrackerView

PAGES = ("NPCs", "Prepare", "Run")
_NPCS, _PREPARE, _RUN = range(len(PAGES))
_FILES = (f"Tangent encounter (*{SUFFIX})",)
_READABLE = ("Tangent encounters (*.json)", "All files (*)")


def open_screen(shell: Shell, request: Request) -> None:
    if not isinstance(shell.current, EncountersScreen):
        shell.go(lambda: EncountersScreen(shell, request.encounter_id))
    elif request.encounter_id:
        shell.current.open(None, request.encounter_id)


class EncountersScreen(Screen):
    id = "encounters"

    def __init__(self, shell: Shell, encounter_id: str = "") -> None:
        """Raises LibraryError."""
        super().__init__(shell)
        self._encounters = Prepared(shell.library.database, ENCOUNTERS)
        self._names: dict[str, str] = {}
        self._pages: dict[int, QWidget] = {}
        """Each is made when it is first shown."""
        self.campaigns, self.choice = CampaignPicker("Campaign"), Combo("Encounter", keys_open_list=True)
        self.saved, self.tabs, self._stack = label(role="caption"), QTabBar(), QStackedWidget()
        advice = "To keep them, cancel and export the encounter to a file."
        self.notice = UnsavedNotice(self._save, advice, ("Export encounter…", self._export))
        self.tabs.setAccessibleName("Pages")
        for at, title in enumerate(PAGES):
            self.tabs.setTabToolTip(self.tabs.addTab(title), keys := f"Ctrl+{at + 1}")
            QShortcut(QKeySequence(keys), self).activated.connect(partial(self._go_to, at))
        self._lay_out()
        self._load(None, encounter_id)
        self.campaigns.changed.connect(lambda: self.open(self.campaigns.campaign_id))
        self.choice.changed.connect(lambda: self.open(self._campaign_id, self.choice.value()))
        self.tabs.currentChanged.connect(self._turn_page)
        shell.campaigns_changed.connect(self._follow_campaigns)

    def _lay_out(self) -> None:
        column, top, under = QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        top.setSpacing(6)
        top.addWidget(label("Encounters", "title"))
        top.addSpacing(10)
        for box in (self.campaigns, self.choice):
            box.setMaximumWidth(280)
            top.addWidget(box, 100)  # They give way only in a small window.
        top.addWidget(button("New encounter", "", lambda: self.open(self._campaign_id, str(uuid4()))))
        top.addWidget(menu_button("Manage", self._entries))
        top.addStretch(1)
        under.addWidget(self.tabs)
        under.addStretch(1)
        under.addWidget(self.saved)
        under.addSpacing(8)
        under.addWidget(menu_button("Print", partial(self._printouts, as_pdf=False), "quiet"))
        under.addWidget(menu_button("Export PDF", partial(self._printouts, as_pdf=True), "quiet"))
        column.setContentsMargins(14, 10, 14, 10)
        column.setSpacing(2)
        column.addLayout(top)
        column.addWidget(self.notice)
        column.addLayout(under)
        column.addWidget(self._stack, 1)
        beside_places(self).addLayout(column, 1)
        tab_in_order(self)

    @property
    def page(self) -> QWidget:
        return self._pages[self.tabs.currentIndex()]

    @property
    def _campaign_id(self) -> str:
        return self.preparer.campaign.id

    def title(self) -> str:
        return "Encounters"

    def commands(self) -> Mapping[str, Callable[[], object]]:
        return {"print": partial(self._print, as_pdf=False), "export-pdf": partial(self._print, as_pdf=True)}

    def history(self) -> QUndoStack | None:
        return (
            self.preparer.roster if self.tabs.currentIndex() == _NPCS else self.preparer.document
        ).undo_stack

    def enter(self) -> None:
        self._begin()
        self._focus_page()

    def start_from(self, setup: AttackSetup) -> None:
        if isinstance(page := self.page, TrackerView):
            page.attack.start_from(setup)

    def follow_library(self) -> None:
        if not self.notice.isHidden():
            return
        library, preparer = self.shell.library, self.preparer
        home = self._encounters.campaign_of(preparer.encounter.id)
        is_gone = self._campaign_id and self._campaign_id not in library.campaigns.names()
        if (
            is_gone
            or home not in (None, self._campaign_id)
            or library.rules(self._campaign_id) != preparer.campaign
        ):
            page = self.tabs.currentIndex()
            self.open("" if is_gone else self._campaign_id, preparer.encounter.id)
            self.tabs.setCurrentIndex(page)
        else:
            preparer.roster.follow()
            self._list()
            preparer.follow()

    def may_leave(self) -> bool:
        return self.notice.may_leave()

    def focus_search(self) -> None:
        fields: Iterable[SearchField] = self.page.findChildren(SearchField)
        if field := next((each for each in fields if each.isVisible()), None):
            field.setFocus()
            field.selectAll()

    def open(self, campaign_id: str | None, encounter_id: str = "") -> None:
        """See `_load`."""
        finish_typing()
        if self.notice.may_leave():
            with self.shell.reporting("That could not be opened."):
                self._load(campaign_id, encounter_id)
                self._begin()
                make_usual(self._campaign_id)
                return
        self.campaigns.choose(self._campaign_id)
        self.choice.choose(self.preparer.encounter.id)

    def _load(self, campaign_id: str | None, encounter_id: str) -> None:
        """An encounter opens in its own campaign, and an unknown id is a new one. No id is the latest."""
        shell, home = self.shell, self._encounters.campaign_of(encounter_id)
        if (campaign_id := campaign_id if home is None else home) is None:
            campaign_id = usual if shell.library.campaigns.intact(usual := usual_id(shell)) else ""
        campaign, names = shell.library.rules(campaign_id), self._encounters.names(campaign_id)
        key = encounter_id or next(filter(self._encounters.is_sound, names), str(uuid4()))
        name = next(name for number in count(1) if (name := f"Encounter {number}") not in names.values())
        self.preparer = Preparer(shell, campaign, Encounter(id=key, name=name))

    def _begin(self) -> None:
        """Shows what `_load` has read."""
        preparer = self.preparer
        if holds_focus(self._stack):
            self.tabs.setFocus()
        for page in self._pages.values():
            self._stack.removeWidget(page)
            page.hide()
            page.deleteLater()
        self._pages.clear()
        for document in (preparer.roster, preparer.document):
            document.saving_tried.connect(self._show_saving)
        preparer.roster.changed.connect(self._show)
        preparer.changed.connect(self._show)
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(_RUN if preparer.encounter.fight else _PREPARE)
        self._list()
        preparer.update_characters()
        self._show_saving()
        self._turn_page()

    def _follow_campaigns(self) -> None:
        with self.shell.reporting("The campaigns could not be read."):
            self.follow_library()

    def _list(self) -> None:
        self.campaigns.show_campaigns(self.shell, self._campaign_id)
        with self.shell.reporting("The encounters could not be listed."):
            self._names = self._encounters.names(self._campaign_id)

    def _turn_page(self) -> None:
        finish_typing()
        if holds_focus(self._stack):  # It would go to the new page's first button.
            self.tabs.setFocus()
        if (at := self.tabs.currentIndex()) not in self._pages:
            self._pages[at] = self._make_page(at)
            self._stack.addWidget(self.page)
        self._stack.setCurrentWidget(self.page)
        self._show()

    def _go_to(self, page: int) -> None:
        self.tabs.setCurrentIndex(page)
        self._focus_page()

    def _focus_page(self) -> None:
        self.tabs.setFocus()
        if isinstance(page := self.page, TrackerView):
            page.take_focus()
        else:
            self.focus_search()

    def _make_page(self, at: int) -> QWidget:
        preparer = self.preparer
        if at == _PREPARE:
            return PreparePage(preparer, partial(self._go_to, _RUN))
        if at == _RUN:
            tracker = TrackerView(self.shell)
            tracker.edited.connect(preparer.put)
            tracker.fighters_wanted.connect(partial(self._go_to, _PREPARE))
            return tracker
        page = NpcPage(preparer.roster, preparer.campaign, self._other_campaigns)
        page.sent.connect(self._send)
        page.copied.connect(self._copy_npc)
        return page

    def _show(self) -> None:
        encounter, page = self.preparer.encounter, self._pages.get(self.tabs.currentIndex())
        title = encounter.title if self.preparer.is_stored else f"{encounter.title} (new)"
        names = numbered({**self._names, encounter.id: title})
        self.choice.offer(sorted(names.items(), key=lambda pair: pair[1].casefold()))
        self.choice.choose(encounter.id)
        if isinstance(page, TrackerView):
            page.show_fight(self.preparer.fight)
        elif isinstance(page, NpcPage | PreparePage):
            page.refresh()
        self.state_changed.emit()

    def _show_saving(self) -> None:
        failure = self.preparer.document.failure or self.preparer.roster.failure
        self.notice.show_failure(failure)
        show_saved(self.saved, not failure)
        self.saved.setVisible(bool(failure or self.preparer.is_stored or self.preparer.roster.state))

    def _save(self) -> bool:
        saved = [each.save() for each in (self.preparer.roster, self.preparer.document) if each.unsaved]
        return all(saved)

    def _other_campaigns(self) -> dict[str, str]:
        return {key: name for key, name in self.campaigns.options.items() if key != self._campaign_id}

    def _entries(self) -> Iterator[MenuEntry]:
        def if_stored(command: Callable[[], None]) -> Callable[[], None] | None:
            return command if self.preparer.is_stored else None

        others = self._other_campaigns() if self.preparer.is_stored else {}
        yield "Rename", self._rename
        yield "Duplicate", if_stored(self._duplicate)
        yield "Move to", [(name, partial(self._move, key)) for key, name in others.items()]
        yield "Delete", if_stored(self._delete)
        yield RULE
        take = partial(characters.take_in, self.shell)
        yield (
            "Import an encounter…",
            lambda: ask_to_open(self, "Import encounters", _READABLE, take, many=True),
        )
        yield "Export this encounter…", if_stored(self._export)

    def _printouts(self, *, as_pdf: bool) -> list[MenuEntry]:
        shown = self.page.npc if isinstance(self.page, NpcPage) else None
        printing = import_module(".printing", __package__)
        return list(printing.printouts(self.window(), self.preparer, shown, as_pdf=as_pdf))

    def _print(self, *, as_pdf: bool) -> None:
        """The first that has something on it."""
        next(send for _, send in self._printouts(as_pdf=as_pdf) if callable(send))()

    def _rename(self) -> None:
        self.tabs.setCurrentIndex(_PREPARE)
        if isinstance(page := self.page, PreparePage):
            page.name.setFocus()
            page.name.selectAll()

    def _duplicate(self) -> None:
        """The copy's fight has not begun."""
        copy = ENCOUNTERS.copy(reset(self.preparer.encounter), "", "copy")
        with self.shell.reporting("The encounter could not be duplicated."):
            self.open(None, self._encounters.add(copy, self._campaign_id).id)

    def _move(self, campaign_id: str) -> None:
        with self.shell.reporting("The encounter could not be moved."):
            self._encounters.move(self.preparer.encounter.id, campaign_id)
            self.open(campaign_id, self.preparer.encounter.id)

    def _delete(self) -> None:
        """A blank one takes its place, so that Undo brings it back."""
        encounter = self.preparer.encounter
        self.tabs.setCurrentIndex(_PREPARE)
        self.preparer.document.remove(f"Delete {encounter.title}", encounter.id)
        bring_back = partial(_bring_back, self.shell, encounter, self._campaign_id)
        notify(self, f"Deleted {encounter.title}", ("Undo", bring_back))

    def _export(self) -> None:
        encounter, window = self.preparer.encounter, self.window()

        def write(path: Path, _kind: str) -> None:
            write_export(window, path, FileKind.ENCOUNTER, dump_encounter(encounter))

        ask_to_save(self, "Export encounter", safe_stem(encounter.title) + SUFFIX, _FILES, write)

    def _send(self, npc: Npc) -> None:
        preparer = self.preparer
        if preparer.add_npc(npc, preparer.foes):
            notify(self, f"Added {npc.title} to {preparer.fight.side_names[preparer.foes]}")

    def _copy_npc(self, npc: Npc, campaign_id: str) -> None:
        with self.shell.reporting("The NPC could not be copied."):
            Prepared(self.shell.library.database, NPCS).add(npc, campaign_id)
            notify(self, f"Copied {npc.title} to {self.campaigns.options[campaign_id]}")


def _bring_back(shell: Shell, encounter: Encounter, campaign_id: str) -> None:
    """The screen that deleted it may be gone."""
    with shell.reporting("The encounter could not be brought back."):
        encounters = Prepared(shell.library.database, ENCOUNTERS)
        if encounters.load(encounter.id) != encounter:
            encounter = encounters.add(encounter, campaign_id)
        shell.open("encounters", encounter_id=encounter.id)
