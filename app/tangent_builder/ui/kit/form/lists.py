"""Lists of inputs, to which the user adds rows."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.inputs import Complaint, Input
from tangent_builder.ui.kit.widgets import button, card, label

from .compound import Compound, Make
from .grid import Field, Form


class Rows(Compound):
    """Its value is a list. Each row is on a card, unless it is `compact`."""

    def __init__(
        self, name: str, noun: str, row: Make, most: int | None = None, *, compact: bool = False
    ) -> None:
        super().__init__(name)
        self._make, self._most, self._compact = row, most, compact
        self._rows: list[Input] = []
        self.first = self._adder = button(f"+ Add {noun}".strip(), "link", self._add)
        self._adder.setAccessibleName(f"{name}: add")
        self._list, self._adding = QVBoxLayout(), QHBoxLayout()
        for part in (self._adding, self._list) if compact else (self._list, self._adding):
            self.column.addLayout(part)
        self.column.setSpacing(2 if compact else 6)
        self._adding.addWidget(self._adder)
        self._adding.insertStretch(0 if compact else 1)

    def load(self, value: Any) -> None:
        self._fill(value or ())

    def value(self) -> Any:
        return [row.value() for row in self._rows]

    def parts(self) -> Mapping[str | int, Input]:
        return dict(enumerate(self._rows))

    def take_label(self, text: str) -> bool:
        if self._compact:
            self._adding.insertWidget(0, label(text, "caption"))
        return self._compact

    def _fill(self, values: Sequence[Any]) -> None:
        """Rows are reused, since each is named by its position."""
        while len(self._rows) > len(values):
            self._rows.pop()
            frame = self._list.takeAt(len(self._rows)).widget()
            frame.hide()
            frame.deleteLater()
        for index, value in enumerate(values):
            (self._rows[index] if index < len(self._rows) else self._append()).load(value)
        self._adder.setEnabled(len(self._rows) != self._most)

    def _append(self) -> Input:
        row = self._make(f"{self.name} {len(self._rows) + 1}")
        row.changed.connect(self.changed)
        remover = button("✕" if self._compact else "Remove", "link", partial(self._remove, row))
        remover.setAccessibleName(f"{row.name}: remove")
        frame = QWidget() if self._compact else card()
        line = QHBoxLayout(frame)
        if self._compact:
            line.setContentsMargins(0, 0, 0, 0)
        line.addWidget(row, 1)
        line.addWidget(remover, alignment=Qt.AlignmentFlag.AlignTop)
        self._list.addWidget(frame)
        self._rows.append(row)
        tab_in_order(self._adder, self)
        return row

    def _new_row(self) -> Any:
        return None

    def _add(self) -> None:
        self._fill([*(row.value() for row in self._rows), self._new_row()])
        self._list.itemAt(
            len(self._rows) - 1
        ).widget().show()  # Qt would do so only after the focus has moved.
        self._rows[-1].setFocus()
        self.changed.emit()

    def _remove(self, gone: Input) -> None:
        self._adder.setEnabled(True)
        self._adder.setFocus()
        self._fill([row.value() for row in self._rows if row is not gone])
        self.changed.emit()


class Pairs(Rows):
    """Rows whose value is one dict. While a key is missing or is there twice, it is the list of rows."""

    def __init__(self, name: str, noun: str, key: Field, value: Field, *, compact: bool = False) -> None:
        fields = key._replace(key="key", required=True), value._replace(key="value", required=True)
        super().__init__(name, noun, lambda name: Form(*fields, name=name, compact=compact), compact=compact)

    def load(self, value: Any) -> None:
        if isinstance(value, dict):
            value = [{"key": key, "value": each} for key, each in value.items()]
        super().load(value)

    def value(self) -> Any:
        rows = super().value()
        mapping = {row["key"]: row["value"] for row in rows if row["key"]}
        return mapping if len(mapping) == len(rows) else rows

    def parts(self) -> Mapping[str | int, Input]:
        """A row's key leads to its value."""
        by_key = {key: row.parts()["value"] for key, row in zip(self._keys(), self._rows, strict=True) if key}
        return {**super().parts(), **by_key}

    def problems(self) -> list[Complaint]:
        problems, keys = [problem for row in self._rows for problem in row.problems()], self._keys()
        if any(key and keys.count(key) > 1 for key in keys):
            problems.append(Complaint(self, "Two rows are for the same thing. Change or remove one."))
        return problems

    def _keys(self) -> list[Any]:
        return [row.parts()["key"].value() for row in self._rows]

    def _new_row(self) -> Any:
        """A key that cannot be left empty starts as one that is still free."""
        keys = self._rows[0].parts()["key"] if self._rows else None
        if isinstance(keys, Combo) and not keys.placeholderText():
            return {"key": next((key for key in keys.options if key not in self._keys()), None)}
        return None
