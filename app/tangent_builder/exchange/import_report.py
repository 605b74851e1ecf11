"""What reading another program's file guessed and changed."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ImportReport:
    """What an import had to guess or change."""

    guesses: list[str] = field(default_factory=list)
    """What only the player can confirm."""
    changes: list[str] = field(default_factory=list)
    """What needs no answer."""

    @property
    def lines(self) -> list[str]:
        return [*self.guesses, *self.changes]
