"""The state of a target, and its numbers for the player to change."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tangent_builder.combat.resolution.scenario import ForceFieldState, Target
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.switches import EffectSwitch
from tangent_builder.ui.kit.switches import Number, Switches
from tangent_builder.ui.shared.effect_list import EffectList
from tangent_builder.ui.shared.situation_panel import ROLLS

_OWN_ARMOR = -1


class TargetPanel(QWidget):
    changed = Signal()
    opened = Signal(QWidget)
    """With the part that has just come into being, to scroll to."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__()
        self._own: dict[str, Any] = {}
        self._state, self._numbers = state, numbers = Switches("Target"), Switches("Target's numbers")
        state.check("helpless", "Does not defend")
        state.check("prone", "Prone")
        state.number("defended", Number("Defenses already made", 0, 20, at_least="None"))
        state.choice("roll", "Defense roll", ROLLS)
        state.number("evasive", Number("Moving evasively", 0, 9_999, " ft", "No"))
        state.check("override", "Other numbers", "Change the target's Defense, armor, field or size.")
        numbers.number("defense", Number("Defense", -99, 999))
        numbers.number("toughness", Number("Toughness", -99, 999))
        numbers.number("armor", Number("Armor DR all over", _OWN_ARMOR, 999, at_least="As worn"))
        numbers.choice("size", "Size", [(size.id, size.name) for size in book.sizes.values()])
        numbers.number("field_dr", Number("Field DR", 0, 999))
        numbers.number("field_ap", Number("Field AP", 0, 9_999))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for group in (state, numbers):
            group.changed.connect(self._follow)
            column.addWidget(group)
        numbers.hide()
        self.effects = EffectList(book, "Target's situational effects")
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

    def show_switches(self, switches: Iterable[EffectSwitch]) -> None:
        self.effects.offer(switches, after=self._numbers.controls["field_ap"])

    def reset(self) -> None:
        self.effects.tick()
        self._state.put(dict.fromkeys(self._state.controls))
        self._numbers.put(self._own)
        self._follow()

    def numbers(self, target: Target) -> dict[str, Any]:
        """What is set here in place of the target's own."""
        state = self._state.values()
        changes = {key: state[key] for key in ("prone", "defended", "evasive", "roll") if state[key]}
        if state["override"]:
            changes |= self._overrides(target)
        if state["helpless"]:
            changes["defense"] = None
        return changes

    def _overrides(self, target: Target) -> dict[str, Any]:
        numbers = self._numbers.values()
        changes = {key: value for key, value in numbers.items() if value != self._own[key]}
        if "defense" in changes:
            changes["parry"] = None
        if "armor" in changes:
            changes["layers"] = ()
        if [changes.pop(key) for key in ("field_dr", "field_ap") if key in changes]:
            stops = target.field.stops if target.field else "all"
            changes["field"] = ForceFieldState(dr=numbers["field_dr"], ap=numbers["field_ap"], stops=stops)
        return changes

    def _follow(self) -> None:
        was_hidden, wanted = self._numbers.isHidden(), self._state.values()["override"]
        self._numbers.setVisible(wanted)
        if wanted and was_hidden:
            self.opened.emit(self._numbers)
        self.changed.emit()
