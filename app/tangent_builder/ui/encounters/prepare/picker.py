"""The list of all who can be added to an encounter, with how many and to which side."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.library.prepared.party import Recruit
from tangent_builder.reports.npcs.stat_block import stat_block
from tangent_builder.rules import evaluate_npc
from tangent_builder.ui.encounters.npcs.listing import FighterList, list_row, npc_at, npc_rows
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.glyphs import glyph
from tangent_builder.ui.kit.inputs import Number
from tangent_builder.ui.kit.messages import notify
from tangent_builder.ui.kit.rows import ListRow
from tangent_builder.ui.kit.typed_input import finish_typing
from tangent_builder.ui.kit.widgets import button, label

from .preparer import Preparer
from .sides import COUNT_WIDTH

_PLACES = {"library": "In your library", "desk": "On the desk"}


class FighterPicker(QWidget):
    def __init__(self, preparer: Preparer, make_npc: Callable[[int, int], None]) -> None:
        """`make_npc` adds so many of a new one to that side."""
        super().__init__()
        self.setMinimumWidth(204)
        self.setMaximumWidth(300)
        self._preparer = preparer
        self._recruits: dict[str, Recruit] = {}
        self._listed: object = None
        self._is_counted = False
        """Whether the count came from the search."""
        self._sides: dict[bool, int] = {}
        """The side that was last picked for a character, and for an NPC."""
        self.list = FighterList("Who can be added", "Search fighters", self._about)
        self.list.search.setPlaceholderText("Search, such as 6 pirates")
        self.count, self.side = Number("How many", 1), Combo("Side to add to")
        self.side.setMinimumContentsLength(4)
        self.count.setFixedWidth(COUNT_WIDTH)
        self.count.lineEdit().returnPressed.connect(self._take)
        self._add = button("Add", "primary", self._take)
        column, where, buttons = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        where.addWidget(self.count)
        where.addWidget(label("to", "muted"))
        where.addWidget(self.side, 1)
        buttons.addWidget(self._add, 1)
        buttons.addWidget(button("New NPC…", "", lambda: make_npc(self._side(False), self._spend_count())))
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.list.search)
        column.addWidget(self.list, 1)
        column.addLayout(where)
        column.addLayout(buttons)
        self.list.picked.connect(self._show_pick)
        self.list.search.textChanged.connect(self._count_from_search)
        self.list.taken.connect(self._take)
        self.side.changed.connect(self._note_side)

    def refresh(self) -> None:
        preparer = self._preparer
        if (listed := (preparer.roster.state, preparer.recruits)) != self._listed:
            self._listed = listed
            self._recruits = {f"recruit:{at}": each for at, each in enumerate(preparer.recruits)}
            self.list.show_rows(
                [*npc_rows(preparer.roster.state, preparer.campaign.book), *self._characters()]
            )
        self.side.offer(enumerate(preparer.fight.side_names))
        self._show_pick()

    def _characters(self) -> Iterator[ListRow]:
        for key, each in self._recruits.items():
            remark = " · ".join(filter(None, (_PLACES[each.source], each.player.strip())))
            group = "The party" if each.in_party else "Other characters"
            yield list_row(key, group, each.name, remark, glyph("step", "person"))

    def _side(self, is_character: bool) -> int:
        usual = self._preparer.fight.party if is_character else self._preparer.foes
        picked = self._sides.get(is_character, usual)
        return picked if picked in self.side.options else usual

    def _note_side(self) -> None:
        self._sides[self.list.key in self._recruits] = self.side.value()

    def _show_pick(self) -> None:
        is_character = self.list.key in self._recruits
        self.side.choose(self._side(is_character))
        self.count.setEnabled(not is_character)
        self._add.setEnabled(bool(self.list.key))

    def _count_from_search(self) -> None:
        if (count := self.list.count) or self._is_counted:
            self.count.load(count or 1)
        self._is_counted = bool(count)

    def _about(self, key: str) -> str:
        campaign = self._preparer.campaign
        if not (npc := npc_at(key, self._preparer.roster.state, campaign.book)):
            return ""
        block = stat_block(evaluate_npc(npc, campaign))
        numbers = (" · ".join(map(str, lines)) for lines in (block.pools, block.defenses))
        return "\n".join(filter(None, (block.name, block.description, *numbers, *map(str, block.attacks))))

    def _spend_count(self) -> int:
        """It is for one addition: six pirates must not make six bosses."""
        count = int(self.count.value())
        self.count.load(1)
        return count

    def _take(self) -> None:
        finish_typing()
        preparer, key = self._preparer, self.list.key
        if npc := npc_at(key, preparer.roster.state, preparer.campaign.book):
            preparer.add_npc(npc, self.side.value(), self._spend_count())
        elif (recruit := self._recruits.get(key)) and preparer.has(recruit):
            notify(self, f"{recruit.name} is in this encounter already.")
        elif recruit:
            preparer.add_recruits([recruit], self.side.value(), companions=False)
        self.list.search.selectAll()
