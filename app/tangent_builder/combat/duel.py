"""Who wins? Two fighters trade all of their attacks, round after round, until one is down.

Until one falls, neither's attacks depend on the other's. So each side's time to fell the other is worked
out alone, and the two are then raced.
"""

from collections import defaultdict
from itertools import accumulate
from math import gcd, sqrt
from random import Random
from typing import NamedTuple

from ..rules.rulebook import Rulebook
from .distribution import Distribution
from .exact import Odds, odds_of
from .guard import Guard, recharged
from .scenario import Scenario
from .strike import Strike

MOST_EXACT_STEPS = 10_000_000
TRIALS = 20_000
_CONFIDENCE = 1.96


class Side(NamedTuple):
    attack: Scenario
    """Its first action, with the other fighter as the target."""
    actions: int
    initiative: int
    to_fell: int
    """The damage that brings the other fighter down."""


class Duel(NamedTuple):
    first_down: tuple[float, ...]
    """By the end of each round."""
    second_down: tuple[float, ...]
    first_starts: float
    trials: int = 0
    """0 if the result is exact."""
    error: float = 0.0
    """The most that a simulated chance is off, 19 times in 20."""


def duel(book: Rulebook, first: Side, second: Side, rounds: int = 10, seed: int = 0, trials: int = 0) -> Duel:
    """Simulates if the state is too large to be exact, or if `trials` asks for it."""
    assaults = [_Assault(book, side) for side in (first, second)]
    if not trials and max(assault.steps * rounds for assault in assaults) > MOST_EXACT_STEPS:
        trials = TRIALS
    random = Random(seed)
    fells, falls = (
        each.simulated(rounds, trials, random) if trials else each.exact(rounds) for each in assaults
    )
    starts = acts_first(book, first.initiative, second.initiative)
    # Each side is sampled apart, so their variances add, and each is at most a quarter.
    error = _CONFIDENCE * sqrt(0.5 / trials) if trials else 0.0
    return Duel(_race(falls, fells, 1 - starts), _race(fells, falls, starts), starts, trials, error)


def acts_first(book: Rulebook, mine: int, theirs: int) -> float:
    """Initiative is rolled once, and rolled again on a tie."""
    rules = book.combat
    values = [rules.naturals.get(face, face) for face in range(1, rules.die + 1)]
    leads = [a + mine - b - theirs for a in values for b in values]
    return sum([lead > 0 for lead in leads]) / (len(leads) - leads.count(0))


def _race(mine: list[float], theirs: list[float], starts: float) -> tuple[float, ...]:
    """The chance to have won by each round, from each side's chance to have felled the other by then."""
    mine, theirs = [0.0, *mine], [0.0, *theirs]
    wins = (
        (mine[turn] - mine[turn - 1]) * (1 - starts * theirs[turn - 1] - (1 - starts) * theirs[turn])
        for turn in range(1, len(mine))
    )
    return tuple(min(max(chance, 0.0), 1.0) for chance in accumulate(wins))


Outcomes = list[tuple[int, Distribution]]
"""For each AP that the field may be left with, the damage that comes with it."""


class _Assault:
    def __init__(self, book: Rulebook, side: Side) -> None:
        self.book, self.side, self.field = book, side, side.attack.target.field
        self.to_fell = max(side.to_fell, 1)
        self._odds: dict[tuple[int, int, int], Odds] = {}
        self._outcomes: dict[tuple[int, int], Outcomes] = {}

    @property
    def steps(self) -> int:
        """Roughly the work of one exact round."""
        if not self.side.actions:
            return 0
        charges = 1
        if field := self.field:
            guard = Guard(Strike(self.book, self.side.attack))
            losses = (guard.ap - guard.ap_after(overcome=overcome) for overcome in (True, False))
            charges += max(field.ap, field.full_ap or 0) // (gcd(field.dr, *losses) or 1)
        widest = max(len(damage.chances) for _, damage in self.outcomes(0, self._start))
        return self.side.actions * charges * self.to_fell * min(widest, self.to_fell)

    @property
    def _start(self) -> int:
        return self.field.ap if self.field else 0

    def _recharged(self, ap: int) -> int:
        return recharged(self.field, ap) if self.field else 0

    def outcomes(self, action: int, ap: int) -> Outcomes:
        if (action, ap) not in self._outcomes:
            strike = Strike(self.book, self._scenario(action, ap))
            guard = Guard(strike)
            key = (action, guard.field_dr, guard.absorbs)
            if key not in self._odds:
                self._odds[key] = odds_of(strike, guard)
            odds = self._odds[key]
            nothing = Distribution.certain(0)
            pierced = Distribution.mixed([(odds.damage, 1.0), (nothing, odds.hit - odds.held - 1)])
            parts: dict[int, list[tuple[Distribution, float]]] = defaultdict(list)
            parts[ap].append((nothing, 1 - odds.hit))
            parts[guard.ap_after(overcome=False)].append((nothing, odds.held))
            parts[guard.ap_after(overcome=True)].append((pierced, 1.0))
            self._outcomes[action, ap] = [(left, Distribution.mixed(each)) for left, each in parts.items()]
        return self._outcomes[action, ap]

    def _scenario(self, action: int, ap: int) -> Scenario:
        scenario = self.side.attack
        field = self.field and self.field.model_copy(update={"ap": ap})
        return scenario.model_copy(
            update={
                "attack": scenario.attack.model_copy(update={"action": action + 1}),
                "target": scenario.target.model_copy(update={"defended": action, "field": field}),
            }
        )

    def _standing(self, damage: Distribution) -> Distribution:
        return Distribution(damage.lowest, damage.chances[: max(self.to_fell - damage.lowest, 0)])

    def exact(self, rounds: int) -> list[float]:
        """The chance that the target is down by each round."""
        taken, down = {self._start: Distribution.certain(0)}, []
        for _ in range(rounds):
            for action in range(self.side.actions):
                parts = defaultdict(list)
                for ap, so_far in taken.items():
                    for left, damage in self.outcomes(action, ap):
                        left = self._recharged(left) if action == self.side.actions - 1 else left
                        parts[left].append((self._standing(so_far.plus(self._standing(damage))), 1.0))
                taken = {ap: Distribution.mixed(each) for ap, each in parts.items()}
            down.append(1 - sum(sum(damage.chances) for damage in taken.values()))
        return down

    def simulated(self, rounds: int, trials: int, random: Random) -> list[float]:
        standing, down = {self._start: [0] * trials}, []
        for _ in range(rounds):
            for action in range(self.side.actions):
                after = defaultdict(list)
                for ap, totals in standing.items():
                    table = [
                        ((left, value), max(chance, 0.0))
                        for left, damage in self.outcomes(action, ap)
                        for value, chance in damage.items()
                    ]
                    results, weights = zip(*table, strict=True)
                    for total, (left, value) in zip(
                        totals, random.choices(results, weights, k=len(totals)), strict=True
                    ):
                        if total + value < self.to_fell:
                            left = self._recharged(left) if action == self.side.actions - 1 else left
                            after[left].append(total + value)
                standing = after
            down.append(1 - sum(map(len, standing.values())) / trials)
        return down
