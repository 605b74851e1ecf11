"""The searchable list of a campaign's NPCs, the stock ones, and whoever else can be picked."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListView

from tangent_builder.character.npc import Npc
from tangent_builder.planning.npcs import stock_npc
from tangent_builder.reports.npcs.stat_block import npc_headline
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Entry
from tangent_builder.rules.npcs.parts import NpcParts
from tangent_builder.ui.kit.glyphs import Glyph, glyph
from tangent_builder.ui.kit.rows import Index, ListRow, RowLook, RowModel, RowPainter
from tangent_builder.ui.kit.widgets import SearchField, plain_tooltip

ROSTER, STOCK = "roster:", "stock:"
"""Before an id, as the key of a row."""
_COUNT = re.compile(r"^\s*([0-9]{1,3})\s*[x×]?\s+")


def npc_glyph(npc: Npc, book: Rulebook) -> Glyph:
    parts = NpcParts(book, npc)
    if parts.chassis:
        return glyph("chassis", parts.chassis.id)
    return glyph("lineage", parts.species.lineage if parts.species else "")


def list_row(key: str, group: str, name: str, remark: str, sign: Glyph, words: str = "") -> ListRow:
    entry = Entry.model_construct(id=key, name=name, summary=remark)
    return ListRow(key, group, entry, partial(RowLook, ""), sign, words=words)


def npc_rows(roster: Mapping[str, Npc], book: Rulebook) -> Iterator[ListRow]:
    def row(key: str, group: str, npc: Npc) -> ListRow:
        return list_row(key, group, npc.title, npc_headline(npc, book), npc_glyph(npc, book), npc.description)

    for npc in sorted(roster.values(), key=lambda each: (each.title.casefold(), each.id)):
        yield row(ROSTER + npc.id, "Your roster", npc)
    groups = list(dict.fromkeys(each.group for each in book.stock_npcs.values()))
    for stock in sorted(book.stock_npcs.values(), key=lambda each: groups.index(each.group)):
        yield row(STOCK + stock.id, stock.group, stock_npc(book, stock.id))


def npc_at(key: str, roster: Mapping[str, Npc], book: Rulebook) -> Npc | None:
    """By the key of its row."""
    if key.startswith(STOCK):
        return stock_npc(book, key.removeprefix(STOCK))
    return roster.get(key.removeprefix(ROSTER)) if key.startswith(ROSTER) else None


class _Rows(RowModel):
    def __init__(self, about: Callable[[str], str] | None) -> None:
        super().__init__()
        self._about = about

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        item = self.items[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole and self._about and isinstance(item, ListRow):
            return plain_tooltip(self._about(item.key)) or super().data(index, role)
        return super().data(index, role)


class FighterList(QListView):
    """Lay `search` out above it."""

    picked = Signal()
    """Another row is the current one, by the user's doing."""
    taken = Signal()
    """A double click, or Enter here or in `search`."""

    def __init__(self, name: str, search: str, about: Callable[[str], str] | None = None) -> None:
        """`about` gives the tooltip for the key of a row."""
        super().__init__()
        self.search, self._model = SearchField(search), _Rows(about)
        self._rows: list[ListRow] = []
        self._is_filling = False
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(RowPainter(self._model))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        self.viewport().setProperty("long_tips", bool(about))  # No room to explain their words as well.
        self.doubleClicked.connect(lambda _index: self.taken.emit())
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self.taken)
        self.search.went_down.connect(self.setFocus)

    @property
    def key(self) -> str:
        """That of the current row, or "" if nothing matches."""
        index = self.currentIndex()
        item = self._model.items[index.row()] if index.isValid() else ""
        return "" if isinstance(item, str) else item.key

    @property
    def count(self) -> int:
        """The number that the search begins with, as in "6 pirates", or 0."""
        found = _COUNT.match(self.search.text())
        return int(found[1]) if found else 0

    def show_rows(self, rows: Iterable[ListRow], current: str = "") -> None:
        """A search that would hide the `current` one is given up."""
        self._rows, scrolled = list(rows), self.verticalScrollBar().value()
        if any(row.key == current and not self._matches(row.search_text) for row in self._rows):
            self.search.blockSignals(True)
            self.search.clear()
            self.search.blockSignals(False)
        self._fill(current or self.key)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if current:
            self.scrollTo(self.currentIndex())

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:  # type: ignore[override]
        super().currentChanged(current, previous)
        if not self._is_filling:
            self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.taken.emit()
        else:
            super().keyPressEvent(event)

    def _matches(self, text: str) -> bool:
        """Every word is in it, or would be in the singular."""
        words, text = _COUNT.sub("", self.search.text()).casefold().split(), text.casefold()
        return all(
            word in text or (word[2:] and word.removesuffix("s").removesuffix("se") in text) for word in words
        )

    def _search(self) -> None:
        """The best match becomes the current row: the shortest name that has every word."""
        named = (row for row in self._rows if self._matches(row.entry.name))
        best = min(named, key=lambda row: len(row.entry.name), default=None)
        self._fill(best.key if best and self.search.text().strip() else self.key)
        self.picked.emit()

    def _fill(self, current: str) -> None:
        found = [row for row in self._rows if self._matches(row.search_text)]
        items: list[ListRow | str] = []
        for group, rows in groupby(found, lambda row: row.group):
            items += [group, *rows]
        self._is_filling = True
        self._model.beginResetModel()
        self._model.items = items or ["Nothing matches"]
        self._model.endResetModel()
        if found:
            at = next((at for at, row in enumerate(items) if getattr(row, "key", None) == current), 1)
            self.setCurrentIndex(self._model.index(at))
        self._is_filling = False
