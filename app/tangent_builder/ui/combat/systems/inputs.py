"""The control for one plain value of a scenario."""

from typing import Any

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSizePolicy, QVBoxLayout, QWidget

from tangent_builder.character.model import MAX_NUMBER
from tangent_builder.ui.kit.switches import Choice, Number
from tangent_builder.ui.kit.widgets import plain_caption, plain_tooltip

from .shape import Shape, words


class Input(QWidget):
    changed = Signal()
    """By the player. `load` never sends it."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(4)

    def load(self, value: Any) -> None:
        raise NotImplementedError

    def value(self) -> Any:
        raise NotImplementedError


class Plain(Input):
    """A number, a switch, a choice or some text."""

    def __init__(self, shape: Shape, name: str) -> None:
        super().__init__()
        self._shape = shape
        self.control = self._control(name)
        self.control.setAccessibleName(name)
        self.control.setAccessibleDescription(shape.hint)
        self.control.setToolTip(plain_tooltip(shape.hint))
        self.column.addWidget(self.control)
        self.load(shape.facts.get("default"))

    def load(self, value: Any) -> None:
        control = self.control
        with QSignalBlocker(control):
            if isinstance(control, Choice):
                control.choose(value)
            elif isinstance(control, Number):
                if control.value() != (value := value or 0):
                    # A step may leave more than can be typed: that is refused in words, not trimmed.
                    control.setMaximum(max(control.maximum(), value))
                    control.setValue(value)
            elif isinstance(control, QCheckBox):
                control.setChecked(bool(value))
            elif self.value() != value:
                control.setText("" if value is None else str(value))

    def value(self) -> Any:
        control = self.control
        if isinstance(control, Choice):
            return control.value
        if isinstance(control, Number):
            return control.value()
        if isinstance(control, QCheckBox):
            return control.isChecked()
        text = control.text().strip()
        if self._shape.facts.get("type") == "integer":
            return int(text) if text.strip("-") else None
        return text or (None if self._shape.optional else "")

    def _control(self, name: str) -> Choice | Number | QCheckBox | QLineEdit:
        shape, kind = self._shape, self._shape.facts.get("type")
        if shape.options:
            choice = Choice(name)
            choice.offer([*[(None, "—")] * shape.optional, *((each, words(each)) for each in shape.options)])
            choice.currentIndexChanged.connect(self.changed)
            return choice
        if kind == "boolean":
            check = QCheckBox(plain_caption(shape.title))
            check.toggled.connect(self.changed)
            return check
        if kind == "integer" and not shape.optional:
            number = Number(
                name, shape.facts.get("minimum", -MAX_NUMBER), shape.facts.get("maximum", MAX_NUMBER)
            )
            number.valueChanged.connect(self.changed)
            return number
        line = QLineEdit()
        line.setPlaceholderText("Not set" if shape.optional else "")
        if kind == "integer":
            line.setValidator(QRegularExpressionValidator(QRegularExpression("-?[0-9]{0,9}"), line))
        line.textChanged.connect(self.changed)
        return line
