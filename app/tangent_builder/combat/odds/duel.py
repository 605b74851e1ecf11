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
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.dice.distribution import Distribution
from tangent_builder.rulebook.rulebook import Rulebook

from .endings import Ending, Side, endings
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
CONFIDENCE = 1.96
"""Standard errors on each side, for 19 times in 20."""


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
    if not all(0 <= side.actions + side.off_hand_actions <= MOST_ACTIONS for side in (first, second)):
        raise ScenarioError(f"A fighter in a duel has 0 to {MOST_ACTIONS} actions a round.")
    if trials < 0:
        raise ScenarioError("A duel cannot have fewer than 0 trials.")
    assaults = [_Assault(book, side) for side in (first, second)]
    exact = [None if trials else assault.exact(rounds) for assault in assaults]
    if None in exact:
        trials = min(
            trials or TRIALS, MOST_DRAWS // (rounds * max(*(len(each.plan) for each in assaults), 1))
        )
    fells, falls = (
        known or assault.simulated(rounds, trials, Random(f"{seed} {place}"))
        for place, (known, assault) in enumerate(zip(exact, assaults, strict=True))
    )
    starts = acts_first(book, first.initiative, second.initiative)
    # Each side is sampled apart, so their variances add, and each is at most a quarter.
    error = CONFIDENCE * sqrt(0.5 / trials) if trials else 0.0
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
    ending: Ending
    packed: int


class _Assault:
    """One side's attacks. The state is the AP of the other's field and the damage done so far."""

    def __init__(self, book: Rulebook, side: Side) -> None:
        self.book, self.side, self.field = book, side, side.attack.target.field
        self.to_fell = max(side.to_fell, 1)
        self._tally, self._start = Tally(self.to_fell), self.field.ap if self.field else 0
        self.plan, self._bleed = side.plan(), side.bleed(book)
        self._table_work = 0
        self._results: dict[tuple[int, int, int], list[_Result]] = {}
        self._outcomes: dict[tuple[int, int], list[tuple[int, _Result]]] = {}

    def exact(self, rounds: int) -> list[float] | None:
        """The chance that the target is down by each round, or None if that takes too long."""
        standing, down, work, tally = {self._start: CERTAIN_ZERO}, [], 0.0, self._tally
        for number in range(1, rounds + 1):
            for action in self._actions_in(number):
                products: dict[int, int] = defaultdict(int)
                spared: dict[int, int] = defaultdict(int)
                for ap, so_far in standing.items():
                    for left, result in self._outcomes_of(action, ap):
                        work += work_to_multiply(so_far, result.packed)
                        if work + self._table_work / 10 > MOST_EXACT_WORK:
                            return None
                        (spared if result.ending.spared else products)[left] += so_far * result.packed
                standing = {ap: kept for ap, each in products.items() if (kept := tally.settled(each))}
                for ap, each in spared.items():
                    standing[ap] = standing.get(ap, 0) + tally.stopped_short(each)
            rested: dict[int, int] = defaultdict(int)
            for ap, each in standing.items():
                rested[self._recharged(ap)] += tally.bled(each, self._bleed) if self._bleed else each
            standing = rested
            down.append(round(1 - chance_of(sum(standing.values())), _PLACES))
        return down

    def simulated(self, rounds: int, trials: int, random: Random) -> list[float]:
        standing, down = {self._start: [0] * trials}, []
        running: dict[int, list[float]] = {}
        for number in range(1, rounds + 1):
            for action in self._actions_in(number):
                after: dict[int, list[int]] = defaultdict(list)
                for ap, totals in standing.items():
                    outcomes = [(left, each.ending) for left, each in self._outcomes_of(action, ap)]
                    for _, ending in outcomes:
                        if id(ending.damage) not in running:
                            running[id(ending.damage)] = list(accumulate(ending.damage.chances))
                    ways = [(after[left], running[id(each.damage)], each.spared) for left, each in outcomes]
                    self._draw(totals, ways, random)
                standing = {ap: totals for ap, totals in after.items() if totals}
            rested: dict[int, list[int]] = defaultdict(list)
            for ap, totals in standing.items():
                bled = (total and total + self._bleed for total in totals)
                rested[self._recharged(ap)] += (
                    [n for n in bled if n < self.to_fell] if self._bleed else totals
                )
            standing = rested
            down.append(1 - sum(map(len, standing.values())) / trials)
        return down

    def _actions_in(self, round_number: int) -> range:
        return range(0 if round_number % self.side.every else len(self.plan))

    def _recharged(self, ap: int) -> int:
        return recharged(self.field, ap) if self.field else ap

    def _draw(
        self, totals: list[int], ways: list[tuple[list[int], list[float], bool]], random: Random
    ) -> None:
        """Each way has the list for those left standing, its damage's running chances, and if it spares."""
        picked = random.choices(ways, [up_to[-1] for _, up_to, _ in ways], k=len(totals))
        for total, (survivors, up_to, spared) in zip(totals, picked, strict=True):
            total += bisect_left(up_to, random.random() * up_to[-1])
            if total < self.to_fell or spared:
                survivors.append(min(total, self.to_fell - 1))

    def _outcomes_of(self, action: int, ap: int) -> list[tuple[int, _Result]]:
        """Each with the AP that the next attack meets."""
        if (action, ap) not in self._outcomes:
            scenario, made = self.plan[action]
            strike = Strike(self.book, later_action(scenario, made, ap, action))
            guard = strike.guard()
            key = (action, guard.field_dr, guard.absorbs)
            if key not in self._results:
                self._results[key] = self._worked_out(strike, guard)
            self._spend(3_000)
            self._outcomes[action, ap] = [(each.ending.ap_after(guard), each) for each in self._results[key]]
        return self._outcomes[action, ap]

    def _worked_out(self, strike: Strike, guard: Guard) -> list[_Result]:
        odds = odds_of(strike, guard)
        chances, last = odds.damage.chances, self.to_fell - 1
        self._spend(20 * len(chances) + (len(chances) - chances.count(0.0)) ** 2 // 10)
        results = []
        for ending in endings(odds, guard):
            whole = ending.damage.chances
            damage = Distribution(0, (*whole[:last], sum(whole[last:]))) if ending.spared else ending.damage
            results.append(_Result(ending._replace(damage=damage), self._tally.packed(damage)))
        return results

    def _spend(self, work: int) -> None:
        if self._table_work > MOST_TABLE_WORK:
            raise ScenarioError("This duel is too large to work out. Try fewer rounds, actions or dice.")
        self._table_work += work
