"""One thing to do: its switches, what would come of it, its dice, and the button that does it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tangent_builder.dice.rolls import RollError, Rolls
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.outcome import Outcome
from tangent_builder.ui.kit.dice_entry import DiceEntry
from tangent_builder.ui.kit.form import Field, Form
from tangent_builder.ui.kit.inputs import Input, Number
from tangent_builder.ui.kit.theme import Tone
from tangent_builder.ui.kit.widgets import LabelRole, at_top, button, label, rule, scrolling, set_tone

from .played import OBJECTIONS, Played, objection_text
from .situation_panel import switches


class Tray(QWidget):
    finished = Signal()
    FORECAST: ClassVar[LabelRole] = "heading"
    DICE_ACROSS: ClassVar[int] = 3
    BEFALLS: ClassVar[bool] = False
    ASSUMED: ClassVar[Mapping[str, int]] = {}
    """Faces to try the action with, so that every die that it might need is asked for."""

    def __init__(self, session: Played, verb: str) -> None:
        super().__init__()
        self.session = session
        self.title, self.detail = label(role="heading", wrap=True), label(role="caption", wrap=True)
        content = QWidget()
        self.form = QVBoxLayout()
        self.form.setContentsMargins(0, 4, 6, 0)
        at_top(content, self.form)
        self.forecast, self.go = label(role=self.FORECAST, wrap=True), button(verb, "primary", self.run)
        self.dice = DiceEntry(self.go, self.DICE_ACROSS)
        self.dice.changed.connect(self.refresh)
        self._column = column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        self.heading = QHBoxLayout()
        self.heading.addWidget(self.title, 1)
        column.addLayout(self.heading)
        column.addWidget(self.detail)
        self._switches = scrolling(content)
        column.addWidget(self._switches, 1)

    def outcome(self, character: CharacterInPlay, rolls: Rolls) -> Outcome:
        raise NotImplementedError

    def forecast_text(self, character: CharacterInPlay, trial: Outcome) -> str:
        return "\n".join(trial.lines)

    def missing_input(self) -> str:
        """What the player must still enter, if anything."""
        return ""

    def follow(self, character: CharacterInPlay) -> None:
        """Offers what applies now."""

    def clear_after_action(self) -> None:
        """Clears what held for one action only."""

    def group(self, title: str, *fields: Field) -> Form:
        made = switches(title, *fields)
        made.changed.connect(self.refresh)
        self.form.addWidget(made)
        return made

    def karma_group(self, *fields: Field) -> Form:
        """Hidden for one that has no Karma."""
        made = self.group("Karma", *fields)
        if not self.session.usual.has("karma"):
            made.hide()
        return made

    def add_foot(self) -> None:
        """Once the switches are made, since Tab goes round in the order of adoption."""
        for part in (rule(), self.forecast, self.dice, self.go):
            self._column.addWidget(part)

    def focus_on(self, control: QWidget) -> None:
        control.setFocus()
        if isinstance(control, Number):
            control.selectAll()

    def typed_fields(self) -> list[Input]:
        """Those that start empty for each action."""
        return [*self.dice.fields.values()]

    def typing_to_undo(self) -> Callable[[], None] | None:
        def empty(field: Input) -> None:
            field.load(None)
            self.focus_on(field)
            self.refresh()

        return next(
            (partial(empty, each) for each in self.typed_fields() if each.hasFocus() and each.value()), None
        )

    def refresh(self) -> None:
        character = self.session.character
        self.follow(character)
        rolls = self.dice.rolls(self.ASSUMED)
        tone: Tone = ""
        try:
            told = self.missing_input() or self.forecast_text(character, self.outcome(character, rolls))
        except OBJECTIONS as objection:
            told, tone = f"✗ {objection_text(objection)}", "bad"
            mistyped = isinstance(objection, RollError)
            self.dice.show_rolls(rolls.made if mistyped else (), refused=mistyped)
        else:
            self.dice.show_rolls(rolls.made)
        self.forecast.setText(told)
        self.forecast.setVisible(bool(told))
        set_tone(self.forecast, tone)
        self.go.setAccessibleDescription(told)

    def run(self) -> None:
        rolls, act = self.dice.rolls(), self.session.befall if self.BEFALLS else self.session.act
        if not self.missing_input() and act(lambda character: self.outcome(character, rolls)):
            self.renew()
            self.finished.emit()

    def renew(self) -> None:
        self.dice.renew()
        self.clear_after_action()
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.run()
        else:
            super().keyPressEvent(event)


class RollTray(Tray):
    """Its switches and dice fold away. Folded, they are at their defaults, so nothing counts unseen."""

    FORECAST = "strong"
    unfolded = False
    karma: Form

    def unfold(self, unfolded: bool) -> None:
        self.unfolded = unfolded
        for part in (self._switches, self.dice):
            part.setVisible(unfolded)
        self.reset()

    def reset(self) -> None:
        """Puts each switch at its default."""
        raise NotImplementedError

    def choose(self, key: str) -> None:
        raise NotImplementedError

    def needs_a_pick(self) -> bool:
        """Whether the chosen roll has a switch that no default can answer."""
        return False
