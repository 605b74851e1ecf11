"""Every item of the rulebook, and on what terms the character could have it."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QHBoxLayout

from tangent_builder.character import edits
from tangent_builder.planning import shop
from tangent_builder.planning.kit_slots import KitSlot
from tangent_builder.reports.comparison import Candidate
from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.entry_roles import Role, role_of
from tangent_builder.rulebook.schema.equipment import Item
from tangent_builder.rules.stats.ownership import Ownership
from tangent_builder.text import percent
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.builder.pickers.pin import PinButton
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.rows import ListRow, RowLook
from tangent_builder.ui.kit.widgets import button
from tangent_builder.ui.shared.details import Details
from tangent_builder.ui.shared.editor import Editor
from tangent_builder.ui.shared.marks import SEVERITY_MARKS
from tangent_builder.ui.shared.stock_opponent import attack_outlook, foresee, opponent_setting

from .columns import COLUMNS, ShopHeadings, cells_of
from .text import KINDS, numbers_of, shelf_of

_TITLES = {Ownership.KIT: "Kit", Ownership.GIFT: "Feature"}
_SHOWN: dict[str, str] = {"": "All kinds"} | {str(kind): name for kind, name in KINDS.items()}
_FOR_SLOT = "slot"


class Shop(Browser):
    def __init__(self, editor: Editor) -> None:
        super().__init__("items")
        self._editor, self._book = editor, editor.evaluation.book
        stock = (item for item in self._book.items.values() if not item.innate)
        self._stock = sorted(stock, key=lambda item: list(KINDS).index(item.kind))
        self._slot: KitSlot | None = None
        self.kind, self.only_mine = Combo("Kind", _SHOWN), QCheckBox("Can have")
        self.only_mine.setAccessibleName("Only what I can have")
        self.only_mine.setToolTip("Only what needs no approval")
        self.take, self.pin = button("Take", "primary", self._take), PinButton(self, self._candidate)
        self.model.columns, self.headings = COLUMNS, ShopHeadings(self.list)
        self.filter_by(self._accepts, self.kind)
        self.filters.addWidget(self.only_mine)
        self.above_list.addWidget(self.headings)
        self.footer.addLayout(buttons := QHBoxLayout())
        buttons.addWidget(self.take, 1)
        buttons.addWidget(self.pin)
        self.share_width(52)
        tab_in_order(self.search, self.kind, self.only_mine, *self.headings.buttons.values())
        self.is_filtered = lambda: bool(self.kind.value()) or self.only_mine.isChecked()
        self.only_mine.toggled.connect(self.refilter)
        self.headings.changed.connect(self._sorted)
        self.highlighted.connect(self._show_current)
        self.activated.connect(self.take.click)

    @property
    def item(self) -> Item | None:
        return self._book.items[self.current.key] if self.current else None

    def refresh(self) -> None:
        evaluation, column = self._editor.evaluation, self.headings.column

        def figure(item: Item) -> tuple[bool, float]:
            value = cells_of(evaluation, item)[column].value
            return value is None, (value or 0) * (-1 if self.headings.descending else 1)

        with QSignalBlocker(self):
            self.show_rows(
                self._row(item)
                for item in (
                    sorted(self._stock, key=figure) if column else sorted(self._stock, key=self._training)
                )
            )
        self._show_current()

    def _row(self, item: Item) -> ListRow:
        shelf = shelf_of(self._book, item)
        return ListRow(
            item.id, "" if self.headings.column else shelf, item, partial(self._look, item), words=shelf
        )

    def _training(self, item: Item) -> int:
        """Lowest for the weapons that the character knows best."""
        return -self._editor.evaluation.build.ranks[item.weapon.skill] if item.weapon else 0

    def open_on(self, items: list[Item]) -> None:
        """Highlights the one of these that matters most."""
        if stocked := [item for item in items if self._book.items.get(item.id) is item and not item.innate]:
            self.select(min(stocked, key=self._training).id)

    def shop_for(self, slot: KitSlot) -> None:
        """Shows only what would fill a slot of the kit."""
        self._slot = slot
        self.kind.show_options({**_SHOWN, _FOR_SLOT: f"Kit: {slot.name}"}, _FOR_SLOT)
        self.search.clear()
        self.refilter()
        if best := slot.suggested or slot.owned:
            self.select(best[0].id)
        self.list.setFocus()

    def _sorted(self) -> None:
        self.refresh()
        if shown := self.shown():
            self.select(shown[min(shown)].key)

    def _accepts(self, row: ListRow) -> bool:
        item, kind = self._book.items[row.key], self.kind.value()
        if not (self._slot.fits(item) if self._slot and kind == _FOR_SLOT else kind in ("", item.kind)):
            return False
        return not (self.only_mine.isChecked() and shop.terms(self._editor.evaluation, item).severity)

    def _owned(self, item: Item) -> int:
        possessions = self._editor.evaluation.build.possessions
        return sum(owned.taken.quantity for owned in possessions if owned.item is item)

    def _look(self, item: Item) -> RowLook:
        evaluation = self._editor.evaluation
        terms, cells = shop.terms(evaluation, item), cells_of(evaluation, item)
        look = RowLook("", numbers_of(item), cells=tuple(cell.text for cell in cells.values()))
        if self._owned(item):
            return look._replace(price="Owned", held=True)
        if terms.severity:
            return look._replace(price=SEVERITY_MARKS[terms.severity][0], dimmed=True)
        return look._replace(price=_TITLES.get(terms.title, "narrative" * (role_of(item) is Role.NARRATIVE)))

    def _figures(self, item: Item) -> dict[str, str]:
        """Its columns, and for a weapon the exact odds against the side bar's opponent."""
        evaluation = self._editor.evaluation
        found = {name: cell.text for name, cell in cells_of(evaluation, item).items() if cell.text}
        attack = shop.attack_with(evaluation, item)
        if attack and attack.dice and (odds := attack_outlook(self._book, attack)):
            found |= {"Hit chance": percent(odds.hit), "Per attack": f"{odds.mean:.1f}"}
        return found

    def _odds_words(self, item: Item) -> str:
        setting = opponent_setting(self._book)
        name = setting.names.get(setting.get()) if item.weapon and item.weapon.dice else ""
        return f"The hit chance and the mean damage per attack are against {name}." if name else ""

    def _candidate(self, key: str) -> Candidate:
        evaluation, item = self._editor.evaluation, self._book.items[key]
        terms, is_in_use = (
            shop.terms(evaluation, item),
            any(o.item is item for o in evaluation.profile.equipped),
        )
        preview = self._editor.preview(edits.combine() if is_in_use else shop.take(evaluation, item))
        told = {"Terms": "You own it" if self._owned(item) else terms.why or terms.title}
        return Candidate(
            item.name,
            preview,
            self._figures(item),
            told | dict(facts(self._book, item)),
            self._odds_words(item),
        )

    def _show_current(self) -> None:
        evaluation, item = self._editor.evaluation, self.item
        self.take.setEnabled(item is not None and shop.has_room(evaluation))
        if item is None:
            self.show_nothing()
            return
        terms, owned = shop.terms(evaluation, item), self._owned(item)
        self.details.show_details(item.id, self.pin.comparison() or self._describe(item, terms, owned))
        caption = "Take another" if owned else "Take anyway" if terms.severity else "Take"
        self.take.setText(caption)
        self.take.setAccessibleName(caption)

    def _describe(self, item: Item, terms: shop.Terms, owned: int) -> Details:
        details = Details(item.name, shelf_of(self._book, item) + (f" · You own {owned}" if owned else ""))
        details.summary(item)
        if item.weapon:
            details.tiles(list(self._figures(item).items()))
            details.text(self._odds_words(item), "muted")
        details.heading("If you take another" if owned else "If you take it")
        preview = self._editor.preview(shop.take(self._editor.evaluation, item))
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
        return details

    def _take(self) -> None:
        if item := self.item:
            self._editor.apply(f"Take {item.name}", shop.take(self._editor.evaluation, item))
