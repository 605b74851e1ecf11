"""What the panes of this package ask of whoever holds a fighter's state."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.dice.rolls import RollError
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.outcome import Outcome, Refusal
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.companions.evaluated import EvaluatedCompanion

P = ParamSpec("P")
Action = Callable[[CharacterInPlay], Outcome]
OBJECTIONS = (Refusal, RollError, ScenarioError)


def objection_text(objection: Exception) -> str:
    return objection.worded() if isinstance(objection, ScenarioError) else str(objection)


class Played:
    """One fighter, and the one way to change it. A subclass keeps the attributes up to date."""

    book: Rulebook
    character: CharacterInPlay
    usual: CharacterInPlay
    """The same one, rested."""
    owner: CharacterInPlay
    """The character itself, unless `companion` is set."""
    companion: EvaluatedCompanion | None = None
    pays_with_plot = False

    def act(self, action: Action) -> bool:
        """Whether it was done. If not, the player is told why."""
        raise NotImplementedError

    def befall(self, action: Action) -> bool:
        """As `act`, for what may come to several at once: a hit, healing or a condition."""
        return self.act(action)

    def refuse(self, why: str) -> None:
        raise NotImplementedError

    @property
    def plot(self) -> bool:
        """Whether the next use of Karma takes a Plot Point in its place."""
        return self.pays_with_plot and self.character.state.plot_points > 0

    def doing(
        self,
        action: Callable[Concatenate[CharacterInPlay, P], Outcome],
        *arguments: P.args,
        **named: P.kwargs,
    ) -> Callable[[], bool]:
        """For a button or a menu."""
        return lambda: self.act(lambda character: action(character, *arguments, **named))
