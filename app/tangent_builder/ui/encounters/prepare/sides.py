"""A side of an encounter as a card, with a row for each entrant."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.character.model import MAX_LINE
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.model import Entrant
from tangent_builder.reports.npcs.stat_block import npc_headline
from tangent_builder.text import counted
from tangent_builder.ui.encounters.buttons import MenuEntry, menu_button, remove_button
from tangent_builder.ui.encounters.npcs.listing import npc_glyph
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.glyphs import GlyphView, glyph
from tangent_builder.ui.kit.inputs import Line, Number
from tangent_builder.ui.kit.widgets import ElidedLabel, label, plain_tooltip, set_tone
from tangent_builder.ui.shared.faces import lineage_glyph

COUNT_WIDTH = 62
_SOURCES = {"library": "From your library", "desk": "From the desk", "": "From a file"}


class EntrantRow(QWidget):
    opened = Signal()
    """By a double click."""

    def __init__(self, entries: Callable[[], Iterable[MenuEntry]], *, is_squad: bool) -> None:
        super().__init__()
        self._sign, self.name, self.remark = (
            GlyphView(side=28, badge=True),
            ElidedLabel(role="strong"),
            ElidedLabel(role="caption"),
        )
        self.count = Number("How many", 1) if is_squad else None
        if self.count:
            self.count.setFixedWidth(COUNT_WIDTH)
            self.count.setKeyboardTracking(False)
        self.more = menu_button("", entries, "quiet")
        self.more.setFixedWidth(24)
        row, words = QHBoxLayout(self), QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self.name)
        words.addWidget(self.remark)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._sign)
        row.addLayout(words, 1)
        for part in filter(None, (self.count, self.more)):
            row.addWidget(part)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit()

    def show_entrant(self, fight: Fight, entrant: Entrant) -> None:
        name, members = name_of_one(fight, entrant), fight.members(entrant)
        if entrant.npc:
            sign, remark = npc_glyph(entrant.npc, fight.book), npc_headline(entrant.npc, fight.book)
        elif entrant.companion:
            owner = fight.evaluation_of(entrant).character.title
            sign = glyph("step", "companions")
            remark = f"With {owner}" if members else f"{owner} no longer has it, so it does not fight"
        else:
            sign, remark = lineage_glyph(fight.evaluation_of(entrant)), _SOURCES[entrant.source]
        pools = members[0].now.pools.values() if len(members) == 1 else ()
        spent = [f"{each.name} {each.now}/{each.full}" for each in pools if each.now < each.full]
        if entrant.npc and (faults := fight.evaluation_of(entrant).faults):
            spent.insert(0, f"▲ {counted(len(faults), 'part')} left out")
        remark = " · ".join((*spent, remark))
        self._sign.set_glyph(sign)
        self.name.setText(name)
        self.remark.setText(remark)
        set_tone(self.remark, "warn" if spent or not members else "")
        self.setToolTip(plain_tooltip(f"{name}\n{remark}"))
        self.more.setAccessibleName(f"More for {name}")
        if self.count:
            self.count.load(entrant.count)
            self.count.setAccessibleName(f"How many of {name}")


def name_of_one(fight: Fight, entrant: Entrant) -> str:
    """Without the size of its squad."""
    return (entrant.name.strip() or entrant.npc.title) if entrant.npc else fight.name_of(entrant)


class SideCard(QFrame):
    renamed = Signal(int, str)
    removed = Signal(int)
    opened = Signal(str)
    """With the key of an entrant."""
    resized = Signal(str, int)
    """With the key of an entrant, and how many it is to be."""

    def __init__(self, place: int, entries: Callable[[str], Iterable[MenuEntry]]) -> None:
        """`entries` gives the menu of the entrant with that key."""
        super().__init__()
        self.setProperty("role", "card")
        self._place, self._entries = place, entries
        self.rows: dict[tuple[str, bool], EntrantRow] = {}
        self.name, self._total = (
            Line(f"Name of side {place + 1}", f"Side {place + 1}", MAX_LINE),
            label(role="muted"),
        )
        self.name.setProperty("role", "heading")
        self.name.changed.connect(lambda: self.renamed.emit(place, self.name.value() or ""))
        self._remove = remove_button(f"Remove side {place + 1}", lambda: self.removed.emit(place))
        self._empty = label("Nobody yet. Pick from the list, and add.", "muted", wrap=True)
        self.column, self._list, head = QVBoxLayout(self), QVBoxLayout(), QHBoxLayout()
        head.addWidget(self.name, 1)
        head.addWidget(self._total)
        head.addWidget(self._remove)
        self._list.setSpacing(4)
        self.column.setContentsMargins(10, 6, 8, 8)
        self.column.addLayout(head)
        self.column.addLayout(self._list)
        self.column.addWidget(self._empty)

    def show_fight(self, fight: Fight, *, invites: bool = True) -> None:
        side = fight.encounter.sides[self._place]
        self.name.load(side.name.strip() or None)
        self._total.setText(counted(len(fight.on_side(self._place)), "fighter"))
        self._remove.setVisible(len(fight.encounter.sides) > 2)
        self._empty.setVisible(invites and not side.fighters)
        wanted = {(each.key, bool(each.npc) or each.count > 1): each for each in side.fighters}
        if list(wanted) != list(self.rows):
            self._arrange(list(wanted))
        for key, entrant in wanted.items():
            self.rows[key].show_entrant(fight, entrant)

    def _arrange(self, keys: list[tuple[str, bool]]) -> None:
        for key, row in self.rows.items():
            self._list.removeWidget(row)
            if key not in keys:
                if row.count:  # Losing the focus would enter what is typed in it.
                    row.count.blockSignals(True)
                row.hide()
                row.deleteLater()
        self.rows = {key: self.rows.get(key) or self._row(*key) for key in keys}
        for row in self.rows.values():
            self._list.addWidget(row)
        tab_in_order(self)

    def _row(self, key: str, is_squad: bool) -> EntrantRow:
        row = EntrantRow(partial(self._entries, key), is_squad=is_squad)
        row.opened.connect(partial(self.opened.emit, key))
        if row.count:
            row.count.valueChanged.connect(partial(self.resized.emit, key))
        return row
