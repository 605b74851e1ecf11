"""The right rail, which holds one tray at a time."""

from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.companions import Rolling, Station

from .attack_tray import AttackTray
from .check_tray import CheckTray
from .harm_trays import ConditionTray, HealTray, HitTray
from .session import OBJECTIONS, Session
from .timed_trays import DiceTray, FatigueTray
from .tray import Tray
from .vehicle import SeatTray

T = TypeVar("T", bound=Tray)
ATTACK = "attack."
"""Before the key of an attack, to tell it from that of a roll."""


class Trays(QStackedWidget):
    chosen_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "right-rail")
        self.setFixedWidth(340)
        self._session = session
        self.chosen: str | None = None
        self.check, self.attack = CheckTray(session), AttackTray(session)
        self.hit, self.heal, self.condition = HitTray(session), HealTray(session), ConditionTray(session)
        self.fatigue, self.dice, self.seat = FatigueTray(session), DiceTray(session), SeatTray(session)
        for tray in (
            self.check,
            self.attack,
            self.hit,
            self.heal,
            self.condition,
            self.fatigue,
            self.dice,
            self.seat,
        ):
            tray.add_foot()
            self.addWidget(tray)
        self._interrupted: tuple[Tray, str | None] = self.check, None
        self.dice.finished.connect(self._resume)

    @property
    def tray(self) -> Tray:
        shown = self.currentWidget()
        assert isinstance(shown, Tray)
        return shown

    def refresh(self) -> None:
        if self._is_gone():
            self.check.choose(next(iter(self._session.character.rollable)))
            self._open(self.check)
        self.tray.refresh()

    def ready(self, key: str) -> None:
        if key.startswith(ATTACK):
            self._open(self.attack, key).choose(key.removeprefix(ATTACK))
        else:
            self._open(self.check, key).choose(key)

    def take_hit(self) -> None:
        self._open(self.hit).start()
        self.hit.focus_on(self.hit.amount)

    def start_healing(self) -> None:
        self._open(self.heal).renew()
        self.heal.focus_on(self.heal.amount)

    def start_condition(self) -> None:
        self._open(self.condition).renew()
        self.condition.focus_on(self.condition.condition)

    def change_seat(self, station: Station) -> None:
        self._open(self.seat).choose(station)
        self.seat.focus_on(self.seat.who)

    def strain(self, pace: str) -> None:
        self._open(self.fatigue).choose(pace)
        self.fatigue.go.setFocus()

    def with_dice(self, title: str, action: Rolling) -> None:
        """Done at once, unless it needs dice."""
        trial = Rolls()
        with suppress(*OBJECTIONS):
            action(self._session.character, trial)
        if trial.made:
            if self.tray is not self.dice:
                self._interrupted = self.tray, self.chosen
            self._open(self.dice).choose(title, action)
            self.dice.go.setFocus()
        else:
            self._session.act(lambda character: action(character, Rolls()))

    def declare(self, use: str) -> None:
        """Ticks a use of Karma that goes with the next roll."""
        if self.chosen is None:
            self.ready(self.check.key)
        tray = self.attack if self.chosen and self.chosen.startswith(ATTACK) else self.check
        if use in tray.karma.value():
            tray.karma.put({use: True})
            tray.refresh()
            tray.go.setFocus()
        else:
            self._session.refused.emit("Choose a power or a trained metaphysical skill first.")

    def _is_gone(self) -> bool:
        """A vehicle loses a weapon to a failure, and a core's skills to a new pilot."""
        character = self._session.character
        if self.tray is self.attack and character.is_vehicle:
            return not character.attack((self.chosen or "").removeprefix(ATTACK))
        return self.tray is self.check and self.check.key not in character.rollable

    def _resume(self) -> None:
        self._open(*self._interrupted)
        self.refresh()
        # Not onto its button, where one Enter too many would roll again.
        self.setFocus()

    def _open(self, tray: T, key: str | None = None) -> T:
        self.chosen = key
        self.setCurrentWidget(tray)
        self.chosen_changed.emit()
        return tray
