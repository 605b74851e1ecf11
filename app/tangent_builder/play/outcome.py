"""What every action gives back, or raises."""

from collections.abc import Iterable
from typing import NamedTuple

from tangent_builder.combat.resolution.account import AccountLine

from .state import MOST_LOGGED, LastRoll, LogEntry, PlayState

MOST_TYPED = 100_000


class Refusal(ValueError):
    """The rules do not allow the action. The text is for the player."""


class Outcome(NamedTuple):
    state: PlayState
    """Its log ends with this title and these lines."""
    title: str
    lines: tuple[str, ...]
    total: int | None = None
    """Of a check, or the damage of an attack."""
    succeeded: bool | None = None

    def rolled(self, total: int | None, succeeded: bool | None, lead: str = "") -> "Outcome":
        """With the result of its dice, which its entry in the log has too."""
        *earlier, entry = self.state.log
        state = self.state.changed(log=(*earlier, entry.changed(lead=lead, succeeded=succeeded)))
        return self._replace(state=state, total=total, succeeded=succeeded)


def done(
    state: PlayState, title: str, lines: Iterable[str] = (), last_roll: LastRoll | None = None
) -> Outcome:
    """A reroll must follow its roll at once, so any other action forgets the last one."""
    entry = LogEntry(title=title, lines=tuple(lines))
    log = (*state.log, entry)[-MOST_LOGGED:]
    return Outcome(state.changed(log=log, last_roll=last_roll), title, entry.lines)


def worded(lines: Iterable[AccountLine]) -> list[str]:
    return [f"{label}: {text}" + ("" if value is None else f" → {value}") for label, text, value, _ in lines]


def refuse_unless_amount(what: str, amount: int, least: int = 1) -> None:
    if not least <= amount <= MOST_TYPED:
        raise Refusal(f"{what} is {amount:,}; it should be from {least} to {MOST_TYPED:,}.")
