"""The state of a target, and its numbers for the player to change."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tangent_builder.combat.resolution.scenario import ForceFieldState, Target
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.effects.switches import EffectSwitch
from tangent_builder.ui.kit.form import Field, Flag, choice, number

from .effect_list import EffectList
from .situation_panel import ROLLS, switches

_OWN_ARMOR = -1


class TargetPanel(QWidget):
    changed = Signal()
    opened = Signal(QWidget)
    """With the part that has just come into being, to scroll to."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._own: dict[str, Any] = {}
        other = "Change the target's Defense, armor, field or size."
        self._state = switches(
            "Target",
            Field("helpless", "Does not defend", Flag),
            Field("prone", "Prone", Flag),
            Field("defended", "Defenses already made", number(0, 20, at_least="None")),
            Field("roll", "Defense roll", choice(ROLLS)),
            Field("evasive", "Moving evasively", number(0, 9_999, suffix=" ft", at_least="No")),
            Field("override", "Other numbers", Flag, hint=other),
        )
        self._numbers = switches(
            "Target's numbers",
            Field("defense", "Defense", number(-99, 999)),
            Field("toughness", "Toughness", number(-99, 999)),
            Field("armor", "Armor DR all over", number(_OWN_ARMOR, 999, at_least="As worn")),
            Field("size", "Size", choice({size.id: size.name for size in book.sizes.values()})),
            Field("field_dr", "Field DR", number(0, 999)),
            Field("field_ap", "Field AP", number(0, 9_999)),
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for group in (self._state, self._numbers):
            group.changed.connect(self._follow)
            column.addWidget(group)
        self._numbers.hide()
        self.effects = EffectList(book, "Target's stances and effects", whose="Target's ")
        column.addWidget(self.effects)

    def show_target(self, target: Target) -> None:
        """Starts again from this one's own numbers."""
        self._own = {
            "defense": target.defense or 0,
            "toughness": target.toughness,
            "armor": _OWN_ARMOR,
            "size": target.size,
            "field_dr": target.field.dr if target.field else 0,
            "field_ap": (target.field.full_ap or 0) if target.field else 0,
        }
        self._numbers.put(self._own)
        self._state.apply_only(prone=not target.vehicle)

    def show_switches(self, offered: Iterable[EffectSwitch]) -> None:
        self.effects.offer(offered, after=self._numbers["field_ap"])

    def reset(self) -> None:
        self.effects.tick()
        self._state.load(None)
        self._numbers.put(self._own)
        self._follow()

    def switches(self) -> dict[str, Any]:
        """For `set_switches`, here or on another panel."""
        state = self._state.value()
        numbers = self._numbers.value() if state["override"] else {}
        return {**state, **{key: each for key, each in numbers.items() if each != self._own.get(key)}}

    def set_switches(self, values: dict[str, Any]) -> None:
        for group in (self._state, self._numbers):
            group.put(values)
        self._follow()

    def numbers(self, target: Target) -> dict[str, Any]:
        """What is set here in place of the target's own."""
        state = self._state.value()
        changes = {key: state[key] for key in ("prone", "defended", "evasive", "roll") if state.get(key)}
        if state["override"]:
            changes |= self._overrides(target)
        if state["helpless"]:
            changes["defense"] = None
        return changes

    def _overrides(self, target: Target) -> dict[str, Any]:
        numbers = self._numbers.value()
        changes = {key: value for key, value in numbers.items() if value != self._own[key]}
        if "defense" in changes:
            changes["parry"] = None
        if "armor" in changes:
            changes["layers"] = ()
        if [changes.pop(key) for key in ("field_dr", "field_ap") if key in changes]:
            kind = target.field.model_dump(include={"stops", "fast_only"}) if target.field else {}
            changes["field"] = ForceFieldState(dr=numbers["field_dr"], ap=numbers["field_ap"], **kind)
        return changes

    def _follow(self) -> None:
        was_hidden, wanted = self._numbers.isHidden(), self._state.value()["override"]
        self._numbers.setVisible(wanted)
        if wanted and was_hidden:
            self.opened.emit(self._numbers)
        self.changed.emit()
