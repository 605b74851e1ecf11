"""The Prepare page: who can be added, the sides, and the forecast."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.character.model import MAX_LINE
from tangent_builder.character.npc import Npc
from tangent_builder.play.encounter import edits
from tangent_builder.play.encounter.model import Entrant
from tangent_builder.text import either
from tangent_builder.ui.encounters.buttons import RULE, MenuEntry
from tangent_builder.ui.encounters.forecast.panel import ForecastPanel
from tangent_builder.ui.kit.focus import enable, tab_in_order
from tangent_builder.ui.kit.inputs import Flag, Line, Paragraph
from tangent_builder.ui.kit.widgets import button, frame, label, plain_tooltip, scrolling

from .npc_dialog import NpcDialog
from .picker import FighterPicker
from .preparer import Preparer
from .sides import SideCard, name_of_one

_NO_PARTY = (
    "The party is the players' files on the Campaign desk, and your own characters. There are none yet."
)


class PreparePage(QWidget):
    def __init__(self, preparer: Preparer, run: Callable[[], None]) -> None:
        super().__init__()
        self._preparer, self.cards = preparer, list[SideCard]()
        self.picker, self.forecast = FighterPicker(preparer, self._make_npc), ForecastPanel()
        self.name, self.notes = (
            Line("Name of the encounter", "Name", MAX_LINE),
            Paragraph("Notes on the encounter"),
        )
        self.notes.setPlaceholderText("Notes: the ground, tactics, loot")
        self._begun, self._progress = frame("guide"), label(wrap=True)
        begun = QHBoxLayout(self._begun)
        begun.setContentsMargins(10, 4, 6, 4)
        begun.addWidget(self._progress, 1)
        begun.addWidget(
            button("Start over", "link", lambda: preparer.edit("Start the fight over", edits.reset))
        )
        self._party = self._party_tools()
        self._cards, self._sides = QVBoxLayout(), QWidget()
        column, foot = QVBoxLayout(self._sides), QHBoxLayout()
        foot.addWidget(button("Add a side", "link", self._add_side))
        foot.addStretch(1)
        column.setContentsMargins(0, 0, 4, 0)
        column.addWidget(self.name)
        column.addWidget(self._begun)
        column.addLayout(self._cards)
        column.addLayout(foot)
        column.addWidget(self.notes)
        column.addStretch(1)
        row, middle, area = QHBoxLayout(self), QVBoxLayout(), scrolling(self._sides)
        self._run = button("Run the fight", "", run)
        middle.addWidget(area, 1)
        middle.addWidget(self._run)
        area.setMinimumWidth(284)
        self.forecast.setMinimumWidth(350)
        row.setContentsMargins(0, 8, 0, 0)
        row.setSpacing(8)
        row.addWidget(self.picker, 2)
        row.addLayout(middle, 3)
        row.addWidget(self.forecast, 4)
        self.name.changed.connect(lambda: self._type("Rename the encounter", "name", self.name.value()))
        self.notes.changed.connect(lambda: self._type("Edit the notes", "notes", self.notes.value()))
        self.forecast.edited.connect(preparer.put)

    def _party_tools(self) -> QWidget:
        self._add_party = button("Add the party", "primary", self._take_party)
        self._companions, self._no_party = (
            Flag("With companions and vehicles"),
            label(_NO_PARTY, "muted", wrap=True),
        )
        self._companions.take_label(self._companions.name)
        column = QVBoxLayout(tools := QWidget(self))
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        for part in (self._add_party, self._companions, self._no_party):
            column.addWidget(part)
        return tools

    def refresh(self) -> None:
        preparer = self._preparer
        fight, encounter, absent = preparer.fight, preparer.encounter, preparer.absent
        self.picker.refresh()
        self.name.load(encounter.name.strip() or None)
        if (encounter.notes.strip() or None) != self.notes.value():
            self.notes.load(encounter.notes)
        self._begun.setVisible(bool(encounter.fight))
        self._progress.setText(f"The fight is in round {fight.saved.round}.")
        self._make_cards(len(encounter.sides), fight.party)
        for place, card in enumerate(self.cards):
            card.show_fight(fight, invites=place != fight.party)
        some_in = any(each.character for _, each in encounter.entrants())
        self._add_party.setText(
            f"Add the rest of the party ({len(absent)})" if some_in else f"Add the party ({len(absent)})"
        )
        self._add_party.setToolTip(
            plain_tooltip(either([each.name for each in absent[:20]], "and") if absent else "")
        )
        self._add_party.setVisible(bool(absent))
        self._companions.setVisible(bool(absent))
        self._no_party.setVisible(not (absent or encounter.sides[fight.party].fighters))
        self._party.setVisible(bool(absent or not encounter.sides[fight.party].fighters))
        self._run.setText("Back to the fight" if encounter.fight else "Run the fight")
        self._run.setAccessibleName(self._run.text())
        enable(self._run, bool(fight.order), self.name)
        tab_in_order(self.picker, self._sides, self._run)
        self.forecast.show_fight(fight)

    def _make_cards(self, count: int, party: int) -> None:
        while len(self.cards) < count:
            self.cards.append(card := SideCard(len(self.cards), self._entries))
            card.renamed.connect(self._rename_side)
            card.removed.connect(self._remove_side)
            card.resized.connect(self._count)
            card.opened.connect(self._edit_npc)
            self._cards.addWidget(card)
        if self._party.parent() is not self.cards[party]:
            self.cards[party].column.addWidget(self._party)
        while len(self.cards) > count:
            card = self.cards.pop()
            card.hide()
            card.deleteLater()

    def _type(self, step: str, key: str, text: str | None) -> None:
        self._preparer.edit(step, lambda now: now.changed(**{key: text or ""}), key)

    def _take_party(self) -> None:
        preparer = self._preparer
        self.picker.list.search.setFocus()
        preparer.add_recruits(preparer.absent, preparer.fight.party, companions=self._companions.value())

    def _add_side(self) -> None:
        if self._preparer.edit("Add a side", lambda now: edits.add_side(now, "")):
            self.cards[-1].name.setFocus()

    def _rename_side(self, side: int, name: str) -> None:
        self._preparer.edit(
            "Rename a side", lambda now: edits.change_side(now, side, name=name), ("side", side)
        )

    def _remove_side(self, side: int) -> None:
        self.name.setFocus()
        step = f"Remove {self._preparer.fight.side_names[side]}"
        self._preparer.edit(step, lambda now: edits.remove_side(now, side))

    def _count(self, key: str, count: int) -> None:
        step = (
            f"Change the number of {name_of_one(self._preparer.fight, self._preparer.encounter.entrant(key))}"
        )
        self._preparer.edit(step, lambda now: edits.change_entrant(now, key, count=count), ("count", key))

    def _make_npc(self, side: int, count: int) -> None:
        preparer, new = self._preparer, Entrant(npc=Npc(), count=count)
        if preparer.edit("Add a new NPC", lambda now: edits.add_entrants(now, side, [new])):
            self._edit_npc(preparer.encounter.sides[side].fighters[-1].key)

    def _edit_npc(self, key: str) -> None:
        preparer = self._preparer
        if not preparer.encounter.entrant(key).npc:
            return
        change, keep = partial(preparer.change_npc, key), partial(preparer.save_to_roster, key)
        NpcDialog(self, preparer.campaign, preparer.npc_of(key), change, keep).open()

    def _entries(self, key: str) -> Iterator[MenuEntry]:
        preparer = self._preparer
        side, entrant = next(each for each in preparer.encounter.entrants() if each[1].key == key)
        name = name_of_one(preparer.fight, entrant)
        if npc := entrant.npc:
            yield "See or change…", partial(self._edit_npc, key)
            if (known := preparer.roster.state.get(npc.id)) != npc:
                yield "Save to the roster", partial(preparer.save_to_roster, key)
            if known and known != npc:
                yield "Use the roster's version", partial(preparer.change_npc, key, f"Update {name}", known)
        for companion, title in preparer.absent_companions(entrant).items():
            yield f"Add {title}", partial(preparer.add_companion, entrant, companion, side)
        for place, other in enumerate(preparer.fight.side_names):
            if place != side:
                move = partial(edits.move_entrant, key=key, side=place)
                yield f"Move to {other}", partial(preparer.edit, f"Move {name}", move)
        yield RULE
        yield "Remove", partial(preparer.edit, f"Remove {name}", partial(edits.remove_entrant, key=key))
