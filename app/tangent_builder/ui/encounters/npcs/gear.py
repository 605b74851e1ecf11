"""What an NPC carries."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.character.model import MAX_ENTRIES, TakenItem
from tangent_builder.character.npc import Npc
from tangent_builder.planning.npcs import fitting_gear
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.ui.encounters.buttons import remove_button
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.inputs import Number
from tangent_builder.ui.kit.widgets import ElidedLabel, button, clear_layout, label

_MOST = 99


class GearList(QWidget):
    edited = Signal(str, object)
    """With the name of the step, and the items. None is the gear that fits."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._book, self._items = book, tuple[TakenItem, ...]()
        offered = sorted(
            (each for each in book.items.values() if not each.innate), key=lambda each: each.name
        )
        names = {each.id: f"{each.name} · {each.kind}" for each in offered}
        self.adder = Combo("Add gear", names, empty="Add gear…", keys_open_list=True)
        self.adder.changed.connect(self._add)
        self._fitting = button("Back to fitting gear", "link", self._reset)
        self._rows, column, head = QVBoxLayout(), QVBoxLayout(self), QHBoxLayout()
        head.addWidget(label("GEAR", "eyebrow"), 1)
        head.addWidget(self._fitting)
        column.setContentsMargins(0, 8, 0, 0)
        column.setSpacing(4)
        column.addLayout(head)
        column.addWidget(self.adder)
        column.addLayout(self._rows)

    def show_npc(self, npc: Npc) -> None:
        items = fitting_gear(npc, self._book) if npc.items is None else npc.items
        self._fitting.setVisible(npc.items is not None)
        if items != self._items:
            self._items = items
            clear_layout(self._rows)
            for at, taken in enumerate(items):
                self._rows.addLayout(self._row(at, taken))
            tab_in_order(self)

    def _row(self, at: int, taken: TakenItem) -> QHBoxLayout:
        item, row = self._book.items.get(taken.id), QHBoxLayout()
        name = taken.name or (item.name if item else taken.id)
        is_kept = item and item.weapon and not item.weapon.grenade
        row.addWidget(ElidedLabel(f"{name} ×{taken.quantity}" if is_kept and taken.quantity > 1 else name), 1)
        if is_kept:
            upgrade = Combo(f"Upgrade of {name}", keys_open_list=True)
            upgrades = {each.id: each.name for each in self._book.upgrades.values()}
            upgrade.show_options({"": "Plain", **upgrades}, taken.upgrade or "")
            upgrade.changed.connect(partial(self._upgrade, at, upgrade))
            row.addWidget(upgrade)
        else:
            count = Number(f"Quantity of {name}", 1, _MOST)
            count.load(taken.quantity)
            count.setFixedWidth(58)
            count.setKeyboardTracking(False)
            count.changed.connect(partial(self._count, at, count))
            row.addWidget(count)
        row.addWidget(remove_button(f"Remove {name}", partial(self._replace, f"Remove {name}", at)))
        return row

    def _add(self) -> None:
        item = self._book.items.get(self.adder.value())
        self.adder.load(None)
        if item and len(self._items) < MAX_ENTRIES:
            # An NPC is trained in its first weapon, and one that is picked is meant to be used.
            new = TakenItem(id=item.id)
            is_main = item.weapon and not item.weapon.grenade
            self.edited.emit(f"Add {item.name}", (new, *self._items) if is_main else (*self._items, new))

    def _upgrade(self, at: int, upgrade: Combo) -> None:
        changed = self._items[at].model_copy(update={"upgrade": upgrade.value() or None})
        self._replace("Change an upgrade", at, changed)

    def _count(self, at: int, count: Number) -> None:
        """The rows show it already, so they stay, and the field keeps the focus."""
        changed = self._items[at].model_copy(update={"quantity": count.value()})
        self._items = (*self._items[:at], changed, *self._items[at + 1 :])
        self.edited.emit("Change a quantity", self._items)

    def _replace(self, step: str, at: int, *new: TakenItem) -> None:
        self.adder.setFocus()
        self.edited.emit(step, (*self._items[:at], *new, *self._items[at + 1 :]))

    def _reset(self) -> None:
        self.adder.setFocus()
        self.edited.emit("Go back to fitting gear", None)
