"""Inputs that report only what the user does, and that the mouse wheel cannot change."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSpinBox, QToolButton, QWidget

from tangent_builder.character.model import MAX_NUMBER


class WheelProofSpin(QSpinBox):
    """Scrolling past it changes nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class WheelProofCombo(QComboBox):
    """Scrolling past it changes nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _Spin(WheelProofSpin):
    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()  # So that typing replaces the number, however the focus came here.


class Stepper(QWidget):
    """Its buttons stop at `floor` and `ceiling`, but any number that is typed is reported as typed."""

    edited = Signal(int)

    def __init__(self, name: str, *, floor: int = 0, step: int = 1) -> None:
        super().__init__()
        self.floor, self.ceiling = floor, MAX_NUMBER
        self.spin = _Spin()
        self.spin.setAccessibleName(name)
        self.spin.setRange(-MAX_NUMBER, MAX_NUMBER)
        self.spin.setSingleStep(step)
        self.spin.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.spin.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.spin.setKeyboardTracking(False)
        self.spin.setFixedSize(56, 28)
        self.spin.valueChanged.connect(self._changed)
        self.less, self.more = self._button("−", f"Lower {name}", -1), self._button("+", f"Raise {name}", 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(3)
        for part in (self.less, self.spin, self.more):
            row.addWidget(part)
        self.setFixedSize(118, 28)
        self.setFocusProxy(self.spin)

    def _button(self, text: str, name: str, steps: int) -> QToolButton:
        made = QToolButton()
        made.setText(text)
        made.setAccessibleName(name)
        made.setFixedSize(28, 28)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The arrow keys do the same.
        made.clicked.connect(lambda: self.spin.stepBy(steps))
        return made

    def _changed(self, value: int) -> None:
        self.show_value(value)
        self.edited.emit(value)

    def value(self) -> int:
        return self.spin.value()

    def show_value(self, value: int) -> None:
        if value != self.spin.value():
            self.spin.blockSignals(True)
            self.spin.setValue(value)
            self.spin.blockSignals(False)
        self.less.setEnabled(value > self.floor)
        self.more.setEnabled(value < self.ceiling)


class Combo(WheelProofCombo):
    picked = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._options: list[tuple[str, str]] = []
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(9)
        self.setMaxVisibleItems(16)
        self.activated.connect(self._activated)

    def _activated(self) -> None:
        self.picked.emit(self.value())

    def value(self) -> str:
        return str(self.currentData() or "")

    def show_options(self, options: Mapping[str, str], value: str) -> None:
        """`options` maps each value to its name. A value that is not among them is shown as it is."""
        listed = [*options.items(), *([] if value in options else [(value, value or "Choose…")])]
        self.blockSignals(True)
        if listed != self._options:
            self._options = listed
            self.clear()
            for option, name in listed:
                self.addItem(name, option)
        self.setCurrentIndex([option for option, _ in listed].index(value))
        self.blockSignals(False)
