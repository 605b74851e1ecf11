"""The character in play, and the one way to change it. Every change is saved at once."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from PySide6.QtCore import Signal

from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.dice.rolls import RollError
from tangent_builder.exchange.files import FileProblem
from tangent_builder.library.play_format import dump_state, parse_state
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.outcome import Outcome, Refusal
from tangent_builder.play.state import FRESH, PlayState
from tangent_builder.rules import Evaluation
from tangent_builder.ui.kit.document import Document, UndoHistory

P = ParamSpec("P")
Action = Callable[[CharacterInPlay], Outcome]
OBJECTIONS = (Refusal, RollError, ScenarioError)


def objection_text(objection: Exception) -> str:
    return objection.worded() if isinstance(objection, ScenarioError) else str(objection)


class Session(Document[PlayState]):
    refused = Signal(str)

    def __init__(
        self,
        evaluation: Evaluation,
        stored: str | None,
        store: Callable[[str], None],
        history: UndoHistory[PlayState],
    ) -> None:
        super().__init__(history)
        self._store = store
        self.usual = self.character = CharacterInPlay(evaluation)
        self.book = evaluation.book
        self.pays_with_plot = False
        self.unreadable = ""
        """Why the stored state could not be read. Nothing is saved over it while this is set."""
        self._read(stored)
        self._attach()

    @property
    def state(self) -> PlayState:
        return self.character.state

    def follow(self, stored: str | None) -> None:
        """Shows what another window saved."""
        self._read(stored)
        self._catch_up(as_step=True)
        self.saving_tried.emit()
        self.changed.emit()

    def _read(self, stored: str | None) -> None:
        try:
            state = parse_state(stored, self.usual.evaluation)
        except FileProblem as problem:
            self.unreadable = str(problem)
        else:
            self.character, self.unreadable = self.usual.at(state), ""

    @property
    def plot(self) -> bool:
        """Whether the next use of Karma takes a Plot Point in its place."""
        return self.pays_with_plot and self.character.state.plot_points > 0

    def act(self, action: Action) -> bool:
        try:
            outcome = action(self.character)
        except OBJECTIONS as objection:
            self.refused.emit(objection_text(objection))
            return False
        self.change(outcome.title, outcome.state)
        return True

    def doing(
        self,
        action: Callable[Concatenate[CharacterInPlay, P], Outcome],
        *arguments: P.args,
        **named: P.kwargs,
    ) -> Callable[[], bool]:
        """For a button or a menu."""
        return lambda: self.act(lambda character: action(character, *arguments, **named))

    def start_afresh(self) -> None:
        self.change("Start afresh", FRESH)

    def replace_unreadable(self) -> None:
        self.unreadable = ""
        self.save()

    def save(self) -> bool:
        return not self.unsaved if self.unreadable else super().save()

    def _hold(self, state: PlayState) -> None:
        self.character = self.character.at(state)

    def _write(self) -> None:
        self._store(dump_state(self.state))
