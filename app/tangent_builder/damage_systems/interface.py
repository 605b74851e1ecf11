"""What a damage system gives the window, the command and the sheet.

A system's scenario is a `Facet` of further facets, `attack` and `target` among them. Their fields are
whole numbers, switches, dice, Literals, or tables and lists of those; each has a title, from which the
window makes its form. The target's state is part of the scenario, so a step returns the next scenario.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.combat.resolution.scenario import ScenarioPart
from tangent_builder.dice.distribution import Distribution
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.schema.weapons import DamageType

S = TypeVar("S", bound=ScenarioPart)


class Chances(NamedTuple):
    hit: float
    damage: Distribution
    """Over all attempts: a miss counts as 0."""
    events: Mapping[str, float]
    """The chance of each other thing that can come of it, by name."""


class Result(NamedTuple, Generic[S]):
    lines: Sequence[AccountLine]
    damage: int
    after: S


class Step(NamedTuple, Generic[S]):
    """Something that can happen to the target: a hit, a rest, a repair, a new day."""

    label: str
    run: Callable[[S, Rolls], Result[S]]


class Blow(NamedTuple):
    """A hit that has landed, in Tangent's terms, for comparing the systems."""

    dice: str
    type: DamageType
    penetration: int
    armor: int
    toughness: int
    melee: bool = True


class Mapped(NamedTuple):
    place: tuple[str, ...]
    """Of a field in the scenario."""
    why: str
    """Which of the blow's numbers it was taken from, or what was assumed."""


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class DamageSystem(Protocol[S]):
    id: str
    name: str
    summary: str
    unit: str
    """What its damage is counted in."""
    scenario: type[S]

    def odds(self, scenario: S) -> Chances:
        """Exact. Raises ScenarioError."""

    def steps(self) -> Sequence[Step[S]]:
        """The hit first. Running one raises ScenarioError or RollError."""

    def state(self, scenario: S) -> Sequence[AccountLine]:
        """How the target stands."""

    def from_blow(self, blow: Blow) -> tuple[S, Sequence[Mapped]]: ...

    def tables(self) -> Sequence[Table]:
        """Its procedure and reference tables, for the sheet."""
