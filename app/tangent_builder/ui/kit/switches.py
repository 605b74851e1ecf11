"""A titled group of named controls, two to a row, that closes up when some do not apply."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from .inputs import WheelProofCombo, WheelProofSpin
from .widgets import label, plain_caption, plain_tooltip


class Choice(WheelProofCombo):
    """Holds Python values, and never widens its column."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(20)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def offer(self, options: Iterable[tuple[Any, str]]) -> None:
        """Keeps the present value if it is still offered. Sends no signal."""
        held, offered = self.value, list(options)
        if offered == [(value, self.itemText(row)) for row, value in enumerate(self._values)]:
            return
        with QSignalBlocker(self):
            self.clear()
            self._values = [value for value, _ in offered]
            self.addItems([text for _, text in offered])
        self.choose(held)
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 600))

    def choose(self, value: object) -> None:
        """The first one, if that is not offered. Sends no signal."""
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


class Number(WheelProofSpin):
    def __init__(self, name: str, least: int, most: int, suffix: str = "", at_least: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setRange(least, most)
        self.setSuffix(suffix)
        self.setSpecialValueText(at_least)


Control = Choice | Number | QCheckBox | QLineEdit


class Switches(QWidget):
    changed = Signal()
    """By the player. Nothing that is set from code sends it."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.controls: dict[str, Control] = {}
        self._cells: dict[str, QWidget] = {}
        self._absent: set[str] = set()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 8)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(3)
        self._grid.addWidget(label(title.upper(), "eyebrow"), 0, 0, 1, 2)
        for column in range(2):
            self._grid.setColumnStretch(column, 1)

    def choice(self, key: str, name: str, options: Iterable[tuple[Any, str]] = ()) -> Choice:
        control = Choice(name)
        control.offer(options)
        control.currentIndexChanged.connect(self.changed)
        self._add(key, control, name)
        return control

    def number(self, key: str, control: Number) -> None:
        control.valueChanged.connect(self.changed)
        self._add(key, control, control.accessibleName())

    def text(self, key: str, name: str, example: str) -> None:
        control = QLineEdit()
        control.setAccessibleName(name)
        control.setPlaceholderText(example)
        control.setMaxLength(40)
        control.textChanged.connect(self.changed)
        self._add(key, control, name)

    def check(self, key: str, name: str, hint: str = "") -> None:
        control = QCheckBox(plain_caption(name))
        control.setAccessibleName(name)
        control.setToolTip(plain_tooltip(hint))
        control.toggled.connect(self.changed)
        self._add(key, control)

    def values(self) -> dict[str, Any]:
        """Of the controls that apply."""
        return {key: _read(control) for key, control in self.controls.items() if key not in self._absent}

    def put(self, values: Mapping[str, Any]) -> None:
        for key in values.keys() & self.controls.keys():
            control, value = self.controls[key], values[key]
            with QSignalBlocker(control):
                if isinstance(control, Choice):
                    control.choose(value)
                elif isinstance(control, Number):
                    control.setValue(value or 0)
                elif isinstance(control, QCheckBox):
                    control.setChecked(bool(value))
                else:
                    control.setText(value or "")

    def apply_only(self, **applies: object) -> None:
        absent = {key for key in self._cells if not applies.get(key, key not in self._absent)}
        if absent != self._absent:
            self._absent = absent
            self._arrange()

    def _add(self, key: str, control: Control, caption: str = "") -> None:
        cell = self._cells[key] = QWidget(self)
        self.controls[key] = control
        cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        column = QVBoxLayout(cell)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(1)
        if caption:
            column.addWidget(label(caption, "caption"))
        column.addWidget(control)
        self._arrange()

    def _arrange(self) -> None:
        for key, cell in self._cells.items():
            self._grid.removeWidget(cell)
            cell.setVisible(key not in self._absent)
        for place, cell in enumerate(cell for key, cell in self._cells.items() if key not in self._absent):
            self._grid.addWidget(cell, 1 + place // 2, place % 2, Qt.AlignmentFlag.AlignBottom)


def _read(control: Control) -> Any:
    if isinstance(control, Choice):
        return control.value
    if isinstance(control, Number):
        return control.value()
    return control.isChecked() if isinstance(control, QCheckBox) else control.text().strip() or None
