"""The numbers of an NPC that the GM has set, each beside its usual value."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.character.model import MAX_LINE
from tangent_builder.character.npc import Npc, Override
from tangent_builder.planning.npcs import NpcNumber, with_override
from tangent_builder.ui.encounters.buttons import remove_button
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.inputs import Line, Number
from tangent_builder.ui.kit.widgets import area_around, label


class _Row(QWidget):
    def __init__(self, number: NpcNumber) -> None:
        super().__init__()
        self.field: Line | Number
        if number.is_dice:
            self.field = Line(number.label, longest=MAX_LINE)
        else:
            self.field = Number(number.label, *number.bounds, empty="")
            self.field.setKeyboardTracking(False)
        self.field.setFixedWidth(84)
        self._usual, self.row, names = label(role="caption"), QHBoxLayout(self), QVBoxLayout()
        names.setSpacing(0)
        names.addWidget(label(number.label, wrap=True))
        names.addWidget(self._usual)
        self.row.setContentsMargins(0, 0, 0, 0)
        self.row.addLayout(names, 1)
        self.row.addWidget(self.field)

    def show_number(self, number: NpcNumber) -> None:
        usual = "—" if number.usual is None else str(number.usual)
        self._usual.setText(f"Usually {usual}")
        if isinstance(self.field, Number):
            self.field.show_hint(usual)
            self.field.load(number.override if isinstance(number.override, int) else None)
        else:
            self.field.setPlaceholderText(usual)
            self.field.load(number.override)


class OverrideList(QWidget):
    edited = Signal(str, object)
    """With the name of the step, and the NPC."""

    def __init__(self) -> None:
        super().__init__()
        self._npc = Npc()
        self._numbers: dict[str, NpcNumber] = {}
        self._rows: dict[str, _Row] = {}
        self._asked: set[str] = set()
        """Those that have a row though they are not set."""
        self.adder = Combo("Override a number", empty="Pick a number, or click one…", keys_open_list=True)
        self.adder.changed.connect(self._pick)
        self._fault, self._column = label(tone="bad", wrap=True), QVBoxLayout(self)
        self._column.setContentsMargins(0, 8, 0, 0)
        self._column.setSpacing(4)
        for part in (label("OVERRIDES", "eyebrow"), self.adder, self._fault):
            self._column.addWidget(part)

    def show_npc(self, npc: Npc, numbers: list[NpcNumber]) -> None:
        if npc.id != self._npc.id:
            self._asked.clear()
        self._npc, self._numbers = npc, {each.key: each for each in numbers}
        # One for a weapon that is gone still has a row, so that it can be taken away.
        for key in npc.overrides.keys() - self._numbers.keys():
            self._numbers[key] = NpcNumber(key, key, "", None, npc.overrides[key])
        usual_first = sorted(numbers, key=lambda each: each.minor)
        self.adder.offer({each.key: f"{each.group}: {each.label}" for each in usual_first})
        self._fault.hide()
        self._arrange()

    def ask_for(self, key: str) -> None:
        """Gives that number a row, and the focus."""
        self._asked.add(key)
        self._arrange()
        self._rows[key].field.setFocus()
        if area := area_around(self):
            self._column.activate()
            area.widget().adjustSize()
            area.ensureWidgetVisible(self._rows[key])

    def _pick(self) -> None:
        key = self.adder.value()
        self.adder.load(None)
        if key:
            self.ask_for(key)

    def _arrange(self) -> None:
        wanted = [
            key for key, each in self._numbers.items() if each.override is not None or key in self._asked
        ]
        for key in self._rows.keys() - wanted:
            row = self._rows.pop(key)
            row.field.blockSignals(True)
            row.hide()
            row.deleteLater()
        for key in wanted:
            if key not in self._rows:
                self._add_row(self._numbers[key])
            self._rows[key].show_number(self._numbers[key])

    def _add_row(self, number: NpcNumber) -> None:
        row = self._rows[number.key] = _Row(number)
        entered = row.field.changed if isinstance(row.field, Number) else row.field.editingFinished
        entered.connect(lambda: self._set(number.key, row.field.value()))
        row.row.addWidget(remove_button(f"Set {number.label} back", partial(self._set_back, number.key)))
        self._column.insertWidget(self._column.count() - 1, row)
        row.show()
        tab_in_order(self)

    def _set_back(self, key: str) -> None:
        self.adder.setFocus()
        self._asked.discard(key)
        self._set(key, None)
        self._arrange()

    def _set(self, key: str, value: Override | None) -> None:
        if not (number := self._numbers.get(key)) or value == number.override:
            return
        try:
            npc = with_override(self._npc, key, value)
        except ValueError as error:
            self._fault.setText(f"✗ {number.label}: {error}")
            self._fault.show()
        else:
            self.edited.emit(f"Set {number.label} back" if value is None else f"Override {number.label}", npc)
