"""One side of the Combat screen: who fights there, and how that fighter stands."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QWidget

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.stances import time_of
from tangent_builder.play.state import FRESH, PlayState
from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.widgets import ElidedLabel, button, label, plain_tooltip, set_tone
from tangent_builder.ui.shared.faces import Face
from tangent_builder.ui.shared.fight.effect_list import EffectList
from tangent_builder.ui.shared.fight.pool_bars import PoolBars

from .roster import Roster


class FighterSlot(QFrame):
    """A fighter's card. Its state is a copy, and is never saved."""

    changed = Signal()

    def __init__(self, roster: Roster, role: str, detail: QWidget) -> None:
        """`detail` goes under the fighter's name."""
        super().__init__()
        self.setProperty("role", "card")
        self._roster, self.choice = roster, Combo(role)
        self._key: str | None = None
        self._now: CharacterInPlay | None = None
        self._face, self.pools, self.ailments = Face(44), PoolBars(), ElidedLabel(role="caption")
        set_tone(self.ailments, "warn")
        self._heal = button("Make unhurt", "link", self._mend)
        self._heal.setAccessibleName(f"Make the {role.lower()} unhurt")
        self._heal.setToolTip("Only here: Play keeps its own wounds and conditions.")
        grid, hurt = QGridLayout(self), QHBoxLayout()
        grid.setContentsMargins(10, 8, 10, 7)
        grid.setHorizontalSpacing(8)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(1, 1)
        grid.addWidget(self._face, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        grid.addWidget(self.choice, 0, 1)
        grid.addWidget(detail, 1, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(label(role.upper(), "eyebrow"), 2, 0, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(self.pools, 2, 1)
        grid.addLayout(hurt, 3, 0, 1, 2)
        hurt.addWidget(self.ailments, 1)
        hurt.addWidget(self._heal)
        self._show(None)

    @property
    def is_new(self) -> bool:
        """Whether another fighter has been picked since `now` was last read."""
        return bool(self._key != self.choice.value())

    @property
    def now(self) -> CharacterInPlay:
        """Raises ScenarioError."""
        if self.is_new or not self._now:
            self._show(None)
            self._hold(self._roster.fighter(self.choice.value()))
        assert self._now
        return self._now

    def follow_rules(self) -> None:
        """One who is in no campaign is built afresh, by that of the fight."""
        if not self._roster.has_campaign(self.choice.value()):
            self._key = None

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
        self._show(now)

    def _show(self, now: CharacterInPlay | None) -> None:
        self._face.show_face(now.evaluation if now else None)
        self.pools.show_fighter(now)
        ailments = " · ".join(now.ailments) if now else ""
        self.ailments.setText(ailments)
        self.ailments.setToolTip(plain_tooltip(ailments))
        for part in (self.ailments, self._heal):
            part.setVisible(bool(ailments))

    def _mend(self) -> None:
        self.choice.setFocus()
        self.set_state(self._switched(FRESH).changed(out_of_order=self.now.shields_down))
        self.changed.emit()
