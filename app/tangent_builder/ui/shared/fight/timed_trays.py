"""What is rolled as time passes: a fatigue check, the turn of a round, and a dose that heals."""

from tangent_builder.dice.rolls import Rolls
from tangent_builder.play import checks, rest
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import Rolling
from tangent_builder.play.outcome import Outcome
from tangent_builder.text import percent

from .played import Played
from .tray import Tray


class FatigueTray(Tray):
    def __init__(self, session: Played) -> None:
        super().__init__(session, "Roll the fatigue check")
        self._pace = next(iter(session.book.play.strains))
        self.detail.setText("One check for each minute at this pace, each harder than the last.")

    def choose(self, pace: str) -> None:
        self._pace = pace
        self.renew()

    def follow(self, character: CharacterInPlay) -> None:
        self.title.setText(
            f"{character.book.name(f'pace.{self._pace}')}, minute {character.state.fatigue_checks + 1}"
        )

    def outcome(self, character: CharacterInPlay, rolls: Rolls) -> Outcome:
        return rest.fatigue_check(character, self._pace, rolls)

    def forecast_text(self, character: CharacterInPlay, trial: Outcome) -> str:
        attempt = rest.fatigue_attempt(character, self._pace)
        bonus, chance = checks.bonus(character, attempt), float(checks.chance(character, attempt) or 0)
        return f"{percent(chance)} to succeed · {bonus.name} {bonus.signed} against CR {attempt.cr}"


class DiceTray(Tray):
    """For an action that has no switches, and only waits for its dice."""

    DICE_ACROSS = 1

    def __init__(self, session: Played) -> None:
        super().__init__(session, "Roll the dice")
        self._action: Rolling | None = None
        self.detail.setText("Roll here, or type what your own dice show.")

    def choose(self, title: str, action: Rolling) -> None:
        self._action = action
        self.title.setText(title)
        self.renew()

    def outcome(self, character: CharacterInPlay, rolls: Rolls) -> Outcome:
        assert self._action, "It is shown only once an action is chosen."
        return self._action(character, rolls)

    def forecast_text(self, character: CharacterInPlay, trial: Outcome) -> str:
        return ""
