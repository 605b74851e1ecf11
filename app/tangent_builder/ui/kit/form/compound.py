"""Inputs that are made of other inputs, and finding one's way among them."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tangent_builder.ui.kit.inputs import Complaint, Input

Make = Callable[[str], Input]
"""Makes an input, given its name."""


class Compound(Input, QWidget):
    """An input that lays others out in its `column`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.first: QWidget | None = None
        """Takes the focus for it. Tab would stop at a focus proxy out of turn, and go round in a circle."""
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(6)

    def problems(self) -> list[Complaint]:
        return [problem for part in self.parts().values() for problem in part.problems()]

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.first:
            self.first.setFocus(event.reason())


def input_at(whole: Input, place: Iterable[str | int]) -> Input:
    """The input for the value at that place, or else the nearest one around it."""
    for key in place:
        if not (part := whole.parts().get(key)):
            break
        whole = part
    return whole


def place_of(whole: Input, control: QWidget) -> tuple[str | int, ...]:
    """The place of the value that a control edits."""
    for key, part in whole.parts().items():
        if part.isAncestorOf(control):
            return key, *place_of(part, control)
    return ()
