"""Situational effects, stances and attack options, each with a switch and words for what it does."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.play.state import SavedStance
from tangent_builder.reports.held import dice_text
from tangent_builder.rulebook.effect_text import target_name
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.effects.switches import EffectSwitch
from tangent_builder.text import either, joined
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.inputs import Flag, Number
from tangent_builder.ui.kit.widgets import clear_layout, label, plain_caption

_INDENT = 24


class _Row(QWidget):
    def __init__(self, switch: EffectSwitch, what: str, *, lasting: bool, whose: str) -> None:
        super().__init__()
        stance, self.is_stance = switch.stance, bool(switch.stance)
        name = whose + switch.name
        self.box = Flag(f"{name}: {switch.when or 'keep it on'}" if lasting else joined(name, switch.when))
        self.box.setText(plain_caption(switch.name))
        self.box.setAccessibleDescription(what)
        self.box.setMinimumWidth(1)
        self.points: Number | None = None
        self.pick: Combo | None = None
        if stance and stance.rule.points:
            self.points = Number(f"{name}: how many", 1, switch.most_points)
        if stance and stance.picks:
            self.pick = Combo(f"{name}: which", {pick: pick.title() for pick in stance.picks})
        self.settings = [each for each in (self.points, self.pick) if each]
        column, line, note = QVBoxLayout(self), QHBoxLayout(), label(what, "caption", wrap=True)
        column.setContentsMargins(0, 0, 0, 6)
        column.setSpacing(2)
        column.addWidget(self.box, alignment=Qt.AlignmentFlag.AlignLeft)
        column.addWidget(note)
        note.setContentsMargins(_INDENT, 0, 0, 0)
        if self.settings:
            column.addLayout(line)
            line.setContentsMargins(_INDENT, 0, 0, 0)
            for each in self.settings:
                each.setFixedWidth(64 if each is self.points else 130)
                line.addWidget(each)
            line.addStretch(1)

    def setting(self) -> SavedStance:
        points, pick = self.points.value() if self.points else 1, self.pick.value() if self.pick else ""
        return SavedStance(points=points, pick=pick)

    def show_setting(self, setting: SavedStance) -> None:
        if self.points:
            self.points.load(setting.points)
        if self.pick and setting.pick:
            self.pick.choose(setting.pick)


class EffectList(QWidget):
    changed = Signal()
    """By the player."""
    toggled = Signal(str)
    """With the key of the switch."""

    def __init__(self, book: Rulebook, title: str, *, locking: bool = False, whose: str = "") -> None:
        """With `locking`, a stance cannot be set anew while it is on, since it has been paid for.

        `whose` begins each accessible name, where two lists on one screen may hold the same switch.
        """
        super().__init__()
        self._whose = whose
        self._book, self._title, self._locking = book, title, locking
        self._offered: list[tuple[str, str, str, int]] = []
        self._rows: dict[str, _Row] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)

    def offer(self, switches: Iterable[EffectSwitch], after: QWidget) -> None:
        """Those that were ticked stay ticked. Tab comes to them from `after`."""
        by_key = {each.key: each for each in switches}
        offered = [(each.key, each.name, self._what(each), each.most_points) for each in by_key.values()]
        if offered == self._offered:
            return
        ticked, settings, self._offered = self.ticked(), self.settings(), offered
        focused = next((key for key, row in self._rows.items() if row.box.hasFocus()), None)
        clear_layout(self._column)
        self._rows = {
            key: _Row(by_key[key], what, lasting=self._locking, whose=self._whose)
            for key, _, what, _ in offered
        }
        if offered and self._title:
            self._column.addWidget(label(self._title.upper(), "eyebrow"))
        for key, row in self._rows.items():
            self._column.addWidget(row)
            row.box.changed.connect(partial(self._toggle, key))
            for each in row.settings:
                each.changed.connect(partial(self._set, row))
        self.tick(ticked, settings)
        tab_in_order(after, self)
        if focused in self._rows:
            self._rows[focused].box.setFocus()

    def ticked(self) -> tuple[str, ...]:
        return tuple(key for key, row in self._rows.items() if row.box.isChecked())

    def settings(self) -> dict[str, SavedStance]:
        """Of the stances that are ticked."""
        return {
            key: row.setting() for key, row in self._rows.items() if row.is_stance and row.box.isChecked()
        }

    def applied_to(self, keys: Iterable[str]) -> tuple[str, ...]:
        """Those keys, with each that is offered here as it is ticked here."""
        return (*(key for key in keys if key not in self._rows), *self.ticked())

    def tick(self, keys: Collection[str] = (), settings: Mapping[str, SavedStance] | None = None) -> None:
        for key, row in self._rows.items():
            row.box.load(key in keys)
            if key in keys and settings and key in settings:
                row.show_setting(settings[key])
            for each in row.settings:
                each.setDisabled(self._locking and key in keys)

    def _toggle(self, key: str) -> None:
        self.toggled.emit(key)
        self.changed.emit()

    def _set(self, row: _Row) -> None:
        """Where it costs nothing, setting a stance is as good as ticking it."""
        if not self._locking:
            row.box.load(True)
            self.changed.emit()

    def _what(self, switch: EffectSwitch) -> str:
        targets: dict[str, list[str]] = {}
        dice = []
        for each in switch.modifiers:
            if text := dice_text(self._book, each):
                dice.append(text)
            else:
                targets.setdefault(each.bonus, []).append(target_name(self._book, each.target))
        bonuses = [*(f"{bonus} on {either(names, 'and')}" for bonus, names in targets.items()), *dice]
        return switch.text or f"{switch.when[:1].upper()}{switch.when[1:]}: {'; '.join(bonuses)}"
