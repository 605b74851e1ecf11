"""Inputs for a list of plain values."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QWidget

from tangent_builder.character.model import MAX_LINE
from tangent_builder.ui.kit.combo import Combo, Options
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.inputs import Flag, Input, Line
from tangent_builder.ui.kit.widgets import button, clear_layout, plain_tooltip

from .compound import Compound

_PER_ROW = 3


class CheckList(Compound):
    """Any of a few options, as check boxes in a row."""

    def __init__(self, name: str, options: Mapping[Any, str]) -> None:
        super().__init__(name)
        self._boxes = {value: Flag(f"{name}: {text}") for value, text in options.items()}
        self.first = next(iter(self._boxes.values()), None)
        self.column.addLayout(row := QHBoxLayout())
        for value, box in self._boxes.items():
            box.take_label(options[value])
            box.changed.connect(self.changed)
            row.addWidget(box)

    def load(self, value: Any) -> None:
        for option, box in self._boxes.items():
            box.load(option in (value or ()))

    def value(self) -> list[Any]:
        return [option for option, box in self._boxes.items() if box.value()]


class _Chips(Compound):
    """Each value is shown as a button that removes it."""

    def __init__(self, adder: Input, names: Mapping[Any, str]) -> None:
        super().__init__(adder.name)
        self.first = self._adder = adder
        self._names = names
        self._values: list[Any] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        for column in range(_PER_ROW):
            self._grid.setColumnStretch(column, 1)
        self.column.addWidget(adder)
        self.column.addLayout(self._grid)

    def load(self, value: Any) -> None:
        self._values = list(value or ())
        clear_layout(self._grid)
        for index, each in enumerate(self._values):
            self._grid.addWidget(self._chip(each), *divmod(index, _PER_ROW))
        tab_in_order(self)

    def value(self) -> list[Any]:
        return list(self._values)

    def _add(self) -> None:
        value = self._adder.value()
        self._adder.load(None)
        if value and value not in self._values:
            self.load([*self._values, value])
            self.changed.emit()

    def _chip(self, value: Any) -> QWidget:
        name = self._names.get(value, str(value))
        shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 155)
        chip = button(f"{shown}  ×", "chip", lambda: self._remove(value))
        chip.setAccessibleName(f"{self.name}: remove {name}")
        chip.setToolTip(plain_tooltip(f"Remove {name}"))
        chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return chip

    def _remove(self, value: Any) -> None:
        self._adder.setFocus()
        self.load([each for each in self._values if each != value])
        self.changed.emit()


class Several(_Chips):
    """Any number of the options."""

    def __init__(self, name: str, options: Options, empty: str = "Add…") -> None:
        adder = Combo(name, options, empty=empty, keys_open_list=True)
        super().__init__(adder, adder.options)
        adder.changed.connect(self._add)


class Words(_Chips):
    """Any number of typed words or phrases."""

    def __init__(self, name: str) -> None:
        adder = Line(name, "Type one and press Enter", MAX_LINE)
        super().__init__(adder, {})
        adder.editingFinished.connect(self._add)
