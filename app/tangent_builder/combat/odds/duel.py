"""Who wins? Two fighters trade all of their attacks, round after round, until one is down.

Until one falls, neither's attacks depend on the other's. So each side's time to fell the other is worked
out alone, and the two are then raced.
"""

from bisect import bisect_left
from collections import defaultdict
from itertools import accumulate
from math import sqrt
from random import Random
from typing import NamedTuple

from tangent_builder.combat.resolution.guard import Guard, recharged
from tangent_builder.combat.resolution.scenario import Scenario, ScenarioError
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.dice.distribution import Distribution
from tangent_builder.rulebook.rulebook import Rulebook

from .exact import odds_of
from .rounds import later_action
from .tally import CERTAIN_ZERO, Tally, chance_of, work_to_multiply

MOST_ROUNDS = 100
MOST_ACTIONS = 20
MOST_EXACT_WORK = 12_000_000
"""For each side, in the units of `work_to_multiply`: about half a second."""
MOST_TABLE_WORK = 100_000_000
"""For the odds of each side's attacks at each charge of the field, which a simulation needs too."""
TRIALS = 20_000
MOST_DRAWS = 2_000_000
"""For each side. A long duel has fewer trials, and a wider error to show for it."""
_PLACES = 14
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
    """Simulates only if being exact proves slow, or if `trials` asks for it. Raises ScenarioError."""
    if not 1 <= rounds <= MOST_ROUNDS:
        raise ScenarioError(f"A duel lasts 1 to {MOST_ROUNDS} rounds, not {rounds:,}.")
    if not all(0 <= side.actions <= MOST_ACTIONS for side in (first, second)):
        raise ScenarioError(f"A fighter in a duel has 0 to {MOST_ACTIONS} actions a round.")
    if trials < 0:
        raise ScenarioError("A duel cannot have fewer than 0 trials.")
    assaults = [_Assault(book, side) for side in (first, second)]
    exact = [None if trials else assault.exact(rounds) for assault in assaults]
    if None in exact:
        trials = min(trials or TRIALS, MOST_DRAWS // (rounds * max(first.actions, second.actions, 1)))
    fells, falls = (
        known or assault.simulated(rounds, trials, Random(f"{seed} {place}"))
        for place, (known, assault) in enumerate(zip(exact, assaults, strict=True))
    )
    starts = acts_first(book, first.initiative, second.initiative)
    # Each side is sampled apart, so their variances add, and each is at most a quarter.
    error = _CONFIDENCE * sqrt(0.5 / trials) if trials else 0.0
    return Duel(_race(falls, fells, 1 - starts), _race(fells, falls, starts), starts, trials, error)


def acts_first(book: Rulebook, mine: int, theirs: int) -> float:
    """Initiative is rolled once, and rolled again on a tie."""
    d20 = book.combat.d20
    ahead, behind = d20.chance_to_beat(mine, theirs), d20.chance_to_beat(theirs, mine)
    return float(ahead / (ahead + behind))


def _race(mine: list[float], theirs: list[float], starts: float) -> tuple[float, ...]:
    """The chance to have won by each round, from each side's chance to have felled the other by then."""
    mine, theirs = [0.0, *mine], [0.0, *theirs]
    wins = (
        (mine[turn] - mine[turn - 1]) * (1 - starts * theirs[turn - 1] - (1 - starts) * theirs[turn])
        for turn in range(1, len(mine))
    )
    return tuple(min(max(chance, 0.0), 1.0) for chance in accumulate(wins))


class _Result(NamedTuple):
    """One way for an attack to go: a miss, a hit that the field holds, or one that overcomes it."""

    damage: Distribution
    packed: int


class _Assault:
    """One side's attacks. The state is the AP of the other's field and the damage done so far."""

    def __init__(self, book: Rulebook, side: Side) -> None:
        self.book, self.side, self.field = book, side, side.attack.target.field
        self.to_fell = max(side.to_fell, 1)
        self._tally, self._start = Tally(self.to_fell), self.field.ap if self.field else 0
        self._table_work = 0
        self._results: dict[tuple[int, int, int], list[_Result]] = {}
        self._outcomes: dict[tuple[int, int], list[tuple[int, _Result]]] = {}

    def exact(self, rounds: int) -> list[float] | None:
        """The chance that the target is down by each round, or None if that takes too long."""
        standing, down, work = {self._start: CERTAIN_ZERO}, [], 0.0
        for _ in range(rounds):
            for action in range(self.side.actions):
                products: dict[int, int] = defaultdict(int)
                for ap, so_far in standing.items():
                    for left, result in self._outcomes_of(action, ap):
                        work += work_to_multiply(so_far, result.packed)
                        if work + self._table_work / 10 > MOST_EXACT_WORK:
                            return None
                        products[left] += so_far * result.packed
                standing = {ap: kept for ap, each in products.items() if (kept := self._tally.settled(each))}
            down.append(round(1 - chance_of(sum(standing.values())), _PLACES))
        return down

    def simulated(self, rounds: int, trials: int, random: Random) -> list[float]:
        standing, down = {self._start: [0] * trials}, []
        running: dict[int, list[float]] = {}
        for _ in range(rounds):
            for action in range(self.side.actions):
                after: dict[int, list[int]] = defaultdict(list)
                for ap, totals in standing.items():
                    outcomes = self._outcomes_of(action, ap)
                    for _, (damage, _) in outcomes:
                        if id(damage) not in running:
                            running[id(damage)] = list(accumulate(damage.chances))
                    ways = [(after[left], running[id(result.damage)]) for left, result in outcomes]
                    self._draw(totals, ways, random)
                standing = {ap: totals for ap, totals in after.items() if totals}
            down.append(1 - sum(map(len, standing.values())) / trials)
        return down

    def _draw(self, totals: list[int], ways: list[tuple[list[int], list[float]]], random: Random) -> None:
        """Each way has the list for those left standing, and the running chances of its damage."""
        picked = random.choices(ways, [up_to[-1] for _, up_to in ways], k=len(totals))
        for total, (survivors, up_to) in zip(totals, picked, strict=True):
            total += bisect_left(up_to, random.random() * up_to[-1])
            if total < self.to_fell:
                survivors.append(total)

    def _outcomes_of(self, action: int, ap: int) -> list[tuple[int, _Result]]:
        """Each with the AP that the next attack meets."""
        if (action, ap) not in self._outcomes:
            strike = Strike(self.book, later_action(self.side.attack, action, ap))
            guard = strike.guard()
            key = (action, guard.field_dr, guard.absorbs)
            if key not in self._results:
                self._results[key] = self._worked_out(strike, guard)
            self._spend(3_000)
            lefts = [0]
            if self.field:
                lefts = [ap, guard.ap_after(overcome=False), guard.ap_after(overcome=True)]
                if action == self.side.actions - 1:
                    lefts = [recharged(self.field, left) for left in lefts]
            paired = zip(lefts, self._results[key], strict=True)
            self._outcomes[action, ap] = [(left, each) for left, each in paired if any(each.damage.chances)]
        return self._outcomes[action, ap]

    def _worked_out(self, strike: Strike, guard: Guard) -> list[_Result]:
        odds = odds_of(strike, guard)
        parts, chances = [odds.damage], odds.damage.chances
        self._spend(20 * len(chances) + (len(chances) - chances.count(0.0)) ** 2 // 10)
        if self.field:
            pierced = Distribution(0, (max(chances[0] - (1 - odds.hit) - odds.held, 0.0), *chances[1:]))
            parts = [Distribution.certain(0, 1 - odds.hit), Distribution.certain(0, odds.held), pierced]
        return [_Result(part, self._tally.packed(part)) for part in parts]

    def _spend(self, work: int) -> None:
        if self._table_work > MOST_TABLE_WORK:
            raise ScenarioError("This duel is too large to work out. Try fewer rounds, actions or dice.")
        self._table_work += work
