"""One feature, trait, disadvantage, augmentation or equipped item that a character has, bought or granted."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from .edits import Place
from .findings import Step
from .rulebook import Rulebook
from .schema.base import Ref
from .schema.mechanics import Choice, Effect
from .schema.perks import Level, Perk


@dataclass(frozen=True, eq=False)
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

    @property
    def ref(self) -> Ref:
        return f"{self.kind}.{self.entry.id}"

    @property
    def choice(self) -> Choice | None:
        return (self.level and self.level.choice) or self.entry.choice

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.entry.effects + self.level.effects if self.level else self.entry.effects

    @property
    def chosen(self) -> tuple[str, ...]:
        """The picks that count, without a specialization's name."""
        return tuple(dict.fromkeys(self.picks[: self.choice.count])) if self.choice else ()

    @cached_property
    def pick_key(self) -> tuple[str, ...]:
        """Equal for two holdings that made the same choice, whatever its order and case."""
        if not self.choice:
            return (self.level.name,) if self.level else ()
        return tuple(sorted(pick.casefold() for pick in self.picks))

    @cached_property
    def label(self) -> str:
        level = [self.level.name] if self.level and self.level.name != self.entry.name else []
        choice = self.choice
        picks = [self.book.pick_name(choice, pick) for pick in self.picks] if choice else []
        if self.granted_by and not choice:
            picks = list(self.picks)
        part = [self.book.body_parts[self.location].name.lower()] if self.location else []
        detail = ", ".join(level + picks + part)
        return f"{self.entry.name} ({detail})" if detail else self.entry.name


@dataclass(frozen=True)
class Stack:
    """All the ranks of one entry with one choice."""

    holdings: tuple[Holding, ...]

    @property
    def first(self) -> Holding:
        return self.holdings[0]

    @property
    def rank(self) -> int:
        return len(self.holdings) if self.first.entry.repeat.ranked else 1

    @property
    def label(self) -> str:
        return f"{self.first.label} ×{self.rank}" if self.rank > 1 else self.first.label

    @property
    def bought(self) -> tuple[Holding, ...]:
        return tuple(holding for holding in self.holdings if not holding.granted_by)


def stack_up(holdings: Iterable[Holding]) -> tuple[Stack, ...]:
    """In an order that does not depend on the order of choosing."""
    groups: dict[tuple[str, str, str, tuple[str, ...]], list[Holding]] = {}
    for holding in holdings:
        key = (holding.kind, holding.source, holding.entry.id, (*holding.pick_key, holding.location))
        groups.setdefault(key, []).append(holding)
    return tuple(Stack(tuple(groups[key])) for key in sorted(groups))
