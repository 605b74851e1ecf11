"""A form made from a scenario's schema: its facets, tables and lists."""

from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QSizePolicy, QVBoxLayout, QWidget

from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.ui.kit.widgets import button, label, plain_caption, plain_tooltip

from .inputs import Input, Plain
from .shape import Shape

_LONGEST_HALF_SWITCH = 17


def input_for(shape: Shape, name: str) -> Input:
    if shape.fields:
        return Form(shape, name)
    return Rows(shape, name) if shape.facts.get("type") in ("array", "object") else Plain(shape, name)


def captioned(shape: Shape, part: Input) -> QWidget:
    """Groups and switches show their own titles."""
    if not isinstance(part, Plain) or isinstance(part.control, QCheckBox):
        return part
    cell = Input()
    cell.column.setSpacing(1)
    cell.setToolTip(plain_tooltip(shape.hint))
    cell.column.addStretch(1)
    cell.column.addWidget(label(shape.title, "caption", wrap=True))
    cell.column.addWidget(part)
    return cell


def tab_in_order(layout: QLayout) -> None:
    """Controls that are made later would otherwise come last in the window."""
    for first, second in pairwise(_controls(layout)):
        QWidget.setTabOrder(first, second)


def _controls(layout: QLayout) -> list[QWidget]:
    found: list[QWidget] = []
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        widget = item.widget()
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            found.append(widget)
        elif inner := (widget or item).layout():
            found += _controls(inner)
    return found


class Form(Input):
    """Plain values come first, two to a row. An optional facet has a switch."""

    def __init__(self, shape: Shape, name: str = "", *, titled: bool = True) -> None:
        super().__init__()
        self._shapes, body = shape.fields, QWidget()
        self._switch = QCheckBox(plain_caption(shape.title)) if shape.optional else None
        if self._switch:
            self._switch.setAccessibleName(name)
            self._switch.setToolTip(plain_tooltip(shape.hint))
            self._switch.toggled.connect(self._switched)
            self.column.addWidget(self._switch)
        elif titled and shape.title:
            inner = name != shape.title
            self.column.addWidget(label(shape.title.upper(), "eyebrow") if inner else label(name, "heading"))
        self._body = body
        self.column.setContentsMargins(0, 4 if shape.title else 0, 0, 2)
        self.column.addWidget(body)
        body.setVisible(not self._switch)
        self.parts = {
            key: input_for(each, f"{name}: {each.title}" if name else each.title)
            for key, each in self._shapes.items()
        }
        self._lay_out(QGridLayout(body))

    def load(self, value: Any) -> None:
        if self._switch:
            with QSignalBlocker(self._switch):
                self._switch.setChecked(value is not None)
            self._body.setVisible(value is not None)
        for key, each in (value or {}).items():
            self.parts[key].load(each)

    def value(self) -> Any:
        if self._switch and not self._switch.isChecked():
            return None
        return {key: part.value() for key, part in self.parts.items()}

    def _switched(self, on: bool) -> None:
        self._body.setVisible(on)
        self.changed.emit()

    def _lay_out(self, grid: QGridLayout) -> None:
        grid.setContentsMargins(12 if self._switch else 0, 0, 0, 0)
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(4)
        for column in range(2):
            grid.setColumnStretch(column, 1)
        place = 0
        for key in sorted(self.parts, key=self._rank):
            part, span = self.parts[key], 2 if self._rank(key) > 1 else 1
            place += place % span
            grid.addWidget(captioned(self._shapes[key], part), place // 2, place % 2, 1, span)
            if self._rank(key) == 1:
                grid.setAlignment(part, Qt.AlignmentFlag.AlignBottom)
            place += span
            part.changed.connect(self.changed)

    def _rank(self, key: str) -> int:
        """Boxes, short switches, long switches, then groups."""
        shape = self._shapes[key]
        if shape.facts.get("type") == "boolean":
            return 1 if len(shape.title) <= _LONGEST_HALF_SWITCH else 2
        return 0 if isinstance(self.parts[key], Plain) else 3


class Rows(Input):
    """A list, or a table with a key on each row."""

    def __init__(self, shape: Shape, name: str) -> None:
        super().__init__()
        facts, self._name = shape.facts, name
        self._entry = shape.part(facts.get("items") or facts["additionalProperties"], shape.title)
        self._key = None if "items" in facts else shape.part(facts.get("propertyNames", {}), shape.title)
        self._rows: dict[QWidget, tuple[Plain | None, Input]] = {}
        self._add = button("+ Add", "link", self._add_one)
        self._add.setAccessibleName(f"Add to {name}")
        self.setToolTip(plain_tooltip(shape.hint))
        head, self._list = QGridLayout(), QVBoxLayout()
        head.addWidget(label(shape.title, "caption", wrap=True), 0, 0)
        head.addWidget(self._add, 0, 1)
        head.setColumnStretch(0, 1)
        self.column.setSpacing(2)
        self.column.addLayout(head)
        self.column.addLayout(self._list)

    def load(self, value: Any) -> None:
        entries = list((value or {}).items() if self._key else enumerate(value or ()))
        if entries == self._entries():
            return
        for row in list(self._rows):
            self._drop(row)
        for key, each in entries:
            self._append(key).load(each)

    def value(self) -> Any:
        """Raises ScenarioError."""
        entries = self._entries()
        if len(dict(entries)) < len(entries):
            raise ScenarioError(f"{self._name} has two rows of one kind. Change or remove one.")
        return dict(entries) if self._key else [each for _, each in entries]

    def _entries(self) -> list[tuple[Any, Any]]:
        rows = enumerate(self._rows.values())
        return [(key.value() if key else index, entry.value()) for index, (key, entry) in rows]

    def _add_one(self) -> None:
        taken = dict(self._entries())
        free = [each for each in self._key.options if each not in taken] if self._key else []
        _controls(self._append(next(iter(free), None)).column)[0].setFocus()
        self.changed.emit()

    def _append(self, key: object) -> Input:
        row, name = QWidget(), f"{self._name} {len(self._rows) + 1}"
        keyed = Plain(self._key, f"{name} kind") if self._key else None
        entry = Form(self._entry, name, titled=False) if self._entry.fields else input_for(self._entry, name)
        remove = button("✕", "link", lambda: self._remove(row))
        remove.setAccessibleName(f"Remove {name}")
        remove.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        grid = QGridLayout(row)
        grid.setContentsMargins(0, 0, 0, 0)
        if keyed:
            keyed.load(key)
        for column, part in enumerate(filter(None, (keyed, entry))):
            grid.addWidget(part, 0, column)
            grid.setColumnStretch(column, 1)
            part.changed.connect(self.changed)
        grid.addWidget(remove, 0, 2, Qt.AlignmentFlag.AlignTop)
        self._rows[row] = (keyed, entry)
        self._list.addWidget(row)
        tab_in_order(self.column)
        return entry

    def _remove(self, row: QWidget) -> None:
        self._add.setFocus()
        self._drop(row)
        self.changed.emit()

    def _drop(self, row: QWidget) -> None:
        del self._rows[row]
        self._list.removeWidget(row)
        row.hide()
        row.deleteLater()
