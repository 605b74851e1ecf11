"""The first screen: the player's characters, the ready-made ones and the trash."""

from collections.abc import Callable
from datetime import datetime
from enum import IntEnum
from functools import cached_property, partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QMenu, QPushButton, QTabBar, QVBoxLayout

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.samples import ready_made_files
from tangent_builder.library.preferences import make_usual, usual_campaign_id
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.kit.widgets import (
    ButtonRole,
    ElidedLabel,
    SearchField,
    button,
    card,
    label,
    set_tone,
)
from tangent_builder.ui.shared import characters, outputs
from tangent_builder.ui.shared.campaigns.picker import CampaignPicker
from tangent_builder.ui.shared.cards import Card
from tangent_builder.ui.shared.history.commands import open_history
from tangent_builder.ui.shared.shelves import ready_made_cards, stored_cards
from tangent_builder.ui.shell.invitation import Invitation
from tangent_builder.ui.shell.places import beside_places
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from .card_grid import CardGrid


class Shelf(IntEnum):
    MINE = 0
    READY_MADE = 1
    TRASH = 2


_TITLES = ("My characters", "Ready-made", "Trash")
_WHEN_EMPTY = (
    ("No characters yet", "Make a new one, start from a ready-made one, or drop files here."),
    ("There are no ready-made characters", ""),
    ("The trash is empty", "A deleted character waits here until you restore it or delete it for good."),
)
_NO_MATCH = ("No character matches the search", "It looks at names, players, campaigns and backgrounds.")


def open_screen(shell: Shell, _request: Request) -> None:
    shell.go_home()


class LibraryScreen(Screen):
    id = "library"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._cards: dict[Shelf, list[Card]] = {}
        self._buttons: dict[QPushButton, tuple[Shelf, ...]] = {}
        self.shelves, self.grid = QTabBar(), CardGrid()
        self.shelves.setAccessibleName("Shelves")
        self.shelves.setExpanding(False)
        self.shelves.setUsesScrollButtons(False)
        for title in _TITLES:
            self.shelves.addTab(title)
        self.search = SearchField("Search by name, player or background")
        self.empty = Invitation(glyph("place", "characters"))
        self.welcome, self._starts = self._welcome(), self._quick_starts()
        self.campaign_picker = CampaignPicker("Campaign for new characters")
        self.campaign_picker.setToolTip("New and imported characters are built for this campaign.")
        self._edit_campaign = button("Edit…", "link", lambda: self._edit(self.campaign_picker.campaign_id))
        self._edit_campaign.setAccessibleName("Edit the campaign")
        self._edit_campaign.hide()
        self._lay_out()

        self.shelves.currentChanged.connect(lambda: self._show())
        self.search.textChanged.connect(lambda: self._show())
        self.search.returnPressed.connect(self.grid.setFocus)
        self.search.went_down.connect(self.grid.setFocus)
        self.grid.selectionModel().currentChanged.connect(self.state_changed)
        self.grid.opened.connect(lambda: self._on_card(self._open))
        self.grid.deleted.connect(lambda: self._on_card(self._delete))
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.grid.customContextMenuRequested.connect(self._offer_menu)
        shell.library_changed.connect(self._reload)
        shell.campaigns_changed.connect(self._follow_rules)
        self.campaign_picker.changed.connect(self._choose_campaign)

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.shelves.currentIndex())

    def subject(self) -> Evaluation | None:
        return self.grid.card.evaluation if self.grid.card else None

    def stored_id(self) -> str | None:
        return self.grid.card.id if self.grid.card and self.shelf is Shelf.MINE else None

    def enter(self) -> None:
        """The card that was left stays chosen, unless a character has been saved since: that comes first."""
        left, newest = self.grid.card, self._last_saved()
        self._read()
        self._show(left.id if left and self._last_saved() == newest else "")
        self.shelves.setCurrentIndex(Shelf.MINE if self._cards[Shelf.MINE] else Shelf.READY_MADE)
        self.grid.setFocus()

    def follow_library(self) -> None:
        self._follow_rules()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _last_saved(self) -> list[datetime | None]:
        return [card.updated for card in self._cards.get(Shelf.MINE, [])[:1]]

    def _edit(self, campaign_id: str) -> None:
        from tangent_builder.ui.shared.campaigns.page import edit_campaign

        with self.shell.reporting("The campaign could not be opened."):
            edit_campaign(self.shell, self.shell.library.campaigns.load(campaign_id) if campaign_id else None)

    def _choose_campaign(self) -> None:
        make_usual(self.campaign_picker.campaign_id)
        self._follow_rules()

    def _follow_rules(self) -> None:
        # It reads everything anew when it is next entered.
        if self.shell.current is self:
            shown = self.grid.card
            self._read()
            self._show(shown.id if shown else "")

    def _quick_starts(self) -> list[QPushButton]:
        return [
            button("Start from an archetype", "", lambda: self._generate(by_archetype=True)),
            button("Surprise me", "", lambda: self._generate(by_archetype=False)),
        ]

    def _generate(self, *, by_archetype: bool) -> None:
        from .quick_start import start_from_archetype, surprise

        (start_from_archetype if by_archetype else surprise)(self.shell)

    def _welcome(self) -> QFrame:
        welcome = card()
        set_tone(welcome, "accent")
        words = QVBoxLayout()
        words.addWidget(label("Who will you be?", "display"))
        invitation = (
            "Build a Tangent character step by step, or make one of those below your own. "
            "Every change is saved as you go, and can be undone."
        )
        words.addWidget(label(invitation, wrap=True))
        row = QHBoxLayout(welcome)
        row.setContentsMargins(20, 12, 20, 14)
        row.setSpacing(24)
        row.addLayout(words, 1)
        starts = QGridLayout()
        starts.setSpacing(8)
        first = button("Build my first character", "primary", lambda: self.shell.open("builder"))
        starts.addWidget(first, 0, 0, 1, 2)
        for place, control in enumerate(self._quick_starts()):
            starts.addWidget(control, 1, place)
        row.addLayout(starts)
        welcome.hide()
        return welcome

    def _lay_out(self) -> None:
        column = QVBoxLayout()
        beside_places(self).addLayout(column, 1)
        column.setContentsMargins(20, 12, 14, 12)
        column.setSpacing(8)
        # Tab goes round in the order of adoption.
        column.addLayout(self._head())
        column.addWidget(self.welcome)
        column.addLayout(self._filters())
        column.addWidget(self.grid, 1)
        column.addLayout(self._foot())
        QVBoxLayout(self.grid).addWidget(self.empty)

    def _head(self) -> QHBoxLayout:
        head = QHBoxLayout()
        head.addWidget(label("Characters", "display"), 1)
        head.addWidget(button("Import…", "", lambda: characters.ask_to_import(self.shell)))
        for control in self._starts:
            head.addWidget(control)
        head.addWidget(button("New character", "primary", lambda: self.shell.open("builder")))
        return head

    def _filters(self) -> QHBoxLayout:
        self.search.setMinimumWidth(120)
        self.search.setMaximumWidth(320)
        new_campaign = button("New…", "link", lambda: self._edit(""))
        new_campaign.setAccessibleName("New campaign")
        row = QHBoxLayout()
        row.setSpacing(4)
        row.addWidget(self.shelves)
        row.addWidget(self.search, 100)  # It gives way only in a small window.
        row.addStretch(1)
        row.addSpacing(8)
        for part in (label("Build for", "muted"), self.campaign_picker, self._edit_campaign, new_campaign):
            row.addWidget(part)
        return row

    def _foot(self) -> QHBoxLayout:
        foot = QHBoxLayout()
        living = (Shelf.MINE, Shelf.READY_MADE)
        offers: tuple[tuple[str, ButtonRole, Callable[[Card], object], tuple[Shelf, ...]], ...] = (
            ("Open", "primary", self._open, (Shelf.MINE,)),
            ("Open a copy", "primary", self._open, (Shelf.READY_MADE,)),
            ("Restore", "primary", self._open, (Shelf.TRASH,)),
            ("Play", "", lambda card: self.shell.open("play", card.id), (Shelf.MINE,)),
            ("Duplicate", "", lambda card: characters.duplicate(self.shell, card.id), (Shelf.MINE,)),
            ("History…", "", lambda card: open_history(self.shell, card.id), (Shelf.MINE,)),
            ("Export PDF…", "", partial(self._export, outputs.export_pdf), living),
            ("Export character…", "", partial(self._export, outputs.export_character), living),
            ("Delete", "danger", self._delete, (Shelf.MINE,)),
            ("Delete for good", "danger", self._delete, (Shelf.TRASH,)),
        )
        for text, role, act, shelves in offers:
            control = button(text, role, partial(self._on_card, act))
            control.hide()
            self._buttons[control] = shelves
            foot.addWidget(control)
        foot.addStretch(1)
        foot.addWidget(ElidedLabel("Drop files here to import them.", "caption"))
        return foot

    def _read(self) -> None:
        self._cards = {Shelf.MINE: [], Shelf.TRASH: []}
        with self.shell.reporting("Your library could not be read."):
            for shelf in (Shelf.MINE, Shelf.TRASH):
                self._cards[shelf] = stored_cards(self.shell, trashed=shelf is Shelf.TRASH)
            self.welcome.setVisible(not (self._cards[Shelf.MINE] or self._cards[Shelf.TRASH]))
            self.campaign_picker.show_campaigns(self.shell, usual_campaign_id())
        for control in self._starts:
            control.setVisible(self.welcome.isHidden())
        self._edit_campaign.setVisible(bool(self.campaign_picker.campaign_id))
        for shelf in Shelf:
            held = ready_made_files() if shelf is Shelf.READY_MADE else self._cards[shelf]
            self.shelves.setTabText(shelf, f"{_TITLES[shelf]}  {len(held) or ''}".strip())

    @cached_property
    def _ready_made(self) -> list[Card]:
        return ready_made_cards(core_campaign())

    def _reload(self, point_out: str = "") -> None:
        self._read()
        if point_out:
            self.search.clear()
            self.shelves.setCurrentIndex(Shelf.MINE)
        self._show(point_out)

    def _show(self, point_out: str = "") -> None:
        held = self._ready_made if self.shelf is Shelf.READY_MADE else self._cards.get(self.shelf, [])
        found = [card for card in held if self.search.matches(card.words)] if self.search.text() else held
        self.grid.show_cards(found, point_out)
        title, text = _NO_MATCH if held else _WHEN_EMPTY[self.shelf]
        self.empty.title.setText(title)
        self.empty.text.setText(text)
        self.empty.setVisible(not found)
        self._offer_buttons(enabled=bool(found))
        self.state_changed.emit()

    def _offer_buttons(self, *, enabled: bool) -> None:
        offered = {control: self.shelf in shelves for control, shelves in self._buttons.items()}
        # Those that go are hidden first: two shelves' buttons side by side would widen the window.
        for control in sorted(offered, key=offered.__getitem__):
            if control.hasFocus() and not (enabled and offered[control]):
                self.grid.setFocus()
            control.setVisible(offered[control])
            control.setEnabled(enabled)

    def _on_card(self, act: Callable[[Card], object]) -> None:
        if self.grid.card:
            act(self.grid.card)

    def _open(self, card: Card) -> None:
        if self.shelf is Shelf.MINE:
            self.shell.open("builder", card.id)
        elif self.shelf is Shelf.TRASH:
            characters.restore(self.shell, card.id)
        elif card.evaluation:
            characters.edit_copy(self.shell, card.evaluation.record, self.campaign_picker.campaign_id)

    def _delete(self, card: Card) -> None:
        if self.shelf is Shelf.MINE:
            characters.trash(self.shell, card.id)
        elif self.shelf is Shelf.TRASH:
            characters.purge(self.shell, card.id, card.name)

    def _export(self, export: Callable[[Shell, Evaluation], None], card: Card) -> None:
        with self.shell.reporting("Nothing was exported."):
            export(self.shell, card.evaluation or self.shell.library.evaluation(card.id))

    def _offer_menu(self, point: QPoint) -> None:
        if self.grid.card:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for control in filter(QPushButton.isVisible, self._buttons):
                menu.addAction(control.text()).triggered.connect(control.click)
            menu.popup(self.grid.viewport().mapToGlobal(point))
