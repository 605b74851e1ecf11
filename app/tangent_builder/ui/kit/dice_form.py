"""A field for each roll that an attack needs. An empty one is rolled from the seed."""

from random import randrange

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QFormLayout, QLineEdit, QVBoxLayout, QWidget

from tangent_builder.dice.rolls import Rolled, Rolls

from .switches import Number
from .widgets import button, label

_MOST_SEED = 999_999


class DiceForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, QLineEdit] = {}
        self.again = button("Roll again", "", self.roll_again)
        self.seed, self._rows = Number("Seed", 0, _MOST_SEED), QFormLayout()
        self.seed.setValue(randrange(_MOST_SEED))
        self.seed.valueChanged.connect(self.changed)
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 0, 2, 0)
        column.addWidget(label("Dice", "strong"))
        hint = "Type what the dice show, with no bonus. Those left empty are rolled here."
        column.addWidget(label(hint, "caption", wrap=True))
        column.addLayout(self._rows)
        self._rows.setVerticalSpacing(4)
        self._rows.addRow(label("Seed", "muted"), self.seed)
        self._rows.addRow(self.again)
        column.addStretch(1)

    def rolls(self) -> Rolls:
        typed = {name: int(field.text()) for name, field in self.fields.items() if field.text()}
        return Rolls(typed, self.seed.value())

    def roll_again(self) -> None:
        for field in self.fields.values():
            with QSignalBlocker(field):
                field.clear()
        self.seed.setValue((self.seed.value() + randrange(1, _MOST_SEED)) % _MOST_SEED)

    def show_rolls(self, made: list[Rolled], *, refused: bool = False) -> None:
        """After a refusal, every typed roll stays in view, so that it can be mended."""
        for roll in made:
            field = self.fields.get(roll.name) or self._add(roll.name)
            field.setPlaceholderText("" if roll.typed else f"rolled {roll.total}")
            caption = self._rows.labelForField(field)
            caption.setProperty("text", f"{roll.name.capitalize()} ({roll.dice})")
        needed = {roll.name for roll in made}
        for name, field in self.fields.items():
            self._rows.setRowVisible(field, name in needed or (refused and bool(field.text())))

    def _add(self, name: str) -> QLineEdit:
        before: QWidget = next(reversed(self.fields.values()), self.again)
        field = self.fields[name] = QLineEdit()
        field.setAccessibleName(f"{name.capitalize()} dice")
        field.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,7}"), field))
        field.textChanged.connect(self.changed)
        self._rows.addRow(label(), field)
        self.setTabOrder(before, field)
        return field
