"""Situational effects, each with a switch and the situation that it holds in."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from tangent_builder.rulebook.effect_text import target_name
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.switches import EffectSwitch
from tangent_builder.text import either
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.widgets import clear_layout, label, plain_caption


class EffectList(QWidget):
    changed = Signal()
    """By the player."""

    def __init__(self, book: Rulebook, title: str) -> None:
        super().__init__()
        self._book, self._title = book, title
        self._offered: list[EffectSwitch] = []
        self._boxes: dict[str, QCheckBox] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)

    def offer(self, switches: Iterable[EffectSwitch], after: QWidget) -> None:
        """Those that were ticked stay ticked. Tab comes to them from `after`."""
        offered, ticked = (
            list({each.key: each._replace(on=False) for each in switches}.values()),
            self.ticked(),
        )
        if offered == self._offered:
            return
        self._offered = offered
        clear_layout(self._column)
        self._boxes = {switch.key: QCheckBox(plain_caption(switch.name)) for switch in offered}
        if offered:
            self._column.addWidget(label(self._title.upper(), "eyebrow"))
        for switch, box in zip(offered, self._boxes.values(), strict=True):
            targets: dict[str, list[str]] = {}
            for each in switch.modifiers:
                targets.setdefault(each.bonus, []).append(target_name(self._book, each.target))
            bonuses = (f"{bonus} on {either(names, 'and')}" for bonus, names in targets.items())
            what = f"{switch.when[:1].upper()}{switch.when[1:]}: {'; '.join(bonuses)}"
            box.setAccessibleName(f"{switch.name}, {switch.when}")
            box.setAccessibleDescription(what)
            box.setMinimumWidth(1)
            box.setChecked(switch.key in ticked)
            box.toggled.connect(self.changed)
            note = label(what, "caption", wrap=True)
            note.setContentsMargins(24, 0, 0, 6)
            self._column.addWidget(box, alignment=Qt.AlignmentFlag.AlignLeft)
            self._column.addWidget(note)
        tab_in_order(after, self)

    def ticked(self) -> tuple[str, ...]:
        return tuple(key for key, box in self._boxes.items() if box.isChecked())

    def applied_to(self, keys: Iterable[str]) -> tuple[str, ...]:
        """Those keys, with each that is offered here as it is ticked here."""
        return (*(key for key in keys if key not in self._boxes), *self.ticked())

    def tick(self, keys: Collection[str] = ()) -> None:
        for key, box in self._boxes.items():
            with QSignalBlocker(box):
                box.setChecked(key in keys)
