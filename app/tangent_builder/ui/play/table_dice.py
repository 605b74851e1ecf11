"""A field for each die that an action needs. One left empty is rolled here."""

from PySide6.QtCore import QRegularExpression, QSignalBlocker, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from tangent_builder.dice.rolls import Rolled
from tangent_builder.ui.kit.widgets import label

_ACROSS = 3


class TableDice(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._cells: dict[str, tuple[QLabel, QLineEdit]] = {}
        self._needed: list[str] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(1)
        for column in range(_ACROSS):
            self._grid.setColumnStretch(column, 1)

    def typed(self) -> dict[str, int]:
        texts = {name: self._cells[name][1].text() for name in self._needed}
        return {name: int(text) for name, text in texts.items() if text}

    def clear(self) -> None:
        for _, field in self._cells.values():
            with QSignalBlocker(field):
                field.clear()

    def ask_for(self, dice: list[Rolled], then: QWidget) -> None:
        """Tab goes through them and on to `then`."""
        for each in dice:
            caption, _ = self._cells.get(each.name) or self._add(each.name)
            caption.setText(f"{each.name.capitalize().replace('Second', '2nd')} {each.dice}")
        if (needed := [each.name for each in dice]) == self._needed:
            return
        self._needed = needed
        for name, cell in self._cells.items():
            for part in cell:
                self._grid.removeWidget(part)
                part.setVisible(name in needed)
        for place, name in enumerate(needed):
            row, column = divmod(place, _ACROSS)
            caption, field = self._cells[name]
            self._grid.addWidget(caption, 2 * row, column)
            self._grid.addWidget(field, 2 * row + 1, column)
            self.setTabOrder(then, field)
            self.setTabOrder(field, then)

    def _add(self, name: str) -> tuple[QLabel, QLineEdit]:
        caption, field = label(role="caption"), QLineEdit(self)
        caption.setParent(self)
        caption.setMinimumWidth(1)
        field.setAccessibleName(f"{name.capitalize()} dice")
        field.setPlaceholderText("automatic")
        field.setToolTip("Type what your own dice show, with no bonus.")
        field.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,7}"), field))
        field.textChanged.connect(self.changed)
        self._cells[name] = caption, field
        return caption, field
