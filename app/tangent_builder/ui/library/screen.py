"""The first screen: the player's characters, the ready-made ones and the trash."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QMenu, QPushButton, QVBoxLayout

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.library.preferences import make_usual
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.nav_list import NavList
from tangent_builder.ui.kit.theme import RAIL_WIDTH
from tangent_builder.ui.kit.widgets import (
    ButtonRole,
    ElidedLabel,
    SearchField,
    button,
    card,
    frame,
    label,
    set_tone,
)
from tangent_builder.ui.shared import characters, outputs
from tangent_builder.ui.shared.campaigns.editor import edit_campaign
from tangent_builder.ui.shared.campaigns.picker import CampaignPicker, usual_id
from tangent_builder.ui.shared.cards import Card, CardGrid
from tangent_builder.ui.shared.history.commands import open_history
from tangent_builder.ui.shared.importing import ask_to_import
from tangent_builder.ui.shared.shelves import ready_made_cards, stored_cards
from tangent_builder.ui.shell.opening_screen import branded_column
from tangent_builder.ui.shell.screen import Request, Screen
from tangent_builder.ui.shell.window import Shell

from . import quick_start


class Shelf(IntEnum):
    MINE = 0
    READY_MADE = 1
    TRASH = 2


_TITLES = ("My characters", "Ready-made", "Trash")
_WHEN_EMPTY = (
    "No characters yet.\nMake a new one, start from a ready-made one, or drop files here.",
    "There are no ready-made characters.",
    "The trash is empty.",
)


def open_screen(shell: Shell, _request: Request) -> None:
    shell.go_home()


class LibraryScreen(Screen):
    id = "library"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._cards: dict[Shelf, list[Card]] = {}
        self._buttons: dict[QPushButton, tuple[Shelf, ...]] = {}
        self.shelves, self.grid = NavList("Shelves", _TITLES), CardGrid()
        self.search = SearchField("Search by name, player or background")
        self._title, self.empty = label(_TITLES[0], "title"), label(role="muted")
        self.welcome, self._starts = self._welcome(), self._quick_starts()
        self.campaign_picker = CampaignPicker("Campaign for new characters")
        self.campaign_picker.setToolTip("New and imported characters are built for this campaign.")
        self._edit_campaign = button("Edit…", "link", lambda: self._edit(self.campaign_picker.campaign_id))
        self._edit_campaign.setAccessibleName("Edit the campaign")
        self._edit_campaign.hide()
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self._rail())
        row.addLayout(self._main(), 1)

        self.shelves.setCurrentRow(Shelf.MINE)
        self.shelves.currentRowChanged.connect(lambda: self._show())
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
        return Shelf(self.shelves.currentRow())

    def subject(self) -> Evaluation | None:
        return self.grid.card.evaluation if self.grid.card else None

    def stored_id(self) -> str | None:
        return self.grid.card.id if self.grid.card and self.shelf is Shelf.MINE else None

    def enter(self) -> None:
        self._reload()
        self.shelves.setCurrentRow(Shelf.MINE if self._cards[Shelf.MINE] else Shelf.READY_MADE)
        self.grid.setFocus()

    def follow_library(self) -> None:
        self._follow_rules()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _rail(self) -> QFrame:
        rail = frame("left-rail")
        rail.setFixedWidth(RAIL_WIDTH)
        column = branded_column(rail)
        column.addSpacing(6)
        column.addWidget(button("New character", "primary", lambda: self.shell.open("builder")))
        column.addWidget(button("Import…", "", lambda: ask_to_import(self.shell)))
        column.addWidget(button("Export everything…", "", lambda: outputs.export_everything(self.shell)))
        column.addSpacing(6)
        column.addWidget(self.shelves, 1)
        new_campaign = button("New…", "link", lambda: self._edit(""))
        new_campaign.setAccessibleName("New campaign")
        campaign = QHBoxLayout()
        campaign.setSpacing(0)
        campaign.addWidget(label("CAMPAIGN", "eyebrow"), 1)
        campaign.addWidget(self._edit_campaign)
        campaign.addWidget(new_campaign)
        column.addLayout(campaign)
        column.addWidget(self.campaign_picker)
        column.addSpacing(10)
        column.addWidget(label("TOOLS", "eyebrow"))
        column.addLayout(self._tools())
        return rail

    def _tools(self) -> QVBoxLayout:
        tools = QVBoxLayout()
        tools.setSpacing(4)
        for text, start in (
            ("Combat", partial(self.shell.open, "combat")),
            ("Homebrew", partial(self.shell.open, "homebrew")),
            ("GM's desk", partial(self.shell.open, "desk")),
            ("Check a player's file…", partial(characters.ask_to_view, self.shell)),
        ):
            tools.addWidget(button(text, "link", start))
        return tools

    def _edit(self, campaign_id: str) -> None:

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
            button("Start from an archetype", "", lambda: quick_start.start_from_archetype(self.shell)),
            button("Surprise me", "", lambda: quick_start.surprise(self.shell)),
        ]

    def _welcome(self) -> QFrame:
        welcome = card()
        set_tone(welcome, "accent")
        words = QVBoxLayout()
        words.addWidget(label("Who will you be?", "display"))
        invitation = (
            "Build a Tangent character step by step, or make one of those below your own.\n"
            "Every change is saved as you go, and can be undone."
        )
        words.addWidget(label(invitation, wrap=True))
        row = QHBoxLayout(welcome)
        row.setContentsMargins(24, 20, 24, 22)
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

    def _main(self) -> QVBoxLayout:
        self.search.setMinimumWidth(200)
        self.search.setMaximumWidth(320)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        QVBoxLayout(self.grid).addWidget(self.empty)
        head, foot = QHBoxLayout(), QHBoxLayout()
        head.addWidget(self._title, 1)
        for part in (*self._starts, self.search):
            head.addWidget(part)
        head.setStretchFactor(self.search, 100)  # It gives way only in a small window.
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
        column = QVBoxLayout()
        column.setContentsMargins(24, 16, 20, 14)
        column.setSpacing(12)
        column.addWidget(self.welcome)
        column.addLayout(head)
        column.addWidget(self.grid, 1)
        column.addLayout(foot)
        return column

    def _read(self) -> None:
        ready_made = self._cards.get(Shelf.READY_MADE) or ready_made_cards(core_campaign())
        self._cards = {Shelf.MINE: [], Shelf.READY_MADE: ready_made, Shelf.TRASH: []}
        with self.shell.reporting("Your library could not be read."):
            for shelf in (Shelf.MINE, Shelf.TRASH):
                self._cards[shelf] = stored_cards(self.shell, trashed=shelf is Shelf.TRASH)
            self.welcome.setVisible(not (self._cards[Shelf.MINE] or self._cards[Shelf.TRASH]))
            self.campaign_picker.show_campaigns(self.shell, usual_id(self.shell))
        for control in self._starts:
            control.setVisible(self.welcome.isHidden())
        self._edit_campaign.setVisible(bool(self.campaign_picker.campaign_id))
        for shelf, cards in self._cards.items():
            self.shelves.annotate(shelf, str(len(cards) or ""))

    def _reload(self, point_out: str = "") -> None:
        self._read()
        if point_out:
            self.search.clear()
            self.shelves.setCurrentRow(Shelf.MINE)
        self._show(point_out)

    def _show(self, point_out: str = "") -> None:
        held = self._cards.get(self.shelf, [])
        found = [card for card in held if self.search.matches(card.words)] if self.search.text() else held
        self.grid.show_cards(found, point_out)
        self._title.setText(_TITLES[self.shelf])
        self.empty.setText("No character matches the search." if held else _WHEN_EMPTY[self.shelf])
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
