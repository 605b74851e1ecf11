"""Under the cards: one tray at a time, each made when it is first wanted."""

from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play.companions import Rolling, Station
from tangent_builder.ui.kit.focus import holds_focus
from tangent_builder.ui.kit.settings import stored
from tangent_builder.ui.kit.widgets import button, label, rule
from tangent_builder.ui.shared.sheet.cells import ATTACK

from .attack_tray import AttackTray
from .check_tray import CheckTray
from .harm_trays import ConditionTray, HealTray, HitTray
from .played import OBJECTIONS, Played
from .timed_trays import DiceTray, FatigueTray
from .tray import RollTray, Tray
from .vehicle import SeatTray

T = TypeVar("T", bound=Tray)
FOLD = "Target, options and typed dice"
_UNFOLDED = "roll_options_open"


class Trays(QWidget):
    resized = Signal()
    """`is_tall` may have changed."""
    closed = Signal()

    def __init__(self, session: Played) -> None:
        super().__init__()
        self._session = session
        self._made: dict[type[Tray], Tray] = {}
        self.tray: Tray | None = None
        self.chosen: str | None = None
        """The key of the roll that the tray is set to."""
        self._interrupted: tuple[Tray | None, str | None] = None, None
        self._unfolded = _stays_unfolded()
        self._fold = button(FOLD, "link", self._toggle)
        self._fold.setToolTip("Right-click or Shift+click a roll to open this for that roll alone.")
        self._hint = label(
            "While this is open, a click readies a roll and a second rolls it.", "caption", wrap=True
        )
        self._column = column = QVBoxLayout(self)
        column.setContentsMargins(2, 0, 2, 0)
        column.setSpacing(4)
        column.addWidget(rule())
        column.addWidget(self._fold, alignment=Qt.AlignmentFlag.AlignLeft)
        column.addWidget(self._hint)
        self._show(None)

    @property
    def is_tall(self) -> bool:
        return self.tray is not None and (self._unfolded or not isinstance(self.tray, RollTray))

    def refresh(self) -> None:
        if self._is_gone():
            self._show(None)
        if self.tray:
            self.tray.refresh()

    def run(self) -> None:
        if self.tray:
            self.tray.run()

    def roll(self, key: str) -> None:
        """At once, unless the options are open: then the first call readies it."""
        if self._unfolded and key == self.chosen:
            self.run()
        elif not (tray := self._ready(key)).unfolded:
            self.set_up(key) if tray.needs_a_pick() else tray.run()

    def set_up(self, key: str) -> RollTray:
        """Opens the options, which fold away again after the roll."""
        self._unfolded = True
        tray = self._ready(key)
        tray.go.setFocus()
        return tray

    def put_away(self) -> None:
        self.closed.emit()
        self._unfolded = _stays_unfolded()
        self._show(None)

    def take_hit(self) -> None:
        (tray := self.open(HitTray)).start()
        tray.focus_on(tray.amount)

    def start_healing(self) -> None:
        (tray := self.open(HealTray)).renew()
        tray.focus_on(tray.amount)

    def start_condition(self) -> None:
        (tray := self.open(ConditionTray)).renew()
        tray.focus_on(tray.condition)

    def change_seat(self, station: Station) -> None:
        (tray := self.open(SeatTray)).choose(station)
        tray.focus_on(tray.who)

    def strain(self, pace: str) -> None:
        (tray := self.open(FatigueTray)).choose(pace)
        tray.go.setFocus()

    def with_dice(self, title: str, action: Rolling) -> None:
        """Done at once, unless it needs dice."""
        trial = Rolls()
        with suppress(*OBJECTIONS):
            action(self._session.character, trial)
        if trial.made:
            if not isinstance(self.tray, DiceTray):
                self._interrupted = self.tray, self.chosen
            (tray := self.open(DiceTray)).choose(title, action)
            tray.go.setFocus()
        else:
            self._session.act(lambda character: action(character, Rolls()))

    def declare(self, use: str) -> None:
        """Ticks a use of Karma that goes with the next roll."""
        tray = self.tray
        if not (isinstance(tray, RollTray) and tray.unfolded):
            tray = self.set_up(self.chosen or next(iter(self._session.character.rollable)))
        if use in tray.karma.value():
            tray.karma.put({use: True})
            tray.refresh()
            tray.go.setFocus()
        else:
            self._session.refuse("Choose a power or a trained metaphysical skill first.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.put_away()
        else:
            super().keyPressEvent(event)

    def _toggle(self) -> None:
        self._unfolded = not self._unfolded
        stored().setValue(_UNFOLDED, self._unfolded)
        if self.chosen:
            self._ready(self.chosen)
        else:
            self._show(None)

    def _ready(self, key: str) -> RollTray:
        tray: RollTray = self.open(AttackTray, key) if key.startswith(ATTACK) else self.open(CheckTray, key)
        if tray.unfolded != self._unfolded:
            tray.unfold(self._unfolded)
        tray.choose(key)
        return tray

    def _is_gone(self) -> bool:
        """A weapon may fail or be put away, and a core loses its skills to a new pilot."""
        character, key = self._session.character, self.chosen or ""
        if isinstance(self.tray, AttackTray):
            return not character.attack(key.removeprefix(ATTACK))
        return isinstance(self.tray, CheckTray) and key not in character.rollable

    def _finished(self) -> None:
        if isinstance(self.tray, DiceTray):
            # Not onto its button, where one Enter too many would roll again.
            self.setFocus()
            self._show(*self._interrupted)
            self.refresh()
        elif self.chosen and self._unfolded and not _stays_unfolded():
            self.closed.emit()
            self._unfolded = False
            self._ready(self.chosen)

    def open(self, kind: type[T], key: str | None = None) -> T:
        if not issubclass(kind, RollTray | DiceTray):  # Options that were opened for one roll fold away.
            self._unfolded = _stays_unfolded()
        if kind not in self._made:
            made = self._made[kind] = kind(self._session)  # type: ignore[call-arg]
            made.add_foot()
            made.finished.connect(self._finished)
            if isinstance(made, RollTray):
                made.unfold(self._unfolded)
            else:
                made.heading.addWidget(button("Close", "link", self.put_away))
            self._column.addWidget(made, 1)
        tray = self._made[kind]
        assert isinstance(tray, kind)
        self._show(tray, key)
        return tray

    def _show(self, tray: Tray | None, key: str | None = None) -> None:
        if self.tray and self.tray is not tray:
            if holds_focus(self.tray):
                self.setFocus()
            self.tray.hide()
        self.tray, self.chosen = tray, key
        if tray:
            tray.show()
        folds = tray is None or isinstance(tray, RollTray)
        self._fold.setText(f"{'▾' if self._unfolded else '▸'}  {FOLD}")
        self._fold.setAccessibleDescription("Open" if self._unfolded else "Folded")
        self._fold.setVisible(folds)
        self._hint.setVisible(self._unfolded and tray is None)
        self.resized.emit()


def _stays_unfolded() -> bool:
    return bool(stored().value(_UNFOLDED, False, bool))
