"""Initiative: typed for those whose players call it out, and rolled for the rest."""

from itertools import dropwhile

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.encounter.fight import Fight
from tangent_builder.play.encounter.turns import roll_initiative, set_initiative
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.inputs import Number
from tangent_builder.ui.kit.widgets import ElidedLabel, at_top, button, clear_layout, label, scrolling

_HINT = (
    "Type each total that a player calls out. Those left empty are rolled here, once for a squad. "
    "Change a number later for one who holds back."
)
_ACROSS = 2


class InitiativePage(QWidget):
    settled = Signal(object)
    """With the new fight."""

    def __init__(self) -> None:
        super().__init__()
        self._fight: Fight | None = None
        self._listed: list[tuple[str, str, str]] = []
        self._saved: object = None
        self.fields: dict[str, Number] = {}
        self._grid, content = QGridLayout(), QWidget()
        self._grid.setContentsMargins(0, 0, 6, 0)
        at_top(content, self._grid)
        self.go = button("Set the order", "primary", self.settle)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 8, 0, 0)
        column.setSpacing(8)
        column.addWidget(label(_HINT, "muted", wrap=True))
        column.addWidget(scrolling(content), 1)
        column.addWidget(self.go, alignment=Qt.AlignmentFlag.AlignRight)

    def show_fight(self, fight: Fight) -> None:
        self._fight = fight
        listed = [
            (each.key, fight.name_of(each), members[0].now.stat("initiative").signed)
            for _, each in fight.encounter.entrants()
            if (members := fight.members(each))
        ]
        if listed != self._listed:
            self._list(listed)
        if fight.saved.initiative != self._saved:
            self._saved = rolled = fight.saved.initiative
            for key, field in self.fields.items():
                field.load(rolled[key][0] if key in rolled else None)

    def settle(self) -> None:
        if not (fight := self._fight):
            return
        typed = {key: field.value() for key, field in self.fields.items() if self._saved is not None}
        kept = {key: each for key, each in fight.saved.initiative.items() if typed.get(key, 0) is not None}
        after = fight if kept == fight.saved.initiative else fight.changed(initiative=kept)
        for key, total in typed.items():
            if total is not None and (total,) != kept.get(key, ())[:1]:
                after = set_initiative(after, key, total)
        if any(each.key not in after.saved.initiative for each in after.order):
            after = roll_initiative(after, Rolls())
        self._saved = None
        self.settled.emit(after)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif field := self._next_to_call():
            field.setFocus()
        else:
            self.settle()

    def focus_empty(self) -> None:
        empty = (field for field in self.fields.values() if field.value() is None)
        next(empty, self.go).setFocus()

    def _next_to_call(self) -> Number | None:
        """The next empty field of a player's character, after one that has been typed in."""
        keys = dropwhile(lambda key: not self.fields[key].hasFocus(), self.fields)
        if not (self._fight and (key := next(keys, None)) and self.fields[key].value() is not None):
            return None
        players = {
            each.key for _, each in self._fight.encounter.entrants() if each.character and not each.companion
        }
        return next(
            (self.fields[key] for key in keys if key in players and self.fields[key].value() is None), None
        )

    def _list(self, listed: list[tuple[str, str, str]]) -> None:
        self._listed, self._saved, self.fields = listed, None, {}
        clear_layout(self._grid)
        down = -(-len(listed) // _ACROSS)
        for place, (key, name, bonus) in enumerate(listed):
            field = self.fields[key] = Number(f"Initiative of {name}", -99, 999, empty=f"roll {bonus}")
            field.setButtonSymbols(Number.ButtonSymbols.NoButtons)
            field.setFixedWidth(76)
            column, row = divmod(place, down)
            self._grid.addWidget(field, row, 2 * column)
            self._grid.addWidget(ElidedLabel(name), row, 2 * column + 1)
            self._grid.setColumnStretch(2 * column + 1, 1)
        tab_in_order(self.go, *self.fields.values(), self.go)
