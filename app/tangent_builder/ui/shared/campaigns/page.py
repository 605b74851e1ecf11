"""The page of a campaign's house rules. Every change is saved as it is made, and can be undone."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.campaign.naming import unused_name
from tangent_builder.campaign.settings import changes_between, pack_settings
from tangent_builder.exchange.files import safe_stem
from tangent_builder.library.gm.campaign_work import delete_campaign
from tangent_builder.rulebook.rulebook import PackError
from tangent_builder.rulebook.schema.pack import Pack
from tangent_builder.sheet.house_rules import render_house_rules
from tangent_builder.ui.kit.messages import STAYS_IN_BACKUPS, complain, confirm
from tangent_builder.ui.kit.settings import DESK_CAMPAIGN, Paper, stored
from tangent_builder.ui.kit.unsaved import UnsavedNotice, show_saved
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, scrolling
from tangent_builder.ui.shared.printing import export_drawn, print_drawn
from tangent_builder.ui.shell.places import beside_places
from tangent_builder.ui.shell.screen import Screen, ScreenId
from tangent_builder.ui.shell.window import Shell

from .content_tab import CONTENT, ContentTab
from .document import CampaignDocument
from .form_tabs import LimitsTab, NumbersTab, PitchTab
from .handing_out import hand_out
from .pack_list import PackList

_HOMEBREW = "Homebrew"


def edit_campaign(shell: Shell, campaign: Campaign | None) -> None:
    """None makes a new one, which enters the library with its first change."""
    back: ScreenId = "desk" if shell.current.id == "desk" else "library"

    def page() -> CampaignPage:
        campaigns = shell.library.campaigns
        names = campaigns.names()
        start = campaign or replace(core_campaign(), name=unused_name(names.values()))
        return CampaignPage(shell, campaigns.load(start.id) if start.id in names else start, back)

    with shell.reporting("The campaign could not be opened."):
        shell.go(page)


class CampaignPage(Screen):
    def __init__(self, shell: Shell, campaign: Campaign, back: ScreenId) -> None:
        """Done leads to `back`."""
        library_packs = shell.library.packs.all()
        super().__init__(shell)
        self._library_packs, self._back = library_packs, back
        document = self.document = CampaignDocument(shell, campaign)
        document.setParent(self)
        row = beside_places(self, under="desk")
        self.notice, self.saved = UnsavedNotice(document.save), label(role="caption")
        self._heading = ElidedLabel(role="title")
        head = QHBoxLayout()
        head.addWidget(self._heading, 1)
        head.addWidget(self.saved)
        head.addWidget(button("Print…", "", lambda: print_drawn(self, self.title(), self._draw)))
        head.addWidget(button("Export PDF…", "", self._export))
        head.addWidget(button("Hand out…", "", self._hand_out))
        head.addWidget(button("Done", "primary", self._done))
        self.pitch, self.limits = PitchTab(document), LimitsTab(document)
        self.content, self.numbers, self.packs = ContentTab(document), NumbersTab(document), PackList()
        homebrew = QWidget()
        packs = QVBoxLayout(homebrew)
        packs.setContentsMargins(0, 12, 0, 0)
        told = "A ticked pack is part of the campaign: it goes to every player, and needs no approval."
        packs.addWidget(label(told, "muted", wrap=True))
        packs.addWidget(self.packs, 1)
        self._tabs: dict[str, QWidget] = {
            PitchTab.title: self.pitch,
            LimitsTab.title: scrolling(self.limits),
            CONTENT: self.content,
            NumbersTab.title: scrolling(self.numbers),
            _HOMEBREW: homebrew,
        }
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Parts of the house rules")
        for title, tab in self._tabs.items():
            self.tabs.addTab(tab, title)
        self.delete = button("Delete campaign…", "danger", self._delete)
        self.tabs.setCornerWidget(self.delete)
        column = QVBoxLayout()
        row.addLayout(column, 1)
        column.setContentsMargins(20, 10, 20, 14)
        column.setSpacing(6)
        column.addLayout(head)
        column.addWidget(self.notice)
        column.addWidget(self.tabs, 1)
        self.packs.chosen.connect(self._embed)
        document.changed.connect(self._show)
        document.saving_tried.connect(self._show_saving)
        document.moved.connect(self.show_tab)
        self._show()

    def title(self) -> str:
        name = self.document.campaign.name.strip()
        return f"House rules of {name}" if name else "House rules"

    def history(self) -> QUndoStack:
        return self.document.undo_stack

    def enter(self) -> None:
        self.pitch.name.setFocus()
        self.pitch.name.selectAll()

    def follow_library(self) -> None:
        self._library_packs = self.shell.library.packs.all()
        self.document.follow()

    def may_leave(self) -> bool:
        if not self.notice.may_leave():
            return False
        if not self.document.is_new:
            stored().setValue(DESK_CAMPAIGN, self.document.campaign.id)
            self.shell.campaigns_changed.emit()
        return True

    def focus_search(self) -> None:
        self.show_tab(CONTENT)
        self.content.search.setFocus()

    def show_tab(self, title: str) -> None:
        if title in self._tabs:
            self.tabs.setCurrentWidget(self._tabs[title])

    def _show(self) -> None:
        for tab in (self.pitch, self.limits, self.content, self.numbers):
            tab.refresh()
        self.packs.show_packs(self.document.campaign.packs, self._library_packs)
        self._heading.setText(self.title())
        self.delete.setEnabled(not (self.document.is_new or self.document.unsaved))
        self.state_changed.emit()

    def _show_saving(self) -> None:
        self.notice.show_failure(self.document.failure)
        show_saved(self.saved, not self.document.unsaved)
        self._show()

    def _embed(self, packs: list[Pack]) -> Campaign:
        held, kept = self.document.campaign.packs, {pack.id for pack in (*packs, *self._library_packs)}
        lost = [pack.name or pack.id for pack in held if pack.id not in kept]
        if not lost or confirm(self, f"Remove {lost[0]}?", "Your library has no other copy of it.", "Remove"):
            changes = changes_between(pack_settings(held), pack_settings(packs))
            try:
                self.document.set("Change the homebrew", _HOMEBREW, changes)
            except PackError as error:
                complain(self, "These packs cannot be used together.", error)
        self._show()
        return self.document.campaign

    def _store(self) -> None:
        """A new campaign that is just as it was offered is a campaign too."""
        if self.document.is_new:
            self.document.save()

    def _done(self) -> None:
        self._store()
        self.shell.open(self._back)

    def _draw(self, paper: Paper, then: Callable[[bytes], None]) -> None:
        then(render_house_rules(self.document.campaign, paper))

    def _export(self) -> None:
        export_drawn(self, f"{safe_stem(self.title())}.pdf", self._draw)

    def _hand_out(self) -> None:
        self._store()
        hand_out(self, self.document.campaign, self._library_packs, self._embed)

    def _delete(self) -> None:
        campaign = self.document.campaign
        loss = (
            "Its decisions and the submissions kept with it go too, and this cannot be undone. "
            "Your own characters, NPCs and encounters in it stay, and go back to the core rules. "
        ) + STAYS_IN_BACKUPS
        if confirm(self, f"Delete {campaign.name or 'this campaign'}?", loss, "Delete for good"):
            with self.shell.reporting("The campaign could not be deleted."):
                delete_campaign(self.shell.library.database, campaign.id)
                self.shell.open(self._back)
