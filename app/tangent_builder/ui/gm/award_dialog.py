"""Giving one game's award to several characters at once, or correcting it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from uuid import uuid4

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QListWidget, QListWidgetItem, QWidget

from tangent_builder.campaign.campaign import holder_id
from tangent_builder.campaign.reviews import GivenAward
from tangent_builder.character.model import MAX_LINE, MAX_NUMBER, Character, TakenItem
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.awards import presets
from tangent_builder.rules.review.awards import given_award, loot_name
from tangent_builder.text import counted
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.inputs import Line, Number
from tangent_builder.ui.kit.widgets import button, label, size_dialog

_KEY = Qt.ItemDataRole.UserRole


class AwardDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        book: Rulebook,
        characters: Mapping[str, Character],
        party: Collection[str],
        given: Sequence[GivenAward],
        give: Callable[[str, list[GivenAward]], object],
    ) -> None:
        """`characters` are by id. `given` is the game to correct, or nothing for a new one."""
        super().__init__(parent.window())
        self.setWindowTitle("Correct the award" if given else "Give an award")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._book, self._give = book, give
        self._game = given[0].game if given else str(uuid4())
        had = {holder_id(each.character): each for each in given}
        self._characters = {who: Character(id=who, name=each.name) for who, each in had.items()} | {
            **characters
        }
        self._loot = [(who, loot.item) for who, each in had.items() for loot in each.loot if loot.item]

        self.points, self.plot = Number("Award Points"), Number("Plot Points", 0)
        self.date, self.reason = Line("Date", "", MAX_LINE), Line("Reason", "What it was for", MAX_LINE)
        self.points.load(given[0].points if given else presets(book)[0].most)
        self.plot.load(given[0].plot_points if given else 0)
        self.date.load(given[0].date if given else QDate.currentDate().toString(Qt.DateFormat.ISODate))
        self.reason.load(given[0].reason if given else "")
        self.who, self.loot = _list("Who gets it"), _list("Loot")
        for who, character in self._characters.items():
            row = QListWidgetItem(" ".join(character.title.split()), self.who)
            row.setData(_KEY, who)
            row.setCheckState(Qt.CheckState.Checked if who in (had or party) else Qt.CheckState.Unchecked)
        items = sorted((each for each in book.items.values() if not each.innate), key=lambda each: each.name)
        self.item = Combo(
            "Item of loot", {each.id: each.name for each in items}, empty="Type or pick an item"
        )
        self.quantity, self.to = Number("How many", 1), Combo("Who gets the item")
        self.quantity.load(1)
        self.add, self.remove = button("Add", "", self._add), button("Remove", "", self._remove)
        self.add.setAccessibleName("Add the item to the loot")
        self.remove.setAccessibleName("Remove the item from the loot")
        self.go = button("Give", "primary", self.accept)
        self._lay_out()
        self.who.itemChanged.connect(self._refresh)
        self.item.changed.connect(self._refresh)
        self.loot.currentRowChanged.connect(lambda row: self.remove.setEnabled(row >= 0))
        self._refresh()
        self.points.setFocus()
        self.points.selectAll()

    def accept(self) -> None:
        self._add()  # An item that was picked is meant, even if Add was not pressed.
        self.points.interpretText()
        self.plot.interpretText()
        when, reason = self.date.text().strip(), self.reason.text().strip()
        awards = [
            given_award(
                self._game,
                self._characters[who],
                self.points.value(),
                when,
                reason,
                self.plot.value(),
                (item for owner, item in self._loot if owner == who),
            )
            for who in self._ticked()
        ]
        super().accept()
        self._give(self._game, awards)

    def _ticked(self) -> dict[str, str]:
        rows = map(self.who.item, range(self.who.count()))
        return {row.data(_KEY): row.text() for row in rows if row.checkState() is Qt.CheckState.Checked}

    def _add(self) -> None:
        if (item := self.item.value()) and (who := self.to.value()):
            number = self.quantity.value()
            for earlier in [each for each in self._loot if (each[0], each[1].id) == (who, item)]:
                self._loot.remove(earlier)
                number += earlier[1].quantity
            self._loot.append((who, TakenItem(id=item, quantity=min(number, MAX_NUMBER))))
            self.item.load(None)
            self.quantity.load(1)
            self.item.setFocus()
            self._refresh()

    def _remove(self) -> None:
        del self._loot[self.loot.currentRow()]
        self.loot.setFocus()
        self._refresh()

    def _refresh(self) -> None:
        ticked = self._ticked()
        self.to.offer(ticked)
        self.loot.clear()
        for who, item in self._loot:
            unless = "" if who in ticked else " (not ticked, so not given)"
            self.loot.addItem(f"{loot_name(self._book, item)}, to {self._characters[who].title}{unless}")
        self.add.setEnabled(bool(ticked and self.item.value()))
        self.remove.setEnabled(False)
        self.go.setEnabled(bool(ticked))
        self.go.setText(f"Give to {counted(len(ticked), 'character')}")
        self.go.setAccessibleName(self.go.text())

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(20, 16, 20, 16)
        grid.setHorizontalSpacing(12)
        grid.addWidget(label(self.windowTitle(), "title"), 0, 0, 1, 4)
        for column, field in enumerate((self.points, self.plot, self.date, self.reason)):
            grid.addWidget(label(field.name, "caption"), 1, column)
            grid.addWidget(field, 2, column)
        self.date.setFixedWidth(120)
        usual = "; ".join(f"{kind.name} {kind.least}–{kind.most}" for kind in presets(self._book))
        grid.addWidget(label(f"The book suggests: {usual}.", "caption", wrap=True), 3, 0, 1, 4)
        grid.addWidget(label("WHO GETS IT", "eyebrow"), 4, 0, 1, 2)
        grid.addWidget(self.who, 5, 0, 3, 2)
        grid.addWidget(label("LOOT", "eyebrow"), 4, 2, 1, 2)
        picking, foot, under = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        grid.addLayout(picking, 5, 2, 1, 2)
        picking.setSpacing(6)
        foot.setSpacing(6)
        parts = (self.item, 3), (self.quantity, 0), (label("to"), 0), (self.to, 2), (self.add, 0)
        for part, stretch in parts:
            picking.addWidget(part, stretch)
        grid.addWidget(self.loot, 6, 2, 1, 2)
        grid.addLayout(under, 7, 2, 1, 2)
        under.addStretch(1)
        under.addWidget(self.remove)
        grid.addLayout(foot, 8, 0, 1, 4)
        foot.addWidget(label("It is confirmed already, and goes out with the next replies.", "muted"), 1)
        foot.addWidget(button("Cancel", "", self.reject))
        foot.addWidget(self.go)
        self.go.setDefault(True)
        grid.setColumnStretch(3, 1)
        grid.setRowStretch(6, 1)
        size_dialog(self, 800, 460)


def _list(name: str) -> QListWidget:
    made = QListWidget()
    made.setAccessibleName(name)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made
