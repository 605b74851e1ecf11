"""Situational effects, each with a switch and the condition that it holds under."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from tangent_builder.rules.stats.stat import SituationalModifier
from tangent_builder.ui.kit.widgets import clear_layout, label, plain_caption


class EffectList(QWidget):
    changed = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self._boxes: dict[SituationalModifier, QCheckBox] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)

    def offer(self, situational: Iterable[SituationalModifier], after: QWidget) -> None:
        """Those that were on stay on. Tab comes to them from `after`."""
        on = self.switched_on()
        clear_layout(self._column)
        self._boxes = {modifier: QCheckBox(plain_caption(modifier.source)) for modifier in situational}
        if self._boxes:
            self._column.addWidget(label(self._title.upper(), "eyebrow"))
        for modifier, box in self._boxes.items():
            what = ", ".join(filter(None, (f"{modifier.bonus} on {_target(modifier)}", modifier.when)))
            box.setAccessibleName(f"{modifier.source}: {what}")
            box.setMinimumWidth(1)
            box.setChecked(modifier in on)
            box.toggled.connect(self.changed)
            note = label(what, "caption", wrap=True)
            note.setContentsMargins(24, 0, 0, 6)
            self._column.addWidget(box, alignment=Qt.AlignmentFlag.AlignLeft)
            self._column.addWidget(note)
            self.setTabOrder(after, box)
            after = box

    def switched_on(self) -> list[SituationalModifier]:
        return [modifier for modifier, box in self._boxes.items() if box.isChecked()]

    def reset(self) -> None:
        for box in self._boxes.values():
            box.setChecked(False)


def _target(modifier: SituationalModifier) -> str:
    word = modifier.target.rpartition(".")[2].replace("_", " ")
    return {"dr": "DR", "any": "any roll"}.get(word, word)
