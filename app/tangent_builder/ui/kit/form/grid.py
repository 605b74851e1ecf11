"""The form itself: fields in a grid, which closes up around those that do not apply."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.inputs import Complaint, Input
from tangent_builder.ui.kit.widgets import LabelRole, label, plain_tooltip

from .compound import Compound, Make

COLUMNS = 6


class Field(NamedTuple):
    key: str
    label: str
    make: Make
    span: int = 0
    """In columns. Otherwise it takes a whole row, or half of one in a compact form."""
    hint: str = ""
    default: Any = None
    when: Callable[[Mapping[str, Any]], object] | None = None
    """Whether it applies, given the values of the fields before it that do."""
    required: bool = False
    check: Callable[[Any], str] | None = None
    """What is wrong with a value that is not empty, as a sentence."""
    name: str = ""
    """What a screen reader calls it, where that is not its label."""


class Form(Compound):
    """Its value has a key for each field that applies. A loaded key that has no field passes through."""

    def __init__(
        self,
        *fields: Field | str,
        name: str = "",
        compact: bool = False,
        sparse: bool = False,
        columns: int = COLUMNS,
    ) -> None:
        """A string is a heading. `name` goes before the name of each field.

        A `compact` form suits a rail: its captions are small, and its hints are tooltips.
        The value of a `sparse` one leaves out the empty fields that are not required.
        """
        super().__init__(name)
        self._compact, self._sparse, self._columns = compact, sparse, columns
        self._others: dict[str, Any] = {}
        self._withheld: set[str] = set()
        self._hidden: set[str] | None = None
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(3 if compact else 8)
        self.column.addLayout(self._grid)
        for column in range(columns):
            self._grid.setColumnStretch(column, 1)
        # Qt leaves out a gap between columns that every row spans. An empty row keeps them all equal.
        self._grid.setRowMinimumHeight(len(fields), 0)
        self._cells: dict[str, _Cell] = {}
        self._order = [self._heading(each) if isinstance(each, str) else self._cell(each) for each in fields]
        self.first = next((cell.input for cell in self._cells.values()), None)
        self.load(None)

    def __getitem__(self, key: str) -> Input:
        return self._cells[key].input

    def combo(self, key: str) -> Combo:
        """For a field whose options change."""
        box = self[key]
        assert isinstance(box, Combo)
        return box

    def load(self, value: Any) -> None:
        value = value or {}
        self._others = {key: each for key, each in value.items() if key not in self._cells}
        self.put({key: value.get(key, cell.field.default) for key, cell in self._cells.items()})

    def put(self, values: Mapping[str, Any]) -> None:
        """Loads the fields that are named, and leaves the others as they are."""
        for key, cell in self._cells.items():
            if key in values:
                cell.input.load(values[key])
        self._arrange()

    def value(self) -> dict[str, Any]:
        values = {key: cell.input.value() for key, cell in self._applying().items()}
        return self._others | {
            key: value
            for key, value in values.items()
            if not (self._sparse and _is_empty(value)) or self._cells[key].field.required
        }

    def apply_only(self, **applies: object) -> None:
        """Shows or hides the fields that are named, for a reason outside the form."""
        self._withheld = {key for key in self._cells if not applies.get(key, key not in self._withheld)}
        self._arrange()

    def parts(self) -> Mapping[str | int, Input]:
        return {key: cell.input for key, cell in self._applying().items()}

    def problems(self) -> list[Complaint]:
        return [problem for cell in self._applying().values() for problem in cell.problems()]

    def _applying(self) -> dict[str, "_Cell"]:
        return {key: cell for key, cell in self._cells.items() if key not in (self._hidden or ())}

    def _heading(self, text: str) -> QLabel:
        made = label(text.upper(), "eyebrow") if self._compact else label(text, "heading", tone="accent")
        made.setContentsMargins(0, 0 if self._compact else 12, 0, 0)
        return made

    def _cell(self, field: Field) -> "_Cell":
        made = field.make(": ".join(filter(None, (self.name, field.name or field.label))))
        made.changed.connect(self._edited)
        span = field.span or (self._columns // 2 if self._compact else self._columns)
        role: LabelRole = "strong" if span == self._columns else "muted"
        if self._compact:
            role = "heading" if isinstance(made, Form) else "caption"
        self._cells[field.key] = _Cell(field._replace(span=span), made, role, compact=self._compact)
        return self._cells[field.key]

    def _edited(self) -> None:
        self._arrange()
        self.changed.emit()

    def _not_applying(self) -> set[str]:
        hidden = set(self._withheld)
        values: dict[str, Any] = {}
        if any(cell.field.when for cell in self._cells.values()):
            for key, cell in self._cells.items():
                if key in hidden or (cell.field.when and not cell.field.when(values)):
                    hidden.add(key)
                else:
                    values[key] = cell.input.value()
        return hidden

    def _arrange(self) -> None:
        if (hidden := self._not_applying()) == self._hidden:
            return
        self._hidden, place, columns = hidden, 0, self._columns
        for part in self._order:
            span = part.field.span if isinstance(part, _Cell) else columns
            shown = not (isinstance(part, _Cell) and part.field.key in hidden)
            if shown and place % columns + span > columns:
                place += -place % columns
            # A hidden one stays in the grid, and so keeps its turn for Tab.
            self._grid.removeWidget(part)
            self._grid.addWidget(part, *divmod(place * shown, columns), 1, span)
            part.setVisible(shown)
            place += span * shown


class _Cell(QWidget):
    """An input under its caption, and over what is wrong with it."""

    def __init__(self, field: Field, made: Input, role: LabelRole, *, compact: bool) -> None:
        super().__init__()
        self.field, self.input = field, made
        self._complaint: QLabel | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._column = column = QVBoxLayout(self)
        nested = isinstance(made, Form)
        column.setContentsMargins(0, 6 if compact and nested else 0, 0, 0)
        column.setSpacing(1 if compact and not nested else 3)
        column.setAlignment(Qt.AlignmentFlag.AlignBottom if compact else Qt.AlignmentFlag.AlignTop)
        if field.label and not made.take_label(field.label):
            column.addWidget(label(field.label, role, wrap=compact))
        if field.hint:
            made.setAccessibleDescription(field.hint)
            if compact:
                self.setToolTip(plain_tooltip(field.hint))
            else:
                column.addWidget(label(field.hint, "caption", wrap=True))
        column.addWidget(made)

    def problems(self) -> list[Complaint]:
        fault = self._fault()
        if fault and not self._complaint:
            self._complaint = label(tone="bad", wrap=True)
            self._column.addWidget(self._complaint)
        if self._complaint:
            self._complaint.setText(f"✗ {fault}")
            self._complaint.setVisible(bool(fault))
        return [*([Complaint(self.input, fault)] if fault else []), *self.input.problems()]

    def _fault(self) -> str:
        if not (self.field.required or self.field.check):
            return ""
        if _is_empty(value := self.input.value()):
            return "This is needed." if self.field.required else ""
        return self.field.check(value) if self.field.check else ""


def _is_empty(value: object) -> bool:
    return value is None or value == []
