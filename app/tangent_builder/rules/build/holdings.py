"""One feature, trait, disadvantage, augmentation or equipped item that a character has, bought or granted."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from tangent_builder.campaign.findings import Step
from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import Ref
from tangent_builder.rulebook.schema.mechanics import Choice, Effect, LostPart
from tangent_builder.rulebook.schema.perks import Level, Perk


# Never changed once made, as a stack is not. Freezing them would make an evaluation much slower.
@dataclass(eq=False, slots=True)
class Holding:
    """One rank of it: a ranked feature makes one holding per purchase."""

    book: Rulebook
    kind: str
    """"feature", "trait", "disadvantage", "augmentation" or "item"."""
    entry: Perk
    picks: tuple[str, ...]
    step: Step
    place: Place
    """Where it stands in the file, or where whatever grants it does."""
    source: str = ""
    """The origin or occupation that lists the trait, as a reference."""
    granted_by: str = ""
    inborn: bool = False
    level: Level | None = None
    bp: int = 0
    """What a disadvantage adds to the budget."""
    location: str = ""
    """The body part that the player put an augmentation in."""
    ref: Ref = field(init=False)
    choice: Choice | None = field(init=False)
    chosen: tuple[str, ...] = field(init=False)
    """The picks that count, without a specialization's name."""
    pick_key: tuple[str, ...] = field(init=False)
    """Equal for two holdings that made the same choice, whatever its order and case."""

    def __post_init__(self) -> None:
        self.ref = f"{self.kind}.{self.entry.id}"
        self.choice = choice = (self.level and self.level.choice) or self.entry.choice
        if choice:
            counted = self.picks[: choice.count]
            self.chosen = counted if choice.spread else tuple(dict.fromkeys(counted))
            self.pick_key = tuple(sorted([pick.casefold() for pick in self.picks]))
        else:
            self.chosen, self.pick_key = (), (self.level.name,) if self.level else ()

    @property
    def key(self) -> tuple[str, str, str, tuple[str, ...]]:
        """Equal for the ranks of one stack."""
        return self.kind, self.source, self.entry.id, (*self.pick_key, self.location)

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.entry.effects + self.level.effects if self.level else self.entry.effects

    @property
    def lacks(self) -> tuple[LostPart, ...]:
        """The parts that may be missing: those that its choice names, or else all that its level lists."""
        listed = self.level.lacks if self.level else ()
        words = {word.removesuffix("s") for word in re.findall(r"\w+", " ".join(self.chosen).casefold())}
        return tuple(part for part in listed if part in words) or listed

    @property
    def label(self) -> str:
        if not (self.picks or self.level or self.location):
            return self.entry.name
        level = [self.level.name] if self.level and self.level.name != self.entry.name else []
        choice = self.choice
        picks = [self.book.pick_name(choice, pick) for pick in self.picks] if choice else []
        if self.granted_by and not choice:
            picks = list(self.picks)
        part = [self.book.body_parts[self.location].name.lower()] if self.location else []
        detail = ", ".join(level + picks + part)
        return f"{self.entry.name} ({detail})" if detail else self.entry.name


@dataclass(unsafe_hash=True, slots=True)
class Stack:
    """All the ranks of one entry with one choice."""

    holdings: tuple[Holding, ...]
    first: Holding = field(init=False)
    key: str = field(init=False)
    """Such as "feature.skill-focus/melee". It is the same at every rank."""
    rank: int = field(init=False)
    bought: tuple[Holding, ...] = field(init=False)

    def __post_init__(self) -> None:
        first = self.first = self.holdings[0]
        plain = not (first.source or first.pick_key or first.location)
        self.key = (
            first.ref
            if plain
            else "/".join(filter(None, (first.source, first.ref, *first.pick_key, first.location)))
        )
        self.rank = len(self.holdings) if self.first.entry.repeat.ranked else 1
        self.bought = tuple([holding for holding in self.holdings if not holding.granted_by])

    @property
    def label(self) -> str:
        return f"{self.first.label} ×{self.rank}" if self.rank > 1 else self.first.label


def stack_up(holdings: Iterable[Holding]) -> tuple[Stack, ...]:
    """In an order that does not depend on the order of choosing."""
    groups: dict[tuple[str, str, str, tuple[str, ...]], list[Holding]] = {}
    for holding in holdings:
        groups.setdefault(holding.key, []).append(holding)
    return tuple(Stack(tuple(groups[key])) for key in sorted(groups))
