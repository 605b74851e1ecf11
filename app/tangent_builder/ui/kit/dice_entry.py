"""A field for each roll that an action needs. One that is left empty is rolled here."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from random import getrandbits, randrange

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from tangent_builder.dice.rolls import Rolled, Rolls

from .focus import tab_in_order
from .inputs import Number
from .widgets import ElidedLabel, button, label

_MOST_SEED, _MOST_TYPED = 999_999, 9_999_999


def _titled(name: str, second: str = "second") -> str:
    """Whose roll it is stays as the player wrote it."""
    whose, colon, own = name.rpartition(": ")
    return whose + colon + own.replace("second", second).capitalize()


class DiceEntry(QWidget):
    """What it will roll is not shown beforehand."""

    changed = Signal()

    def __init__(self, then: QWidget, across: int = 3) -> None:
        """Tab goes through its fields and on to `then`."""
        super().__init__()
        self.fields: dict[str, Number] = {}
        self._captions: dict[str, QLabel] = {}
        self._headings: list[QLabel] = []
        self._shown: list[str] = []
        self._then, self._across, self._seed = then, across, getrandbits(64)
        self._column, self._grid = QVBoxLayout(self), QGridLayout()
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addLayout(self._grid)
        self._grid.setVerticalSpacing(1)
        for column in range(across):
            self._grid.setColumnStretch(column, 1)

    def rolls(self, assumed: Mapping[str, int] | None = None) -> Rolls:
        """`assumed` are totals for rolls that are not typed."""
        return Rolls({**(assumed or {}), **self._typed()}, self._seed)

    def renew(self) -> None:
        """Empties the fields, for new rolls."""
        self._seed = getrandbits(64)
        for field in self.fields.values():
            field.load(None)

    def focus_first(self) -> None:
        if self._shown:
            self.fields[self._shown[0]].setFocus()

    def forget(self) -> None:
        """Drops the fields that are not in view, since a fight has ever new rolls."""
        for name in self.fields.keys() - self._shown:
            self.fields.pop(name).deleteLater()
            self._captions.pop(name).deleteLater()

    def show_rolls(self, made: Sequence[Rolled], *, refused: bool = False) -> None:
        """After a refusal every typed roll stays in view, so that it can be corrected."""
        for roll in made:
            if roll.name not in self.fields:
                self._add(roll.name)
            self._captions[roll.name].setText(
                f"{_titled(roll.called.rpartition(': ')[2], second='2nd')} {roll.dice}"
            )
            field = self.fields[roll.name]
            field.name = f"{_titled(roll.called)} dice"
            field.setAccessibleName(field.name)
            field.show_hint(self._hint(roll))
        names = [roll.name for roll in made]
        self._arrange(list(dict.fromkeys([*self._shown, *names, *self._typed()] if refused else names)))

    def _typed(self) -> dict[str, int]:
        return {name: field.value() for name, field in self.fields.items() if field.value() is not None}

    def _hint(self, roll: Rolled) -> str:
        return "automatic"

    def _order_tabs(self, fields: list[Number]) -> None:
        tab_in_order(self._then, *fields, self._then)

    def _add(self, name: str) -> None:
        caption = self._captions[name] = label(role="caption")
        field = self.fields[name] = Number("", 0, _MOST_TYPED, empty="")
        field.setButtonSymbols(Number.ButtonSymbols.NoButtons)
        field.setToolTip("Type what your own dice show, with no bonus.")
        field.changed.connect(self.changed)
        for part in (caption, field):
            part.setParent(self)
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _arrange(self, names: list[str]) -> None:
        if names == self._shown:
            return
        self._shown = names
        for name, field in self.fields.items():
            for part in (self._captions[name], field):
                self._grid.removeWidget(part)
                part.setVisible(name in names)
        while self._headings:
            self._grid.removeWidget(heading := self._headings.pop())
            heading.hide()
            heading.deleteLater()
        top = 0
        for whose, theirs in groupby(names, lambda name: name.rpartition(": ")[0]):
            if whose:
                self._headings.append(ElidedLabel(whose[0].upper() + whose[1:], "strong"))
                self._grid.addWidget(self._headings[-1], top, 0, 1, self._across)
            for place, name in enumerate(theirs):
                row, column = divmod(place, self._across)
                self._grid.addWidget(self._captions[name], top + 2 * row + 1, column)
                self._grid.addWidget(self.fields[name], top + 2 * row + 2, column)
            top += 2 * row + 3
        self._order_tabs([self.fields[name] for name in names])


class SeededDiceEntry(DiceEntry):
    """For trying things out: it shows what it rolls, and the seed that it rolls from."""

    def __init__(self, *, titled: bool = True) -> None:
        again = button("Roll again", "", lambda: self.roll_again())
        super().__init__(again, across=2)
        self.again, self.seed = again, Number("Seed", 0, _MOST_SEED)
        self.seed.load(randrange(_MOST_SEED))
        self.seed.changed.connect(self.changed)
        hint, row = "Type what the dice show, with no bonus. Those left empty are rolled here.", QHBoxLayout()
        self._column.setContentsMargins(2, 0, 2, 0)
        if titled:
            self._column.insertWidget(0, label("Dice", "strong"))
            self._column.insertWidget(1, label(hint, "caption", wrap=True))
        self._column.addWidget(again)
        self._column.addStretch(1)
        self._column.addLayout(row)
        self.seed.setToolTip("The same seed gives the same rolls.")
        row.addWidget(label("Seed", "muted"))
        row.addWidget(self.seed, 1)

    def rolls(self, assumed: Mapping[str, int] | None = None) -> Rolls:
        self._seed = self.seed.value()
        return super().rolls(assumed)

    def roll_again(self) -> None:
        self.renew()
        self.seed.setValue((self.seed.value() + randrange(1, _MOST_SEED)) % _MOST_SEED)

    def _hint(self, roll: Rolled) -> str:
        return "" if roll.typed else f"rolled {roll.total}"

    def _order_tabs(self, fields: list[Number]) -> None:
        tab_in_order(self.again, *fields, self.again, self.seed)
