"""The step for weapons, armor and gear."""

from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout

from tangent_builder.campaign.findings import Finding
from tangent_builder.character import edits
from tangent_builder.character.model import TakenItem
from tangent_builder.planning.kit import kit_items, starting_kit
from tangent_builder.planning.kit_slots import KitSlot
from tangent_builder.planning.shop import has_room
from tangent_builder.rules.stats.ownership import kit_limit, spending_limit
from tangent_builder.rules.stats.wealth import wealth_level
from tangent_builder.text import counted
from tangent_builder.ui.builder.pickers.unlisted import UnlistedEntries
from tangent_builder.ui.builder.steps.base import StepPage
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, plain_tooltip, show_tab
from tangent_builder.ui.shared.editor import Editor

from .custom import CustomItemDialog
from .inventory import Inventory
from .kit import Kit
from .protection import ProtectionStrip
from .shop import Shop


class PropertyPage(StepPage):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.unlisted = UnlistedEntries(editor, "property")
        self.wealth, self.reach = label(role="heading"), ElidedLabel(role="muted")
        self.kit = button("Add starting kit", "primary", self._add_kit)
        self.custom = button("Custom item…", "link", self._make_custom)
        self.shop, self.inventory, self.tabs = Shop(editor), Inventory(editor), QTabWidget()
        self.slots = Kit(editor)
        self.protection = ProtectionStrip(editor.evaluation.book)
        self.tabs.setAccessibleName("Shop or inventory")
        self.tabs.tabBar().setAccessibleName("Shop or inventory")
        self.tabs.addTab(self.shop, "Shop")
        self.tabs.addTab(self.inventory, "Inventory")
        self.tabs.addTab(self.slots, "Kit")
        page, top, means = QVBoxLayout(self), QHBoxLayout(), QVBoxLayout()
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(6)
        page.addWidget(self.unlisted)
        page.addLayout(top)
        top.addLayout(means, 1)
        means.setSpacing(0)
        means.addWidget(self.wealth)
        means.addWidget(self.reach)
        top.addWidget(self.kit)
        self.tabs.setCornerWidget(self.custom)
        page.addWidget(self.tabs, 1)
        page.addWidget(self.protection)
        for view in (self.shop, self.inventory, self.slots):
            view.setContentsMargins(0, 6, 0, 0)
        self.tabs.currentChanged.connect(self._refresh_tab)
        self.slots.shop_wanted.connect(self._shop_for)

    @property
    def _view(self) -> Shop | Inventory | Kit:
        return (self.shop, self.inventory, self.slots)[self.tabs.currentIndex()]

    def refresh(self) -> None:
        evaluation = self.editor.evaluation
        wealth, band = evaluation.stat("wealth"), wealth_level(evaluation.profile)
        self.unlisted.refresh()
        self.wealth.setText(f"Wealth {wealth.text} · {band.name}")
        self.wealth.setToolTip(plain_tooltip(f"{wealth.explain()}\n{band.summary}"))
        kit_cr, limit = kit_limit(evaluation.profile), spending_limit(evaluation.profile)
        kit = f", and a starting kit up to CR {kit_cr}" if kit_cr > limit else ""
        self.reach.setText(f"Covers any item up to CR {limit}{kit}.")
        self.reach.setToolTip(
            plain_tooltip("The kit is one suit of armor, and a weapon or the tools for each ranked skill.")
        )
        self.slots.missing = kit_items(evaluation)
        missing = [item.name for item in self.slots.missing]
        self.kit.setEnabled(bool(missing) and has_room(evaluation))
        self.kit.setToolTip(
            plain_tooltip("\n".join(["Adds:", *missing]) if missing else "Nothing is missing.")
        )
        self.custom.setEnabled(has_room(evaluation))
        show_tab(self.tabs, 1, f"Inventory ({len(evaluation.build.possessions)})")
        show_tab(self.tabs, 2, f"Kit · {len(missing)} to add" if missing else "✓ Kit")
        is_first = not self.shop.model.items
        self._refresh_tab()
        if is_first:
            self.shop.open_on([*(owned.item for owned in evaluation.build.possessions), *self.slots.missing])

    def _refresh_tab(self) -> None:
        self.protection.setVisible(self._view is not self.shop)
        if self._view is not self.shop:
            self.protection.show_evaluation(self.editor.evaluation)
        self._view.refresh()

    def _shop_for(self, slot: KitSlot) -> None:
        self.tabs.setCurrentWidget(self.shop)
        self.shop.shop_for(slot)

    def _add_kit(self) -> None:
        had = len(self.editor.character.items)
        self.editor.apply("Add the starting kit", starting_kit(self.editor.evaluation))
        self._show_item(had)
        notify(self, f"Added {counted(len(self.editor.character.items) - had, 'item')}.")

    def _make_custom(self) -> None:
        CustomItemDialog(self, self.editor.evaluation.book, TakenItem(), self._add_custom).open()

    def _add_custom(self, taken: TakenItem) -> None:
        self.editor.apply("Add a custom item", edits.append("items", taken))
        self._show_item(len(self.editor.character.items) - 1)

    def _show_item(self, index: int) -> None:
        self.tabs.setCurrentWidget(self.inventory)
        self.inventory.select(str(index))
        self.inventory.list.setFocus()

    def reveal(self, finding: Finding) -> None:
        if not self.unlisted.reveal(finding):
            self.tabs.setCurrentWidget(self.inventory)
            self.inventory.reveal(finding)

    def focus_search(self) -> None:
        self._view.focus_search()
