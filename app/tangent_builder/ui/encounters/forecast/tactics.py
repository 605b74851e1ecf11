"""How each side fights in the forecast."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from tangent_builder.play.encounter.edits import change_side
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.model import MOST_FIGHTERS
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.inputs import Flag, Input, Number
from tangent_builder.ui.kit.widgets import ElidedLabel, clear_layout, label

_FIRE = {"focused": "Focused", "spread": "Spread"}
_HEADINGS = ("Fire", "Bursts", "Area catches")


class Tactics(QWidget):
    edited = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self._fight: Fight | None = None
        self._rows: list[tuple[ElidedLabel, dict[str, Input]]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(3)
        self._grid.setHorizontalSpacing(6)
        self._grid.setColumnStretch(0, 1)

    def show_fight(self, fight: Fight) -> None:
        self._fight, sides = fight, fight.encounter.sides
        if len(sides) != len(self._rows):
            self._make_rows(len(sides))
        for name, side, (title, inputs) in zip(fight.side_names, sides, self._rows, strict=True):
            title.setText(name)
            for heading, (key, each) in zip(_HEADINGS, inputs.items(), strict=True):
                each.setAccessibleName(f"{name}: {heading.lower()}")
                each.load(getattr(side, key))

    def _make_rows(self, count: int) -> None:
        clear_layout(self._grid)
        self._rows = []
        self._grid.addWidget(label("TACTICS", "eyebrow"), 0, 0)
        for column, heading in enumerate(_HEADINGS, 1):
            self._grid.addWidget(label(heading, "caption"), 0, column)
        for side in range(count):
            fire, bursts, caught = (
                Combo("Fire", _FIRE),
                Flag("Bursts"),
                Number("Area catches", 1, MOST_FIGHTERS),
            )
            fire.setFixedWidth(96)
            caught.setFixedWidth(66)
            fire.setToolTip(
                "Focused: all attack whichever foe falls soonest. Spread: each picks a foe at random."
            )
            bursts.setToolTip("Its automatic weapons fire short bursts.")
            caught.setToolTip("How many foes each of its area attacks catches.")
            caught.setKeyboardTracking(False)
            inputs: dict[str, Input] = {"fire": fire, "bursts": bursts, "caught": caught}
            self._rows.append((title := ElidedLabel(), inputs))
            self._grid.addWidget(title, side + 1, 0)
            for column, (key, each) in enumerate(inputs.items(), 1):
                self._grid.addWidget(each, side + 1, column)
                each.changed.connect(partial(self._change, side, key))

    def _change(self, side: int, key: str) -> None:
        value = self._rows[side][1][key].value()
        if self._fight and value != getattr(self._fight.encounter.sides[side], key):
            self.edited.emit("Change the tactics", change_side(self._fight.encounter, side, **{key: value}))
