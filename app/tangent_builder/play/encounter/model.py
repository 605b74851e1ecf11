"""An encounter: who is on each side, and how far their fight has gone."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, field_validator, model_validator

from tangent_builder.character.model import Character, Line, Number, Text, no_boolean
from tangent_builder.character.npc import Npc
from tangent_builder.play.state import FRESH, LogEntry, PlayState, SavedCondition, SavedPart

MOST_FIGHTERS = 200
MOST_SIDES = 8
MOST_ENTRIES_LOGGED = 500

Fire = Literal["focused", "spread"]
Headcount = Annotated[int, Field(ge=1), BeforeValidator(no_boolean)]


class Entrant(SavedPart):
    """One fighter, or a squad of alike ones who share a turn."""

    key: Line = ""
    """The encounter gives one where there is none."""
    name: Line = ""
    """In place of its own."""
    count: Headcount = 1
    npc: Npc | None = None
    character: Character | None = None
    companion: Line = ""
    """The key of the companion or vehicle of `character` that fights, in place of the character."""
    source: Literal["", "library", "desk"] = ""
    """Where `character` was copied from."""
    state: PlayState = FRESH
    """How it enters the fight."""
    attack: Line = ""
    """The key of the attack that the forecast has it use, in place of its best."""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.npc is None) == (self.character is None):
            raise ValueError('needs either a "character" or an "npc"')
        if self.companion and not self.character:
            raise ValueError('has a "companion", which needs the "character" that it belongs to')
        return self

    @property
    def fighter_keys(self) -> list[str]:
        return [f"{self.key}.{number}" for number in range(1, self.count + 1)]


class EncounterSide(SavedPart):
    """`fire`, `bursts` and `caught` are how the forecast has it fight."""

    name: Line = ""
    fighters: tuple[Entrant, ...] = Field(default=(), max_length=MOST_FIGHTERS)
    fire: Fire = "focused"
    bursts: bool = False
    """Its automatic weapons fire short bursts."""
    caught: Annotated[Headcount, Field(le=MOST_FIGHTERS)] = 2
    """How many foes each of its area attacks catches."""


class SavedFight(SavedPart):
    round: PositiveInt = 1
    initiative: dict[Line, Annotated[tuple[Number, ...], Field(min_length=1)]] = Field(default_factory=dict)
    """By entrant: its check, then any that broke a tie."""
    turn: Line = ""
    """The key of the entrant whose turn it is."""
    states: dict[Line, PlayState] = Field(default_factory=dict)
    """By fighter, for those to whom something has happened."""
    had_turn: dict[Line, tuple[SavedCondition, ...]] = Field(default_factory=dict)
    """By each fighter whose turn in this round is over, the conditions that it had then."""
    carried: dict[Line, PlayState] = Field(default_factory=dict)
    """By fighter, how it stood when its wounds were last carried to Play."""
    log: tuple[LogEntry, ...] = Field(default=(), max_length=MOST_ENTRIES_LOGGED)
    """The oldest first."""


class Encounter(SavedPart):
    id: Line = ""
    name: Line = ""
    notes: Text = ""
    sides: tuple[EncounterSide, ...] = Field(
        default_factory=lambda: (EncounterSide(name="Party"), EncounterSide(name="Foes")),
        min_length=2,
        max_length=MOST_SIDES,
    )
    fight: SavedFight | None = None
    """None until it has begun."""

    @field_validator("sides")
    @classmethod
    def _keyed(cls, sides: tuple[EncounterSide, ...]) -> tuple[EncounterSide, ...]:
        entrants = [each for side in sides for each in side.fighters]
        if (total := sum(each.count for each in entrants)) > MOST_FIGHTERS:
            raise ValueError(f"have {total:,} fighters, and the limit is {MOST_FIGHTERS}")
        taken = Counter(each.key for each in entrants if each.key)
        if twice := next((key for key, times in taken.items() if times > 1), None):
            raise ValueError(f'have two fighters with the key "{twice}"')
        free = (key for key in map(str, count(1)) if key not in taken)
        return tuple(
            side.changed(fighters=tuple(e if e.key else e.changed(key=next(free)) for e in side.fighters))
            for side in sides
        )

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed encounter"

    @property
    def headcount(self) -> int:
        return sum(each.count for _, each in self.entrants())

    def entrants(self) -> Iterator[tuple[int, Entrant]]:
        """Each with the place of its side."""
        return ((place, each) for place, side in enumerate(self.sides) for each in side.fighters)

    def entrant(self, key: str) -> Entrant:
        """Raises KeyError."""
        return {each.key: each for _, each in self.entrants()}[key]
