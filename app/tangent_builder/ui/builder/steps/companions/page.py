"""The step for companions and vehicles: who they are, over the tabs of the one that is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Code, Finding
from tangent_builder.character.companions import MADE, remove_companion
from tangent_builder.character.model import MAX_ENTRIES, Companion, CompanionKind
from tangent_builder.planning.companions import lowered
from tangent_builder.rules import Evaluation
from tangent_builder.rules.companions.budget import bp_of, entries_bringing
from tangent_builder.rules.companions.design import PART_LISTS
from tangent_builder.rules.stats.ownership import vehicle_limit
from tangent_builder.text import either
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.builder.steps.skills.page import SkillsPage
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.widgets import button, label, show_tab
from tangent_builder.ui.shared.editor import Editor

from .creature import CreatureTab, FeaturesTab, GearTab, PartsTab
from .editors import CompanionEditor, TodaysEditor
from .figures import Figures
from .fitting import FittingTab
from .hull import HullTab
from .layout import section
from .overview import Overview
from .roster import CompanionCards
from .starting import StartDialog

_OF_COMPANIONS: dict[str, tuple[str, Callable[[CompanionEditor], StepPage]]] = {
    "body": ("Body", CreatureTab),
    "skills": ("Skills", SkillsPage),
    "features": ("Features", FeaturesTab),
    "parts": ("Parts", PartsTab),
    "items": ("Gear", GearTab),
}
_OF_VEHICLES: dict[str, tuple[str, Callable[[TodaysEditor], StepPage]]] = {
    "hull": ("Hull and core", HullTab),
    "fitting": ("Parts", FittingTab),
}
_TABS = {"overview": "Overview"} | {
    key: tab[0] for key, tab in (*_OF_COMPANIONS.items(), *_OF_VEHICLES.items())
}
_FITTED = (*PART_LISTS.values(), "refits", "mounts", "approval", "meta_level")
_ABOUT: dict[CompanionKind, tuple[str, str]] = {
    "companion": (
        "A beast, a drone or a spirit",
        "Pick a form and a function, take a ready-made one, or build it freely. It has BP of its own.",
    ),
    "vehicle": (
        "A bike, a fighter or a frigate",
        "Start from a design, or fill the mounts of a hull yourself. It costs no BP; Wealth sets the limit.",
    ),
}


class CompanionsPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.today = TodaysEditor(editor)
        self._creature: CompanionEditor | None = None
        self._pages: dict[str, StepPage] = {}
        self._known: tuple[Companion, ...] | None = None
        self.stage_note = label(
            "Shown as they are today. A change here holds for every stage.", tone="warn", wrap=True
        )
        self._empty, self._full = QWidget(), QWidget()
        self.first = {kind: button(f"Add a {kind}", "primary", partial(self._start, kind)) for kind in MADE}
        self.sources = {kind: label(wrap=True) for kind in MADE}
        self.roster, self.figures, self.tabs = CompanionCards(), Figures(), QTabWidget()
        self.add = {
            kind: button(f"+ {kind.capitalize()}", "link", partial(self._start, kind)) for kind in MADE
        }
        self.overview = Overview(self.today, self._build, self._remove)
        self._lay_out()
        self.roster.currentRowChanged.connect(self._open)
        self.tabs.currentChanged.connect(self._refresh_tab)
        self.overview.findings.followed.connect(self.reveal)

    def _lay_out(self) -> None:
        page, empty, full = QVBoxLayout(self), QVBoxLayout(self._empty), QVBoxLayout(self._full)
        for column in (page, empty, full):
            column.setContentsMargins(0, 0, 0, 0)
            column.setSpacing(6)
        page.addWidget(self.stage_note)
        page.addWidget(self._empty, 1)
        page.addWidget(self._full, 1)
        empty.setSpacing(10)
        empty.addWidget(label("Nothing travels with you yet. This step is optional.", "muted"))
        for kind, (title, words) in _ABOUT.items():
            sheet, column = section(
                kind, label(title, "heading"), label(words, wrap=True), self.sources[kind]
            )
            column.setContentsMargins(18, 14, 18, 16)
            column.addSpacing(4)
            column.addWidget(self.first[kind], alignment=Qt.AlignmentFlag.AlignLeft)
            empty.addWidget(sheet)
        empty.addStretch(1)
        top, adders = QHBoxLayout(), QVBoxLayout()
        full.addLayout(top)
        top.setSpacing(0)
        top.addWidget(self.roster, 1)
        top.addLayout(adders)
        adders.setSpacing(0)
        for kind, adder in self.add.items():
            adder.setAccessibleName(f"Add a {kind}")
            adders.addWidget(adder)
        full.addWidget(self.figures)
        full.addWidget(self.tabs, 1)
        self.tabs.tabBar().setAccessibleName("Parts of the companion or vehicle")
        for title in _TABS.values():
            QVBoxLayout(holder := QWidget()).setContentsMargins(0, 6, 0, 0)
            self.tabs.addTab(holder, title)
        self.tabs.widget(0).layout().addWidget(self.overview)

    @property
    def _tab(self) -> str:
        return list(_TABS)[self.tabs.currentIndex()]

    @property
    def tab(self) -> StepPage | Overview:
        """The one in sight. Each is made when it is first shown."""
        if (key := self._tab) == "overview":
            return self.overview
        if key not in self._pages:
            if key in _OF_VEHICLES:
                self._pages[key] = _OF_VEHICLES[key][1](self.today)
            else:
                assert self._creature
                self._pages[key] = _OF_COMPANIONS[key][1](self._creature)
            # Not the current widget: a number that is entered as its tab is left asks ahead of the switch.
            self.tabs.widget(self.tabs.currentIndex()).layout().addWidget(self._pages[key])
            self._pages[key].show()
        return self._pages[key]

    def show_tab(self, key: str) -> None:
        self.tabs.setCurrentIndex(list(_TABS).index(key))

    def refresh(self) -> None:
        today = self.today
        today.refresh()
        evaluation, listed = today.evaluation, today.character.companions
        had_focus = self._full.isAncestorOf(self.window().focusWidget() or self) and self._full.isVisible()
        self.stage_note.setVisible(bool(listed) and self.editor.stage != self.editor.last_stage)
        self._empty.setVisible(not listed)
        if not listed and had_focus:
            self.first["companion"].setFocus()
        self._full.setVisible(bool(listed))
        self._full.setEnabled(bool(listed))  # Or Qt would give the focus back to a field that is hidden.
        today.index, self._known = _to_show(self._known, listed, today.index), listed
        if not listed:
            for kind, source in self.sources.items():
                source.setText(_source(evaluation, kind))
            return
        for adder in self.add.values():
            adder.setEnabled(len(listed) < MAX_ENTRIES)
        self.roster.show_companions(evaluation.companions, today.index)
        self._show_open()

    def _open(self, row: int) -> None:
        if row >= 0:
            self.today.index = row
            self._show_open()

    def _show_open(self) -> None:
        each = self.today.companion
        if each.creature:
            self._creature = self._creature or CompanionEditor(self.today)
            self._creature.refresh()
        self.figures.setVisible(bool(each.taken.made))
        self.figures.show_companion(each)
        shown = ("overview", *(_OF_COMPANIONS if each.creature else _OF_VEHICLES if each.design else ()))
        with QSignalBlocker(self.tabs):
            if self._tab not in shown:
                self.show_tab("overview")
            for at, (key, title) in enumerate(_TABS.items()):
                show_tab(self.tabs, at, title, visible=key in shown)
                self.tabs.widget(at).setEnabled(key in shown)
        self._refresh_tab()

    def _refresh_tab(self) -> None:
        if self.today.character.companions and self.tabs.isTabVisible(self.tabs.currentIndex()):
            self.tab.refresh()

    def _start(self, kind: CompanionKind) -> None:
        StartDialog(self, self.editor, kind, self._arrived).open()

    def _build(self) -> None:
        each = self.today.companion
        StartDialog(self, self.editor, each.taken.kind, self._arrived, each.index).open()

    def _arrived(self, index: int, is_blank: bool) -> None:
        if index < self.roster.count():  # The edit can be refused for its size.
            self.roster.setCurrentRow(index)
            self.show_tab("overview" if not is_blank else "body" if self.today.companion.creature else "hull")
            self.focus_search()

    def _remove(self) -> None:
        each = self.today.companion
        self.roster.setFocus()
        self.today.apply(f"Remove {each.taken.title}", remove_companion(each.index))
        notify(self, f"Removed {each.taken.title}.", ("Undo", self.editor.undo_stack.undo))

    def reveal(self, finding: Finding) -> None:
        match finding.place:
            case ("companions", int(index), *rest) if index < self.roster.count():
                self.roster.setCurrentRow(index)
                self._reveal_in_open(finding, rest)
            case _:
                (self.add if self.today.character.companions else self.first)["companion"].setFocus()

    def _reveal_in_open(self, finding: Finding, place: list[str | int]) -> None:
        each = self.today.companion
        key = str(place[1]) if each.taken.made and place[1:] and place[0] == MADE[each.taken.kind] else ""
        if key in ("", "budget") or finding.code == Code.UNKNOWN_KEY:
            self.show_tab("overview")
            overview = self.overview
            made = overview.ledger if key == "budget" else overview.remove
            overview.focus(made if each.taken.made else overview.build)
            return
        if each.design:
            self.show_tab("fitting" if key in _FITTED else "hull")
            finding = finding._replace(place=finding.place[3:])
        else:
            self.show_tab(key if key in _OF_COMPANIONS else "body")
            finding = lowered(each, finding)
        self._pages[self._tab].reveal(finding)

    def focus_search(self) -> None:
        if not self.today.character.companions:
            self.first["companion"].setFocus()
        elif isinstance(tab := self.tab, StepPage):
            tab.focus_search()
        else:
            tab.focus_name()


def _to_show(before: tuple[Companion, ...] | None, now: tuple[Companion, ...], index: int) -> int:
    """The one that an edit or an undo has changed, so that no change is out of sight."""
    if before is not None and len(now) >= len(before) and (index >= len(now) or now[index] in before):
        changed = [at for at, each in enumerate(now) if each not in before]
        index = changed[0] if len(changed) == 1 else index
    return max(min(index, len(now) - 1), 0)


def _source(evaluation: Evaluation, kind: str) -> str:
    profile = evaluation.profile
    if held := entries_bringing(profile, kind):
        points = sum(map(bp_of, evaluation.companion_shares.spare)) if kind == "companion" else 0
        budget = f" You have {points} BP to build with." if points else ""
        return f"✓ One comes with {either((stack.label for stack in held), 'and')}.{budget}"
    if kind == "vehicle":
        limit = vehicle_limit(profile)
        return f"○ Your Wealth covers CR {limit}. A dearer or an armed one needs the GM's approval."
    names = (each.name for each in profile.book.features.values() if each.brings == kind)
    return f"○ It needs the feature {either(names)}, which you can take as you add it."
