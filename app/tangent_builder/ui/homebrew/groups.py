"""Inputs that are made of other inputs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QVBoxLayout

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.ui.kit.widgets import clear_layout, label

from .inputs import Flag, Input, Line, Picker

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
            self.first = made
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
        self._shape: Shape | None = None
        self._slot = QVBoxLayout()
        self.column.addLayout(self._slot)

    def load(self, value: Any) -> None:
        value = value or self._shapes[0].marks
        fitting = next(
            shape
            for shape in self._shapes
            if all(key in value and mark in (None, value[key]) for key, mark in shape.marks.items())
        )
        if fitting is not self._shape:
            self._shape = fitting
            self._picker.select(self._shapes.index(fitting))
            clear_layout(self._slot)
            self._part = fitting.make(self.name, self.book)
            self._part.changed.connect(self.changed)
            self._slot.addWidget(self._part)
        self._part.load(value)

    def _picked(self) -> None:
        if (shape := self._shapes[self._picker.selected()]) is not self._shape:
            self.load(shape.marks)
            self.changed.emit()

    def value(self) -> Any:
        return self._part.value()

    def problems(self) -> Iterator[str]:
        return self._part.problems()
