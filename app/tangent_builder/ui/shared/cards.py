"""What a character's card says. Only those on screen are loaded and judged."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import count

from PySide6.QtGui import QImage

from tangent_builder.rules import Evaluation

from .faces import portrait_of

_KEY_NUMBERS = {
    "vitality": "Vitality",
    "health": "Health",
    "structure": "Structure",
    "defense": "Defense",
    "armor.torso": "Torso DR",
    "initiative": "Initiative",
}


@dataclass
class Card:
    """One character on a shelf of the library."""

    id: str
    name: str
    backgrounds: tuple[str, ...]
    player: str
    updated: datetime | None
    judge: Callable[[], Evaluation | None]
    """None if the character cannot be read."""
    campaign: str = ""
    """Its name. Empty for the core rules."""
    serial: int = field(default_factory=count().__next__, init=False)
    """A card is made anew when its character changes, so this names its picture."""

    @cached_property
    def evaluation(self) -> Evaluation | None:
        return self.judge()

    @cached_property
    def face(self) -> QImage | None:
        return portrait_of(self.evaluation) if self.evaluation else None

    @cached_property
    def role(self) -> str:
        """Such as "Android Builder": the species, and the archetype or else the occupation."""
        if not self.evaluation:
            return " · ".join(self.backgrounds)
        book, character = self.evaluation.book, self.evaluation.character
        calling = book.archetypes.get(character.archetype or "") or book.backgrounds["occupation"].get(
            character.occupation or ""
        )
        return " ".join(each.name for each in (book.species.get(character.species or ""), calling) if each)

    @cached_property
    def numbers(self) -> dict[str, str]:
        """By caption."""
        if not (evaluation := self.evaluation):
            return {}
        held = {*evaluation.profile.stat_keys(), "armor.torso"}
        return {caption: evaluation.stat(key).text for key, caption in _KEY_NUMBERS.items() if key in held}

    @cached_property
    def words(self) -> str:
        return " ".join((self.name, self.player, self.campaign, *self.backgrounds))
