"""Inputs that hold a list of other inputs."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.ui.kit.widgets import button, card, label

from .groups import Field, Make, Record
from .inputs import Input, Picker
from .naming import new_id


class Rows(Input):
    def __init__(self, name: str, book: Rulebook, row: Make, noun: str, most: int | None = None) -> None:
        super().__init__(name, book)
        self._make, self._most = row, most
        self._rows: list[Input] = []
        self._list = QVBoxLayout()
        self.column.addLayout(self._list)
        self._adder = button(f"+ Add {noun}", "link", self._add)
        self._adder.setAccessibleName(f"{name}: add")
        self.column.addWidget(self._adder, alignment=Qt.AlignmentFlag.AlignLeft)

    def load(self, value: Any) -> None:
        self._fill(value or ())

    def value(self) -> Any:
        return [row.value() for row in self._rows] or None

    def problems(self) -> Iterator[str]:
        for row in self._rows:
            yield from row.problems()

    def _fill(self, values: Sequence[Any]) -> None:
        while len(self._rows) > len(values):
            self._rows.pop()
            frame = self._list.takeAt(len(self._rows)).widget()
            frame.hide()
            frame.deleteLater()
        for row, value in zip(self._rows, values, strict=False):
            row.load(value)
        for value in values[len(self._rows) :]:
            self._append(value)
        self._adder.setEnabled(len(self._rows) != self._most)

    def _append(self, value: Any) -> None:
        row = self._make(f"{self.name} {len(self._rows) + 1}", self.book)
        row.load(value)
        row.changed.connect(self.changed)
        remover = button("Remove", "link", partial(self._remove, row))
        remover.setAccessibleName(f"{row.name}: remove")
        frame = card()
        line = QHBoxLayout(frame)
        line.addWidget(row, 1)
        line.addWidget(remover, alignment=Qt.AlignmentFlag.AlignTop)
        self._list.addWidget(frame)
        self._rows.append(row)

    def _add(self) -> None:
        self._fill([*(row.value() for row in self._rows), None])
        self._rows[-1].setFocus()
        self.changed.emit()

    def _remove(self, gone: Input) -> None:
        self._fill([row.value() for row in self._rows if row is not gone])
        self._adder.setFocus()
        self.changed.emit()


class _Pair(BaseModel):
    key: Any
    value: Any


class Pairs(Rows):
    """Rows that a pack file holds as one mapping. While one is unfinished, they stay rows."""

    def __init__(self, name: str, book: Rulebook, key: Field, value: Field, noun: str) -> None:
        super().__init__(name, book, partial(Record, model=_Pair, fields=(key, value)), noun)

    def load(self, value: Any) -> None:
        if isinstance(value, dict):
            value = [{"key": key, "value": each} for key, each in value.items()]
        super().load(value)

    def value(self) -> Any:
        rows = super().value() or []
        mapping = {row["key"]: row["value"] for row in rows if row["key"]}
        return (mapping if len(mapping) == len(rows) else rows) or None

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        keys = [row["key"] for row in super().value() or () if row["key"]]
        if len(set(keys)) < len(keys):
            yield f"{self.name}: Two rows are for the same thing."


class Entries(Input):
    """Named entries inside an entry, shown one at a time."""

    def __init__(self, name: str, book: Rulebook, entry: Make, noun: str) -> None:
        super().__init__(name, book)
        self._noun = noun
        self._entries: list[dict[str, Any]] = []
        self._new = QLineEdit()
        self._new.setPlaceholderText(f"The name of a new {noun}")
        self._new.setAccessibleName(f"New {noun}")
        self._new.returnPressed.connect(self._add)
        adding = QHBoxLayout()
        adding.addWidget(self._new, 1)
        adding.addWidget(button(f"Add {noun}", on_click=self._add))
        self.column.addLayout(adding)
        self._picker = Picker(name, {}, "")
        self._picker.picked.connect(lambda: self._show(self._picker.currentIndex()))
        self._form = entry(noun.capitalize(), book)
        self._form.changed.connect(self._edited)
        self._card = card()
        choosing, inside = QHBoxLayout(), QVBoxLayout(self._card)
        choosing.addWidget(label("Showing", "muted"))
        choosing.addWidget(self._picker, 1)
        choosing.addWidget(button(f"Remove {noun}", "link", self._remove))
        inside.addLayout(choosing)
        inside.addWidget(self._form)
        self.column.addWidget(self._card)

    def load(self, value: Any) -> None:
        self._entries = list(value or ())
        self._show(max(self._picker.currentIndex(), 0))

    def value(self) -> list[dict[str, Any]] | None:
        index = self._picker.currentIndex()
        return [self._form.value() if at == index else each for at, each in enumerate(self._entries)] or None

    def problems(self) -> Iterator[str]:
        if self._entries:
            yield from self._form.problems()

    def _show(self, index: int) -> None:
        index = min(index, len(self._entries) - 1)
        self._picker.clear()
        self._picker.addItems([entry["name"] or "" for entry in self._entries])
        self._picker.setCurrentIndex(index)
        self._card.setVisible(index >= 0)
        if index >= 0:
            self._form.load(self._entries[index])
            list(self._form.problems())

    def _edited(self) -> None:
        index = self._picker.currentIndex()
        self._entries[index] = self._form.value()
        self._picker.setItemText(index, self._entries[index]["name"] or "")
        self.changed.emit()

    def _add(self) -> None:
        name = self._new.text().strip() or f"New {self._noun}"
        taken = {*self.book.common_traits, *(entry["id"] for entry in self._entries)}
        self._entries.append({"id": new_id(name, taken), "name": name})
        self._new.clear()
        self._show(len(self._entries) - 1)
        self._form.setFocus()
        self.changed.emit()

    def _remove(self) -> None:
        index = self._picker.currentIndex()
        del self._entries[index]
        self._new.setFocus()
        self._show(index)
        self.changed.emit()
