"""The step for a species, origin, faction or occupation: choose it, then its picks and its traits."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.character.model import BackgroundKind
from tangent_builder.planning.offers import Offer, trait_offers
from tangent_builder.reports.strengths import strengths
from tangent_builder.rulebook.schema.backgrounds import Background
from tangent_builder.rulebook.schema.perks import Trait
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.text import counted
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.builder.pickers.perk_picker import PerkPicker
from tangent_builder.ui.builder.pickers.pin import PinButton
from tangent_builder.ui.builder.pickers.unlisted import UnlistedEntries
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import enable, tab_in_order
from tangent_builder.ui.kit.rows import ListRow, RowLook
from tangent_builder.ui.kit.widgets import button, plain_caption, scrolling, show_tab
from tangent_builder.ui.shared.editor import Editor

from .extras import SecondOrigins, Sizes
from .picks import BackgroundPicks
from .questions import questions
from .text import candidate_of, chips_of, details_of, glyph_of, group_of, look_of

CHOOSE, PICKS, TRAITS, EXTRA = range(4)
_LONGEST_NAME = 10
"""That the button has room for, beside Compare."""
_EXTRAS: dict[str, type[Sizes | SecondOrigins]] = {"species": Sizes, "origin": SecondOrigins}


class BackgroundPage(StepPage):
    def __init__(self, editor: Editor, kind: BackgroundKind) -> None:
        super().__init__(editor)
        self._kind = kind
        self._chosen: str | None = None
        self._lead: dict[int, str] = {}
        self.unlisted, self.tabs = UnlistedEntries(editor, kind), QTabWidget()
        self.browser = Browser(kind if kind == "species" else f"{kind}s", chips=True)
        self.pin = PinButton(self.browser, partial(candidate_of, editor, kind))
        self.choose = button("Choose", "primary", self._choose)
        self.browser.footer.addLayout(buttons := QHBoxLayout())
        buttons.addWidget(self.choose, 1)
        buttons.addWidget(self.pin)
        self._offer_filters()
        self.picks = BackgroundPicks(editor)
        self._to_traits = button("Next: its traits →", "primary", lambda: self._go_to(TRAITS))
        sheet = QWidget()
        lines = QVBoxLayout(sheet)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.addWidget(self.picks)
        lines.addWidget(self._to_traits, alignment=Qt.AlignmentFlag.AlignRight)
        lines.addStretch(1)
        self.traits = PerkPicker(editor, "traits", self._trait_group)
        self.tabs.tabBar().setAccessibleName(f"Parts of the {kind} step")
        self.extra = _EXTRAS[kind](editor) if kind in _EXTRAS else None
        for part in filter(None, (self.browser, scrolling(sheet), self.traits, self.extra)):
            tab = QWidget()
            inner = QVBoxLayout(tab)
            inner.setContentsMargins(0, 8, 0, 0)
            inner.addWidget(part)
            self.tabs.addTab(tab, "")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.unlisted)
        column.addWidget(self.tabs, 1)
        self.browser.highlighted.connect(self._show_current)
        self.browser.activated.connect(self._choose)
        self.tabs.currentChanged.connect(self._open_tab)

    def _offer_filters(self) -> None:
        book, kind = self.editor.evaluation.book, self._kind
        entries = book.backgrounds[kind]
        self._topics = {key: {each.topic for each in strengths(book, kind, key)} for key in entries}
        self._rows = [
            ListRow(
                key,
                group_of(book, entry),
                entry,
                partial(self._look, entry),
                glyph_of(entry),
                words=" ".join(chips_of(book, kind, entry)),
            )
            for key, entry in entries.items()
        ]
        groups = {row.group: row.group for row in self._rows if row.group}
        topics = {topic: topic for topic in sorted(set[str]().union(*self._topics.values()))}
        self.group = Combo(
            "Lineage" if kind == "species" else "Kind",
            {"": "Lineage…" if kind == "species" else "Kind…", **groups},
        )
        self.strength = Combo("Strong in", {"": "Strong in…", **topics})
        self.browser.is_filtered = lambda: bool(self.group.value() or self.strength.value())
        self.browser.filter_by(self._accepts, *([self.group] if groups else []), self.strength)

    def _look(self, entry: Background) -> RowLook:
        return look_of(self.editor.evaluation, self._kind, entry)

    def _accepts(self, row: ListRow) -> bool:
        return self.group.value() in ("", row.group) and self.strength.value() in ("", *self._topics[row.key])

    def refresh(self) -> None:
        evaluation, kind = self.editor.evaluation, self._kind
        self.unlisted.refresh()
        self._refresh_tabs()
        with QSignalBlocker(self.browser):
            # A row that was painted keeps its look, so it is made anew.
            self._rows = [replace(row) if row.is_worked_out else row for row in self._rows]
            self.browser.show_rows(self._rows)
            if (chosen := evaluation.character.background(kind)) != self._chosen:
                self._chosen = chosen
                self.browser.select(chosen or "")
        self._refresh_tab()

    def reveal(self, finding: Finding) -> None:
        if self.unlisted.reveal(finding):
            return
        if finding.place[0] == "picks":
            self.tabs.setCurrentIndex(PICKS)
            self.picks.reveal(finding)
        elif finding.place[0] == "traits":
            self.tabs.setCurrentIndex(TRAITS)
            self.traits.reveal(finding)
        elif self.extra and finding.place[0] == self.extra.key:
            self.tabs.setCurrentIndex(EXTRA)
            self.extra.select(self.extra.held())
            self.extra.list.setFocus()
        else:
            self.tabs.setCurrentIndex(CHOOSE)
            self.browser.select(finding.subject)
            self.browser.list.setFocus()

    def focus_search(self) -> None:
        if self.tabs.currentIndex() == TRAITS:
            self.traits.browser.focus_search()
        elif self.extra and self.tabs.currentIndex() == EXTRA:
            self.extra.focus_search()
        else:
            self.tabs.setCurrentIndex(CHOOSE)
            self.browser.focus_search()

    def _open_tab(self, tab: int) -> None:
        self._refresh_tab()
        # Qt has moved the focus into the tab already, before it had any fields.
        focused = self.window().focusWidget()
        if tab == PICKS and focused and self.tabs.widget(PICKS).isAncestorOf(focused):
            self.picks.focus_first_gap()

    def _refresh_tab(self) -> None:
        """Each has fields to make or a forecast to work out, so only the one in sight is kept up to date."""
        tab = self.tabs.currentIndex()
        if tab == CHOOSE:
            self._show_current()
        elif tab == PICKS:
            self.picks.show_questions(questions(self.editor.evaluation, self._kind))
            tab_in_order(self.tabs.tabBar(), *self.picks.fields.values(), self._to_traits)
        elif tab == TRAITS:
            self.traits.show_offers(*self._traits())
        elif tab == EXTRA and self.extra:
            self.extra.refresh()

    def _traits(self) -> tuple[list[Offer], list[Stack]]:
        """Those on offer, and those held."""
        evaluation, kind = self.editor.evaluation, self._kind
        if kind == "faction":
            return [], []
        stacks = [s for s in evaluation.build.stacks if s.first.kind == "trait" and s.first.step == kind]
        return trait_offers(evaluation, kind), sorted(stacks, key=lambda stack: not stack.bought)

    def _trait_group(self, offer: Offer) -> str:
        evaluation, entry = offer.evaluation, offer.entry
        book, species = evaluation.book, evaluation.build.species
        if self._kind == "species":
            own = species and entry.id in species.optional_traits
            return "Optional traits" if own else "Species traits"
        if book.common_traits.get(entry.id) is entry:
            return "Any occupation"
        source = book.name(f"{self._kind}.{offer.source}")
        if offer.source != evaluation.character.background(self._kind):
            return f"Second origin: {source}" if self._kind == "origin" else f"Borrowed from {source}"
        return f"{source}: {entry.branch}" if isinstance(entry, Trait) and entry.branch else source

    def _refresh_tabs(self) -> None:
        evaluation, kind = self.editor.evaluation, self._kind
        entry = evaluation.build.backgrounds.get(kind)
        asked = questions(evaluation, kind)
        gaps = sum(not question.value for question in asked)
        left = evaluation.prices.left.items()
        free = sum(count for allowance, count in left if allowance.kind == kind and not allowance.picks)
        has_traits = any(self._traits())
        show_tab(self.tabs, CHOOSE, f"✓ {entry.name}" if entry else f"Choose your {kind}")
        show_tab(self.tabs, PICKS, f"Picks · {gaps} open" if gaps else "✓ Picks", visible=bool(asked))
        show_tab(self.tabs, TRAITS, f"Traits · {free} free to take" if free else "Traits", visible=has_traits)
        if self.extra:
            show_tab(self.tabs, EXTRA, self.extra.title())
        self._to_traits.setVisible(has_traits)
        self._lead = {PICKS: "its picks", TRAITS: counted(free, "free trait") if free else "its traits"}

    def _next_tab(self) -> int | None:
        return next((tab for tab in (PICKS, TRAITS) if self.tabs.isTabVisible(tab)), None)

    def _show_current(self) -> None:
        evaluation, row = self.editor.evaluation, self.browser.current
        if row is None:
            self.choose.setEnabled(False)
            self.browser.show_nothing()
            return
        entry, tab = evaluation.book.backgrounds[self._kind][row.key], self._next_tab()
        details = self.pin.comparison() or details_of(self.editor, self._kind, entry)
        self.browser.details.show_details(row.key, details)
        is_new = row.key != evaluation.character.background(self._kind)
        caption = f"Choose {entry.name}" if is_new else f"Next: {self._lead[tab]} →" if tab else "✓ Chosen"
        self.choose.setText(
            plain_caption("Choose" if is_new and len(entry.name) > _LONGEST_NAME else caption)
        )
        self.choose.setAccessibleName(caption)
        enable(self.choose, is_new or tab is not None, self.browser.list)

    def _choose(self) -> None:
        row = self.browser.current
        if row and row.key != self.editor.character.background(self._kind):
            self.editor.apply(f"Choose {row.entry.name}", edits.set_background(self._kind, row.key))
        elif tab := self._next_tab():
            self._go_to(tab)

    def _go_to(self, tab: int) -> None:
        self.tabs.setCurrentIndex(tab)
        if tab == PICKS:
            self.picks.focus_first_gap()
        else:
            self.traits.browser.list.setFocus()
