"""Parts of a form that the user turns on, or swaps for another."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.inputs import Complaint, Flag, Input

from .compound import Compound, Make


class _Holder(Compound):
    """A control, and under it the part that gives the value."""

    def __init__(self, name: str, control: Input) -> None:
        super().__init__(name)
        self._part: Input | None = None
        self.first = control
        self.column.addWidget(control)

    def value(self) -> Any:
        return part.value() if (part := self._in_use()) else None

    def parts(self) -> Mapping[str | int, Input]:
        return part.parts() if (part := self._in_use()) else {}

    def problems(self) -> list[Complaint]:
        return part.problems() if (part := self._in_use()) else []

    def _in_use(self) -> Input | None:
        return self._part

    def _hold(self, make: Make) -> Input:
        if self._part:
            self.column.removeWidget(self._part)
            self._part.hide()
            self._part.deleteLater()
        self._part = make(self.name)
        self._part.changed.connect(self.changed)
        self.column.addWidget(self._part)
        tab_in_order(self)
        return self._part


class OptionalPart(_Holder):
    """A part that is there only while its box is ticked. Unticking it keeps what was typed."""

    def __init__(self, name: str, part: Make) -> None:
        box = Flag(name)
        super().__init__(name, box)
        self._box, self._make = box, part
        box.changed.connect(self._toggled)

    def load(self, value: Any) -> None:
        self._box.load(value is not None)
        self._follow_box()
        if self._part:
            self._part.load(value)

    def take_label(self, text: str) -> bool:
        return self._box.take_label(text)

    def _in_use(self) -> Input | None:
        return self._part if self._box.value() else None

    def _follow_box(self) -> None:
        if self._box.value() and not self._part:
            part = self._hold(self._make)
            part.setContentsMargins(24, 0, 0, 6)
            part.load(None)
        if self._part:
            self._part.setVisible(self._box.value())

    def _toggled(self) -> None:
        self._follow_box()
        self.changed.emit()


class Variant(NamedTuple):
    label: str
    marks: Mapping[str, Any]
    """The keys that tell its value from those of the other variants. None stands for any value."""
    make: Make


class OneOf(_Holder):
    """One of several kinds of record, each with its own fields."""

    def __init__(self, name: str, variants: Sequence[Variant]) -> None:
        kind = Combo(f"{name}: Kind", enumerate(each.label for each in variants), keys_open_list=True)
        super().__init__(name, kind)
        self._kind, self._variants = kind, variants
        self._shown: int | None = None
        kind.changed.connect(self._picked)

    def load(self, value: Any) -> None:
        value = value or self._variants[0].marks
        fitting = next(
            index
            for index, variant in enumerate(self._variants)
            if all(key in value and mark in (None, value[key]) for key, mark in variant.marks.items())
        )
        part = self._part if self._part and fitting == self._shown else None
        self._shown = fitting
        self._kind.load(fitting)
        (part or self._hold(self._variants[fitting].make)).load(value)

    def _picked(self) -> None:
        if self._kind.value() != self._shown:
            self.load(self._variants[self._kind.value()].marks)
            self.changed.emit()
