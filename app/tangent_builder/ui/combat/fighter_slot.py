"""One side of the Combat screen: who fights there, and how that fighter stands."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.stances import time_of
from tangent_builder.play.state import FRESH, PlayState
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.widgets import ElidedLabel, button, set_tone
from tangent_builder.ui.shared.effect_list import EffectList

from .roster import Roster


class FighterSlot(QWidget):
    """Shows only while its fighter is hurt or under a condition. Its state is a copy, and is never saved."""

    changed = Signal()

    def __init__(self, roster: Roster, role: str) -> None:
        super().__init__()
        self._roster, self.choice = roster, Combo(role)
        self._key: str | None = None
        self._now: CharacterInPlay | None = None
        self.ailments = ElidedLabel()
        set_tone(self.ailments, "warn")
        heal = button("Make unhurt", "link", self._mend)
        heal.setAccessibleName(f"Make the {role.lower()} unhurt")
        heal.setToolTip("Only here: Play keeps its own wounds and conditions.")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.ailments, 1)
        row.addWidget(heal)
        self.hide()

    @property
    def is_new(self) -> bool:
        """Whether another fighter has been picked since `now` was last read."""
        return bool(self._key != self.choice.value())

    @property
    def now(self) -> CharacterInPlay:
        """Raises ScenarioError."""
        if self.is_new or not self._now:
            self.hide()
            self._hold(self._roster.fighter(self.choice.value()))
        assert self._now
        return self._now

    def set_state(self, state: PlayState) -> None:
        if state != self.now.state:
            self._hold(self.now.at(state))

    def follow(self, effects: EffectList) -> None:
        state = self.now.state
        switches = effects.applied_to(state.switches)
        stances = {key: each for key, each in state.stances.items() if key in switches}
        for key, setting in effects.settings().items():
            held = stances.get(key) or setting.changed(rounds=time_of(self.now, key, setting))
            stances[key] = held.changed(points=setting.points, pick=setting.pick)
        self.set_state(state.changed(switches=switches, stances=stances))

    def start_again(self) -> None:
        """As it was picked, with the switches as they are."""
        self.set_state(self._switched(self._roster.fighter(self.choice.value()).state))

    def swap_with(self, other: "FighterSlot") -> None:
        held = [(slot.choice.value(), slot._key, slot._now) for slot in (other, self)]
        for slot, (value, key, now) in zip((self, other), held, strict=True):
            slot.choice.choose(value)
            slot._key, slot._now = key, now
            if now and not slot.is_new:
                slot._hold(now)

    def _switched(self, state: PlayState) -> PlayState:
        """With the switches as they are here, and temporary points as that state has them."""
        now = self.now.state
        pools = {key: each.pool for key, each in state.stances.items()}
        stances = {key: each.changed(pool=pools.get(key)) for key, each in now.stances.items()}
        return state.changed(switches=now.switches, stances=stances)

    def _hold(self, now: CharacterInPlay) -> None:
        self._key, self._now = self.choice.value(), now
        self.ailments.setText(f"{now.evaluation.character.title}: {' · '.join(now.ailments)}")
        self.setVisible(bool(now.ailments))

    def _mend(self) -> None:
        self.choice.setFocus()
        self.set_state(self._switched(FRESH).changed(out_of_order=self.now.shields_down))
        self.changed.emit()
