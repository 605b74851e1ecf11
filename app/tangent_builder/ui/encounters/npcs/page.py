"""The NPCs page: the campaign's roster and the stock NPCs, and the one that is picked."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from uuid import uuid4

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.npc import Npc
from tangent_builder.library.prepared.store import NPCS
from tangent_builder.ui.encounters.buttons import MenuEntry, menu_button
from tangent_builder.ui.encounters.document import PreparedDocument
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.widgets import ElidedLabel, button

from .editor import NpcEditor
from .listing import ROSTER, STOCK, FighterList, npc_at, npc_rows

_LIST_WIDTH = 224


class NpcPage(QWidget):
    sent = Signal(object)
    """With an NPC to add to the open encounter."""
    copied = Signal(object, str)
    """With an NPC, and the id of another campaign that is to have it too."""

    def __init__(
        self, roster: PreparedDocument[Npc], campaign: Campaign, others: Callable[[], Mapping[str, str]]
    ) -> None:
        """`others` gives the names of the other campaigns."""
        super().__init__()
        self._roster, self._book, self._others = roster, campaign.book, others
        self.list, self.editor = FighterList("NPCs", "Search NPCs"), NpcEditor(campaign)
        self._remark = ElidedLabel(role="muted")
        self._copy = button("Copy to the roster", "primary", self._duplicate)
        self._more = menu_button("This NPC", self._entries)
        self._send = button("Add to the encounter", "", lambda: self.sent.emit(self.npc))
        row, left, right, bar = (
            QHBoxLayout(self),
            QVBoxLayout(rail := QWidget()),
            QVBoxLayout(),
            QHBoxLayout(),
        )
        rail.setFixedWidth(_LIST_WIDTH)
        left.setContentsMargins(0, 0, 0, 0)
        for part in (button("New NPC", "primary", self._new), self.list.search, self.list):
            left.addWidget(part)
        bar.addWidget(self._remark, 1)
        for part in (self._copy, self._send, self._more):
            bar.addWidget(part)
        right.addLayout(bar)
        right.addWidget(self.editor, 1)
        right.addStretch()
        row.setContentsMargins(0, 8, 0, 0)
        row.setSpacing(10)
        row.addWidget(rail)
        row.addLayout(right, 1)
        tab_in_order(self)
        self.list.picked.connect(self._show_npc)
        self.editor.edited.connect(roster.put)
        roster.moved.connect(self._follow_step)

    @property
    def npc(self) -> Npc | None:
        return npc_at(self.list.key, self._roster.state, self._book)

    def refresh(self, current: str = "") -> None:
        """`current` is the id of one of the roster, to be shown."""
        editing = self.list.key if self.list.key.startswith(ROSTER) else ""
        self.list.show_rows(
            npc_rows(self._roster.state, self._book), ROSTER + current if current else editing
        )
        self._show_npc()

    def _follow_step(self, key: str) -> None:
        self.refresh(key)

    def _show_npc(self) -> None:
        npc, is_stock = self.npc, self.list.key.startswith(STOCK)
        self._remark.setText("A stock NPC. Use it as it is, or change a copy." if is_stock else "")
        self._copy.setVisible(is_stock)
        self._more.setVisible(bool(npc) and not is_stock)
        for part in (self._send, self.editor):
            part.setVisible(bool(npc))
        if npc:
            self.editor.show_npc(npc, editable=not is_stock)

    def _entries(self) -> Iterator[MenuEntry]:
        yield "Duplicate", self._duplicate
        others = self._others().items()
        yield "Copy to", [(name, partial(self.copied.emit, self.npc, key)) for key, name in others]
        yield "Delete", self._delete

    def _new(self) -> None:
        self._add("Make an NPC", Npc(id=str(uuid4())))

    def _duplicate(self) -> None:
        if npc := self.npc:
            key = str(uuid4())
            is_taken = any(each.title == npc.title for each in self._roster.state.values())
            copy = NPCS.copy(npc, key, "copy") if is_taken else npc.model_copy(update={"id": key})
            self._add(f"Copy {npc.title}", copy)

    def _add(self, step: str, npc: Npc) -> None:
        self._roster.put(step, npc)
        self.refresh(npc.id)
        self.editor.name.setFocus()
        self.editor.name.selectAll()

    def _delete(self) -> None:
        if npc := self.npc:
            self.list.setFocus()
            self._roster.remove(f"Delete {npc.title}", npc.id)
            notify(self, f"Deleted {npc.title}. Edit > Undo brings it back.")
