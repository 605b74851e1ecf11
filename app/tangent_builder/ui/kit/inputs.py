"""The plain inputs. Each reports only what the user does, and the mouse wheel changes none."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QToolButton,
    QWidget,
)

from tangent_builder.character.model import MAX_NUMBER

from .widgets import plain_caption

if TYPE_CHECKING:
    _Widget = QWidget
else:
    _Widget = object  # Qt allows a class only one widget among its bases.


class Input(_Widget):
    """What a form asks of a widget that holds a value. List it before the widget, among a class's bases."""

    changed = Signal()
    """By the user. Nothing that is set from code sends it."""
    name: str
    """What a screen reader and a complaint call it."""

    def load(self, value: Any) -> None:
        """None empties it, or puts it back to how it starts."""
        raise NotImplementedError

    def value(self) -> Any:
        raise NotImplementedError

    def problems(self) -> list["Complaint"]:
        """Marks what is wrong inside it, and lists it."""
        return []

    def parts(self) -> Mapping[str | int, "Input"]:
        """The inputs inside it, each by the key or position that it has in the value."""
        return {}

    def take_label(self, text: str) -> bool:
        """Whether it shows the label itself, as a check box does."""
        return False


class Complaint(NamedTuple):
    input: Input
    cause: str

    def __str__(self) -> str:
        return f"{self.input.name}: {self.cause}"


class Line(Input, QLineEdit):
    """One line of text, or None while it is empty."""

    def __init__(self, name: str, example: str = "", longest: int = 0) -> None:
        super().__init__()
        self.name = name
        self.setAccessibleName(name)
        self.setPlaceholderText(example)
        if longest:
            self.setMaxLength(longest)
        self.textChanged.connect(self.changed)

    def load(self, value: Any) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setText("" if value is None else str(value))
                self.setCursorPosition(0)

    def value(self) -> str | None:
        return self.text().strip() or None


class Paragraph(Input, QPlainTextEdit):
    """A few lines of text, or None while it is empty."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setFixedHeight(68)
        self.textChanged.connect(self.changed)

    def load(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.setPlainText(value or "")

    def value(self) -> str | None:
        return self.toPlainText().strip() or None


class Flag(Input, QCheckBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.setAccessibleName(name)
        self.toggled.connect(self.changed)

    def load(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.setChecked(bool(value))

    def value(self) -> bool:
        return self.isChecked()

    def take_label(self, text: str) -> bool:
        self.setText(plain_caption(text))
        return True


class Number(Input, QSpinBox):
    """A whole number."""

    def __init__(
        self,
        name: str,
        least: int = -MAX_NUMBER,
        most: int = MAX_NUMBER,
        *,
        suffix: str = "",
        at_least: str = "",
        empty: str | None = None,
    ) -> None:
        """`at_least` is shown in place of the least number.

        With `empty`, the field may be left empty. It then shows that hint, and its value is None.
        """
        super().__init__()
        self.name, self._optional = name, empty is not None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # A spin box always holds a number, so the one past the greatest stands for none.
        self.setRange(least, most + self._optional)
        self.setSuffix(suffix)
        self.setSpecialValueText(at_least)
        self.show_hint(empty or "")
        self.load(None)
        self.valueChanged.connect(self.changed)

    def show_hint(self, text: str) -> None:
        """Shown while the field is empty."""
        self.lineEdit().setPlaceholderText(text)

    def load(self, value: Any) -> None:
        """A number that is greater than can be typed is held as it is, not trimmed."""
        with QSignalBlocker(self):
            if value is None:
                value = self.maximum() if self._optional else 0
            elif value + self._optional > self.maximum():
                self.setMaximum(value + self._optional)
            if value != QSpinBox.value(self):
                self.setValue(value)

    def value(self) -> Any:
        return None if self._is_empty(number := QSpinBox.value(self)) else number

    def _is_empty(self, number: int) -> bool:
        return self._optional and number == self.maximum()

    def textFromValue(self, val: int) -> str:
        return "" if self._is_empty(val) else super().textFromValue(val)

    def valueFromText(self, text: str) -> int:
        return self.maximum() if self._optional and not text.strip() else super().valueFromText(text)

    def validate(self, input: str, pos: int) -> object:
        if self._optional and not input.strip():
            return QValidator.State.Acceptable, input, pos
        if self._optional and self._is_empty(super().valueFromText(input)):
            return QValidator.State.Invalid, input, pos
        return super().validate(input, pos)

    def stepEnabled(self) -> QSpinBox.StepEnabledFlag:
        both = QSpinBox.StepEnabledFlag.StepUpEnabled | QSpinBox.StepEnabledFlag.StepDownEnabled
        return both if self.value() is None else super().stepEnabled()

    def stepBy(self, steps: int) -> None:
        """An empty field steps from 0, and no step empties one."""
        if self._optional:
            self.setValue(min((self.value() or 0) + steps, self.maximum() - 1))
            self.selectAll()
        else:
            super().stepBy(steps)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()  # So that typing replaces the number, however the focus came here.

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Stepper(QWidget):
    """A number between two buttons, which stop at `floor` and `ceiling`. What is typed may pass those."""

    edited = Signal(int)

    def __init__(self, name: str, *, floor: int = 0, step: int = 1, narrow: bool = False) -> None:
        super().__init__()
        self.floor, self.ceiling = floor, MAX_NUMBER
        self.spin = Number(name)
        self.spin.setSingleStep(step)
        self.spin.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.spin.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.spin.setKeyboardTracking(False)
        self.spin.setFixedSize(40 if narrow else 56, 28)
        self.spin.valueChanged.connect(self._changed)
        self.less, self.more = self._button("−", f"Lower {name}", -1), self._button("+", f"Raise {name}", 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(3)
        for part in (self.less, self.spin, self.more):
            row.addWidget(part)
        self.setFixedSize(self.spin.width() + 62, 28)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A focus proxy would be a second stop for Tab, and trap it once the order is changed."""
        self.spin.setFocus(event.reason())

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
        return int(self.spin.value())

    def show_value(self, value: int) -> None:
        self.spin.load(value)
        self.less.setEnabled(value > self.floor)
        self.more.setEnabled(value < self.ceiling)
