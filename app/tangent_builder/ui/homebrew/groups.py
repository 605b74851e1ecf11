"""Inputs that are made of other inputs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QLabel, QLineEdit, QVBoxLayout

from ...rules.rulebook import Rulebook
from ..widgets import button, card, clear_layout, label
from .inputs import Flag, Input, Line, Picker
from .naming import new_id

Make = Callable[[str, Rulebook], Input]
COLUMNS = 6
_TOP = Qt.AlignmentFlag.AlignTop


class Field(NamedTuple):
    key: str
    label: str
    make: Make
    span: int = COLUMNS
    hint: str = ""


@cache
def _checker(model: type[BaseModel], key: str) -> TypeAdapter[Any]:
    info = model.model_fields[key]
    shape: Any = Annotated[info.annotation, *info.metadata, key]
    return TypeAdapter(shape)


class Record(Input):
    """Fields in a grid, under headings given as plain strings. Keys without a field pass through."""

    def __init__(
        self, name: str, book: Rulebook, model: type[BaseModel] | None, fields: Sequence[Field | str]
    ) -> None:
        """Without a model, every field may be left empty."""
        super().__init__(name, book)
        self._model = model
        self._loaded: dict[str, Any] = {}
        self._inputs: dict[str, tuple[Input, QLabel]] = {}
        grid = QGridLayout()
        grid.setSpacing(8)
        self.column.addLayout(grid)
        cell = 0
        for field in fields:
            span = COLUMNS if isinstance(field, str) else field.span
            if cell % COLUMNS + span > COLUMNS:
                cell += -cell % COLUMNS
            if isinstance(field, str):
                heading = label(field, "heading", tone="accent")
                heading.setContentsMargins(0, 12, 0, 0)
                grid.addWidget(heading, *divmod(cell, COLUMNS), 1, span)
            else:
                grid.addLayout(self._cell(field), *divmod(cell, COLUMNS), 1, span, _TOP)
            cell += span
        for column in range(COLUMNS):
            grid.setColumnStretch(column, 1)

    def _cell(self, field: Field) -> QVBoxLayout:
        made = field.make(": ".join(filter(None, (self.name, field.label))), self.book)
        made.changed.connect(self.changed)
        cell, complaint = QVBoxLayout(), label(tone="bad", wrap=True)
        cell.setSpacing(3)
        if field.label and not isinstance(made, Flag | Maybe):
            cell.addWidget(label(field.label, "strong" if field.span == COLUMNS else "muted"))
        if field.hint:
            cell.addWidget(label(field.hint, "caption", wrap=True))
        cell.addWidget(made)
        cell.addWidget(complaint)
        complaint.hide()
        if not self._inputs:
            self.setFocusProxy(made)
        self._inputs[field.key] = made, complaint
        return cell

    def _needs(self, key: str) -> bool:
        return self._model is not None and self._model.model_fields[key].is_required()

    def _default(self, key: str) -> Any:
        if self._model is None or self._needs(key):
            return None
        return to_jsonable_python(self._model.model_fields[key].get_default(call_default_factory=True))

    def load(self, value: Any) -> None:
        self._loaded = dict(value or {})
        for key, (made, _) in self._inputs.items():
            made.load(self._loaded[key] if key in self._loaded else self._default(key))

    def value(self) -> dict[str, Any]:
        merged = self._loaded | {key: made.value() for key, (made, _) in self._inputs.items()}
        return {key: value for key, value in merged.items() if value is not None or self._needs(key)}

    def problems(self) -> Iterator[str]:
        for key, (made, complaint) in self._inputs.items():
            fault = self._fault(key, made)
            complaint.setText(fault and f"✗ {fault}")
            complaint.setVisible(bool(fault))
            if fault:
                yield f"{made.name}: {fault}"
            yield from made.problems()

    def _fault(self, key: str, made: Input) -> str:
        if (value := made.value()) is None:
            return "This is needed." if self._needs(key) else ""
        if self._model and isinstance(made, Line):
            try:
                _checker(self._model, key).validate_python(value)
            except ValidationError as error:
                first = error.errors()[0]
                if first["type"] == "string_pattern_mismatch":
                    return "Write dice like 2d6 or 1d8+1."
                return first["msg"].replace("Input", "It") + "."
        return ""


class Maybe(Input):
    """A part that is there only while its box is ticked. Unticking it keeps what was typed."""

    def __init__(self, name: str, book: Rulebook, part: Make) -> None:
        super().__init__(name, book)
        self._make = part
        self._part: Input | None = None
        self._box = QCheckBox(name.rpartition(": ")[2])
        self._box.clicked.connect(self._toggled)
        self.hold(self._box)

    def load(self, value: Any) -> None:
        self._box.setChecked(value is not None)
        self._follow_box()
        if self._part:
            self._part.load(value)

    def _follow_box(self) -> None:
        if self._part is None and self._box.isChecked():
            self._part = self._make(self.name, self.book)
            self._part.setContentsMargins(24, 0, 0, 6)
            self._part.load(None)
            self._part.changed.connect(self.changed)
            self.column.addWidget(self._part)
        if self._part:
            self._part.setVisible(self._box.isChecked())

    def _toggled(self) -> None:
        self._follow_box()
        self.changed.emit()

    def value(self) -> Any:
        return self._part.value() if self._part and self._box.isChecked() else None

    def problems(self) -> Iterator[str]:
        if self._part and self._box.isChecked():
            yield from self._part.problems()


class Shape(NamedTuple):
    label: str
    marks: Mapping[str, Any]
    """The keys that tell it from the other shapes. None stands for any value."""
    make: Make


class Either(Input):
    """One of several shapes of record."""

    def __init__(self, name: str, book: Rulebook, shapes: Sequence[Shape]) -> None:
        super().__init__(name, book)
        self._shapes = shapes
        self._picker = Picker(name, dict(enumerate(shape.label for shape in shapes)), "")
        self._picker.picked.connect(self._picked)
        self.hold(self._picker)
        self._picker.setAccessibleName(f"{name}: Kind")
        self._slot = QVBoxLayout()
        self.column.addLayout(self._slot)

    def load(self, value: Any) -> None:
        value = value or self._shapes[0].marks
        self._shape = next(
            shape
            for shape in self._shapes
            if all(key in value and mark in (None, value[key]) for key, mark in shape.marks.items())
        )
        self._picker.select(self._shapes.index(self._shape))
        clear_layout(self._slot)
        self._part = self._shape.make(self.name, self.book)
        self._part.load(value)
        self._part.changed.connect(self.changed)
        self._slot.addWidget(self._part)

    def _picked(self) -> None:
        if (shape := self._shapes[self._picker.selected()]) is not self._shape:
            self.load(shape.marks)
            self.changed.emit()

    def value(self) -> Any:
        return self._part.value()

    def problems(self) -> Iterator[str]:
        return self._part.problems()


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
        line.addWidget(remover, alignment=_TOP)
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
