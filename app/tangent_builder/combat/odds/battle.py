"""Side against side, fought many times over. Each attack is one draw from its exact odds, as in the duel."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import NamedTuple

from tangent_builder.combat.resolution.guard import recharged
from tangent_builder.combat.resolution.initiative import turn_order
from tangent_builder.combat.resolution.scenario import ForceFieldState
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rulebook.rulebook import Rulebook

from .duel import MOST_ROUNDS
from .endings import Ending, Side, endings
from .exact import odds_of
from .rounds import later_action


class _Table(NamedTuple):
    """One attack on a target with so many defenses made and so much AP."""

    up_to: "array[float]"
    """Running chances, over every amount of damage of every ending."""
    ways: list[tuple[int, int, int, bool]]
    """Each ending's last place in those, its place for no damage, the AP left, and whether it spares."""
    defended: bool
    nonlethal: bool


class AttackSeries:
    """A round of one fighter's attacks on another, with the odds of each worked out when first needed."""

    def __init__(self, book: Rulebook, side: Side) -> None:
        self.book, self.plan, self.every, self.bleed = book, side.plan(), side.every, side.bleed(book)
        self.tables: dict[tuple[int, int, int], _Table] = {}
        self._odds: dict[tuple[int, int | None, int, int], tuple[list[Ending], array[float]]] = {}

    def table(self, step: int, defended: int, ap: int) -> _Table:
        scenario, made = self.plan[step]
        strike = Strike(self.book, later_action(scenario, made, ap, defended))
        guard = strike.guard()
        key = (step, defended if guard.defended else None, guard.field_dr, guard.absorbs)
        if key not in self._odds:
            found = endings(odds_of(strike, guard), guard)
            up_to = array("d", accumulate(chance for each in found for chance in each.damage.chances))
            up_to[-1] = 1.0
            self._odds[key] = found, up_to
        found, up_to = self._odds[key]
        ways, start = [], 0
        for each in found:
            length = len(each.damage.chances)
            ways.append((start + length - 1, start - each.damage.lowest, each.ap_after(guard), each.spared))
            start += length
        table = self.tables[step, defended, ap] = _Table(
            up_to, ways, guard.defended, scenario.weapon.nonlethal
        )
        return table


class Aim(NamedTuple):
    """What one fighter does to one foe."""

    foe: int
    series: AttackSeries
    harmful: bool
    """It can do damage, if need be once the foe has no defense or field left."""
    beside: Callable[[int], AttackSeries] | None = None
    """For an area attack: the same attack on another foe."""


@dataclass(frozen=True)
class Contender:
    side: int
    wounds: Wounds
    field: ForceFieldState | None
    aims: Sequence[Aim]
    """The foe that it would rather attack first."""
    spreads: bool = False
    """It picks a foe at random on each turn, of those that it can harm."""
    caught: int = 1
    idle: int = 0
    """The rounds that pass before it can act."""
    crew: int | None = None
    """For a vehicle: the one with whose fall it leaves the fight."""
    gives_way_to: Sequence[int] = ()
    """Those that the same hands would rather fire. It has no turn while one of them stands."""


class Squad(NamedTuple):
    """Those who share a turn."""

    members: Sequence[int]
    initiative: int


class Battle:
    """The same seed gives the same fights, however they are shared out among calls."""

    def __init__(
        self,
        book: Rulebook,
        contenders: Sequence[Contender],
        squads: Sequence[Squad],
        seed: int,
        *,
        in_order: bool = False,
    ) -> None:
        """`in_order` is for squads whose initiative is known already."""
        self.book, self.contenders, self.squads, self._in_order = book, contenders, squads, in_order
        self._random = Random(seed)
        self.trials = self.rounds = self.attacks = 0
        self.wins: dict[int, int] = dict.fromkeys((each.side for each in contenders), 0)
        self.down = [0] * len(contenders)

    def fight_once(self) -> None:
        trial = _Trial(self.contenders, self._random)
        order, rounds = self._order(), 0
        while len(trial.standing) > 1 and rounds < MOST_ROUNDS:
            rounds += 1
            if not trial.round(rounds, order):
                rounds = MOST_ROUNDS
        self.trials, self.rounds, self.attacks = (
            self.trials + 1,
            self.rounds + rounds,
            self.attacks + trial.attacks,
        )
        if len(trial.standing) == 1:
            self.wins[next(iter(trial.standing))] += 1
        for place, health in enumerate(trial.health):
            self.down[place] += health <= 0 and place not in trial.abandoned

    def _order(self) -> list[int]:
        squads = self.squads
        if not self._in_order:
            turns = turn_order(self.book, [each.initiative for each in squads], Rolls(seed=self._random))
            squads = [squads[turn.fighter] for turn in turns]
        return [member for squad in squads for member in squad.members]


class _Trial:
    """One fight. Its state is in plain lists by fighter, since it is changed millions of times."""

    def __init__(self, contenders: Sequence[Contender], random: Random) -> None:
        self.contenders, self.random, self.attacks = contenders, random, 0
        self.health = [each.wounds.to_fell() if each.wounds.health > 0 else 0 for each in contenders]
        self.vitality = [each.wounds.vitality for each in contenders]
        self.ap = [each.field.ap if each.field else 0 for each in contenders]
        self.defended = [0] * len(contenders)
        self.bleeding: dict[int, int] = {}
        self.standing: dict[int, int] = {}
        """How many, by each side that has any."""
        for each, health in zip(contenders, self.health, strict=True):
            if health > 0:
                self.standing[each.side] = self.standing.get(each.side, 0) + 1
        self.abandoned: set[int] = set()
        self._crewed = [(place, each.crew) for place, each in enumerate(contenders) if each.crew is not None]
        self._abandon()

    def round(self, number: int, order: list[int]) -> bool:
        """False once nobody can ever be harmed again."""
        health, before = self.health, (self.health[:], self.vitality[:])
        for place in order:
            if health[place] > 0 and number > self.contenders[place].idle and self._has_hands(place):
                self._turn(self.contenders[place], number)
                if len(self.standing) == 1:
                    return True
        for place, amount in self.bleeding.items():
            if health[place] > 0:
                self._lose(place, amount)
        self.defended = [0] * len(health)
        self.ap = [
            recharged(c.field, ap) if c.field else 0 for c, ap in zip(self.contenders, self.ap, strict=True)
        ]
        return before != (health, self.vitality) or any(
            aim.harmful and health[aim.foe] > 0
            for place, each in enumerate(self.contenders)
            if health[place] > 0 and self._has_hands(place)
            for aim in each.aims
        )

    def _has_hands(self, place: int) -> bool:
        others = self.contenders[place].gives_way_to
        return not (others and any(self.health[other] > 0 for other in others))

    def _turn(self, attacker: Contender, number: int) -> None:
        health, step = self.health, 0
        while aim := self._pick(attacker):
            foe, series, _, beside = aim
            steps = 0 if number % series.every else len(series.plan)
            others = self._caught(attacker, foe) if beside else ()
            while step < steps and health[foe] > 0:
                self._attack(series, step, foe)
                for other in others:
                    if beside and health[other] > 0 and step < len((theirs := beside(other)).plan):
                        self._attack(theirs, step, other)
                step += 1
            if step >= steps:
                return

    def _pick(self, attacker: Contender) -> Aim | None:
        health = self.health
        if attacker.spreads and (open_to := [a for a in attacker.aims if a.harmful and health[a.foe] > 0]):
            return self.random.choice(open_to)
        for aim in attacker.aims:
            if health[aim.foe] > 0:
                return aim
        return None

    def _caught(self, attacker: Contender, first: int) -> list[int]:
        others = [aim.foe for aim in attacker.aims if aim.foe != first and self.health[aim.foe] > 0]
        return self.random.sample(others, min(attacker.caught - 1, len(others)))

    def _attack(self, series: AttackSeries, step: int, foe: int) -> None:
        self.attacks += 1
        key = (step, self.defended[foe], self.ap[foe])
        up_to, ways, defended, nonlethal = series.tables.get(key) or series.table(*key)
        drawn = bisect_right(up_to, self.random.random())
        for way in ways:
            if drawn <= way[0]:
                break
        _, unharmed, self.ap[foe], spared = way
        self.defended[foe] += defended
        if damage := drawn - unharmed:
            if series.bleed:
                self.bleeding[foe] = max(self.bleeding.get(foe, 0), series.bleed)
            if nonlethal:
                buffered = min(damage, self.vitality[foe])
                self.vitality[foe] -= buffered
                damage -= buffered
            self._lose(foe, min(damage, self.health[foe] - 1) if spared else damage)

    def _lose(self, place: int, damage: int) -> None:
        self.health[place] -= damage
        if self.health[place] <= 0:
            side = self.contenders[place].side
            self.standing[side] -= 1
            if not self.standing[side]:
                del self.standing[side]
            self._abandon()

    def _abandon(self) -> None:
        for place, crew in self._crewed:
            if self.health[crew] <= 0 < self.health[place]:
                self.abandoned.add(place)
                self._lose(place, self.health[place])
