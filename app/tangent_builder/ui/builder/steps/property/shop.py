"""Every item of the rulebook, and on what terms the character could have it."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from tangent_builder.planning import shop
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rules.stats.ownership import Ownership
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.builder.pickers.perk_text import narrative_price
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.rows import ListRow, RowLook
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shared.details import Details
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import SEVERITY_MARKS
from tangent_builder.ui.shared.stock_opponent import foresee

from .text import KINDS, cr_text, numbers_of, shelf_of

_TITLES = {Ownership.KIT: "Kit", Ownership.GIFT: "Feature"}


class Shop(Browser):
    def __init__(self, editor: Editor) -> None:
        super().__init__("items")
        self._editor, self._book = editor, editor.evaluation.book
        stock = (item for item in self._book.items.values() if not item.innate)
        self._stock = sorted(stock, key=lambda item: list(KINDS).index(item.kind))
        self.kind, self.only_mine = Combo("Kind"), QCheckBox("Only what I can have")
        self.kind.offer([("", "All kinds"), *KINDS.items()])
        self.only_mine.setAccessibleName(self.only_mine.text())
        self.take = button("Take", "primary", self._take)
        self.filters.addWidget(self.kind, 1)
        self.filters.addWidget(self.only_mine)
        self.footer.addWidget(self.take)
        tab_in_order(self.search, self.kind, self.only_mine)
        self.accepts = self._accepts
        self.is_filtered = lambda: bool(self.kind.value()) or self.only_mine.isChecked()
        self.kind.changed.connect(self.refilter)
        self.only_mine.toggled.connect(self.refilter)
        self.highlighted.connect(self._show_current)
        self.activated.connect(self.take.click)

    @property
    def item(self) -> Item | None:
        return self._book.items[self.current.key] if self.current else None

    def refresh(self) -> None:
        self.show_rows(
            ListRow(item.id, shelf_of(self._book, item), item, partial(self._look, item))
            for item in self._stock
        )
        self._show_current()

    def _accepts(self, row: ListRow) -> bool:
        item = self._book.items[row.key]
        if self.kind.value() not in ("", item.kind):
            return False
        return not (self.only_mine.isChecked() and shop.terms(self._editor.evaluation, item).severity)

    def _owned(self, item: Item) -> int:
        possessions = self._editor.evaluation.build.possessions
        return sum(owned.taken.quantity for owned in possessions if owned.item is item)

    def _look(self, item: Item) -> RowLook:
        terms, price = shop.terms(self._editor.evaluation, item), narrative_price(item, cr_text(item.cr))
        if self._owned(item):
            return RowLook(f"Owned · {price}", numbers_of(item), held=True)
        if terms.severity:
            return RowLook(f"{SEVERITY_MARKS[terms.severity][0]} {price}", numbers_of(item), dimmed=True)
        return RowLook(
            f"{_TITLES[terms.title]} · {price}" if terms.title in _TITLES else price, numbers_of(item)
        )

    def _show_current(self) -> None:
        evaluation, item = self._editor.evaluation, self.item
        self.take.setEnabled(item is not None and shop.has_room(evaluation))
        if item is None:
            self.show_nothing()
            return
        terms, owned = shop.terms(evaluation, item), self._owned(item)
        details = Details(item.name, shelf_of(self._book, item) + (f" · You own {owned}" if owned else ""))
        details.summary(item)
        details.heading("If you take another" if owned else "If you take it")
        preview = self._editor.preview(shop.take(evaluation, item))
        if terms.severity:
            details.marked(*SEVERITY_MARKS[terms.severity], f"{terms.why}.")
        else:
            details.marked("✓", "good", terms.title)
        details.changes(preview)
        details.text(foresee(preview), "accent")
        if not terms.severity:
            details.findings(preview.new_faults)
        details.facts(facts(self._book, item), "Rules")
        details.notes([item], item.name)
        self.details.show_details(item.id, details)
        caption = "Take another" if owned else "Take anyway" if terms.severity else "Take"
        self.take.setText(caption)
        self.take.setAccessibleName(caption)

    def _take(self) -> None:
        if item := self.item:
            self._editor.apply(f"Take {item.name}", shop.take(self._editor.evaluation, item))
