"""What a scenario adds to each side's die, and what a hit rolls: rulings A1 to A10, A14 and A16."""

from collections.abc import Iterable
from typing import Literal

from tangent_builder.dice.d20 import advantage
from tangent_builder.dice.dice import Dice, Group
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.attacks.actions import at_range
from tangent_builder.rules.stats.attacks.size import size_modifier, sized_dice
from tangent_builder.rules.stats.stat import Stat, Term

from .defense import cover, defense_score
from .guard import Guard
from .power import resistance
from .scenario import PLAIN_SITUATION, HitRider, Scenario, ScenarioError, ScenarioKey, named

MOST_DICE = 10_000
MOST_SPREAD = 2_000_000
"""Of the squares of the sides of all dice, added up. The time that exact odds take grows with it."""
Quality = Literal["ordinary", "critical", "fumble", "halved"]
_NO_DICE = Dice()


class Strike:
    """The one reading of a scenario that the account, the odds and the duel all work from."""

    def __init__(self, book: Rulebook, scenario: Scenario) -> None:
        self.book, self.scenario = book, scenario
        attack, weapon, target = scenario.attack, scenario.weapon, scenario.target
        rules, edge = book.combat, book.fighting.edge
        self.save = resistance(book, scenario, weapon.save) if weapon.save else None
        if self.save:
            # Nothing that bears on a strike roll bears on a save.
            attack = PLAIN_SITUATION.model_copy(
                update={"action": attack.action, "damage_roll": attack.damage_roll}
            )
            self.scenario = scenario = scenario.model_copy(update={"attack": attack})
        self.size = named(book.sizes, scenario.attacker.size, "attacker.size")
        self.target_size = named(book.sizes, target.size, "target.size")
        usual = rules.bands("melee" if weapon.kind == "melee" else "ranged")[0]
        self.band = named({band.id: band for band in rules.ranges}, attack.range or usual.id, "attack.range")
        self.locations = {location.id: location for location in rules.locations}
        self.called = named(self.locations, attack.called, "attack.called") if attack.called else None
        self.blast = book.fighting.autofire.blasts[attack.blast] if attack.blast else None
        self.point_blank = self.band.use == "point-blank" and weapon.kind != "melee" and weapon.point_blank
        self.unaware = attack.surprise or attack.feint
        self.high_ground = attack.high_ground or (target.prone and self.band.use != "ranged")
        self._refuse_impossible()

        self.bonus = Stat.sum("strike", "Strike", self._bonuses())
        melee, above = weapon.kind == "melee", self.high_ground
        self.defense = (
            None
            if self.unaware or self.blast or self.save
            else defense_score(book, target, self.band, melee=melee, high_ground=above)
        )
        """None if the attack is unopposed."""
        base = Term("CR", self.blast.cr if self.blast else rules.unopposed_cr)
        self.cr = Stat.sum("cr", "CR", [base, *cover(book, target, self.band, high_ground=above)])
        self.advantage = advantage(attack.roll, "advantage" if target.exposed else None)
        self.defense_advantage = advantage(target.roll)
        widened = weapon.critical_range + (edge.high_ground_critical if self.high_ground else 0)
        self.critical_from = rules.die + 1 if target.immune.criticals else rules.die - widened

        dice = Dice.parse(weapon.dice)
        self.dice = sized_dice(rules, dice, self.size) if weapon.scales else dice
        self.own_dice = Dice(self.dice.groups)
        """Without the flat bonus: what a critical doubles."""
        self.dice_advantage = advantage(
            "advantage" if self.point_blank or self.unaware else None, attack.damage_roll
        )
        self.sneak = Dice.parse(attack.sneak_dice) if attack.sneak_dice else _NO_DICE
        rush = attack.charge or attack.ram
        self.rush_dice = self.more_dice(rush.stage if rush else 0)
        self.rush_impact = rush.speed // edge.impact_feet if rush else 0
        self.rounds = attack.burst // attack.spray if attack.spray else attack.burst
        """How many can strike this target."""
        self._refuse_too_many()

    def guard(self) -> Guard:
        """What a hit would meet."""
        scenario = self.scenario
        return Guard(self.book, scenario.weapon, scenario.target, self.defense, ram=bool(scenario.attack.ram))

    @property
    def qualities(self) -> dict[Quality, slice]:
        """The faces of each, as a slice of a list by face."""
        critical = max(self.critical_from - 1, 1)
        return {"fumble": slice(1), "ordinary": slice(1, critical), "critical": slice(critical, None)}

    def quality(self, face: int) -> Quality:
        return "fumble" if face == 1 else "critical" if face >= self.critical_from else "ordinary"

    @property
    def least_margin(self) -> int:
        """Ruling A2: the defender wins ties, and a CR only has to be reached."""
        return 1 if self.defense else 0

    @property
    def grows_with_margin(self) -> bool:
        return self.rounds > 1 or self.blast is not None

    def extra_dice(self, margin: int) -> int:
        """Ruling A10, and blasting: how many more dice a hit by this margin rolls."""
        if self.blast:
            return margin // self.blast.step * (self.blast.dice + self.blast.sets * self.dice.count)
        return min(margin, self.rounds - 1)

    def more_dice(self, number: int) -> Dice:
        """So many dice of the weapon's kind."""
        return Dice((Group(number, self.dice.groups[0].sides),)) if number and self.dice.groups else _NO_DICE

    def precision(self, quality: Quality) -> tuple[Term, ...]:
        """Rulings A4 and A6: what is added to the dice."""
        attacker, flat = self.scenario.attacker, Term("weapon bonus", self.dice.flat)
        if quality == "fumble":
            return (flat,)
        skill = Term("precision", attacker.rank if attacker.precision is None else attacker.precision)
        return (
            flat,
            Term("ability", attacker.ability),
            skill,
            *_others(attacker.damage_bonus, attacker.sources("damage_bonus")),
        )

    def impact(self, damage: int) -> int:
        """What speed adds to a blow. A charge at most doubles it."""
        return min(self.rush_impact, max(damage, 0)) if self.scenario.attack.charge else self.rush_impact

    @property
    def location_die(self) -> int:
        rules = self.book.combat
        return rules.melee_location_die if self.band.use == "melee" else max(rules.locations[-1].faces)

    def location_at(self, face: int) -> str:
        return next(location.id for location in self.locations.values() if face in location.faces)

    def fixed_location(self, quality: Quality) -> str | None:
        """Ruling A14. None where the location is rolled."""
        if self.called:
            return self.called.id
        return None if quality == "critical" else self.book.fighting.usual_location

    def riders(self, quality: Quality, *, damaged: bool, saved: bool = False) -> list[HitRider]:
        """Those that such a hit brings, and to which the target is not immune. Bleeding adds up."""
        sneaked = bool(self.scenario.attack.sneak_dice) and quality != "fumble"
        met = {
            "hit": not saved,
            "damage": damaged,
            "critical": damaged and quality == "critical",
            "sneak": damaged and sneaked,
        }
        found: dict[str, HitRider] = {}
        for rider in self.scenario.weapon.riders:
            if met[rider.on] and rider.condition not in self.scenario.target.immune.conditions:
                old = found.get(rider.condition)
                found[rider.condition] = (
                    rider.model_copy(update={"amount": rider.amount + old.amount}) if old else rider
                )
        return list(found.values())

    def _bonuses(self) -> Iterable[Term]:
        attacker, attack = self.scenario.attacker, self.scenario.attack
        edge, auto = self.book.fighting.edge, self.book.fighting.autofire
        terms = [
            Term("ability", attacker.ability),
            Term("rank", attacker.rank),
            *_others(attacker.bonus, attacker.sources("bonus")),
        ]
        if attack.action > 1:
            terms.append(
                Term(f"action {attack.action}", (1 - attack.action) * self.book.combat.action_penalty)
            )
        if self.size is not self.target_size:
            terms.append(Term("size", size_modifier(self.size, self.target_size)))
        if self.band.strike < 0 or self.point_blank:
            automatic = attack.burst > 1 or self.blast
            doubled = auto.range_factor if automatic and self.band.strike < 0 else 1
            terms.append(
                Term(
                    f"{self.band.name.lower()} range",
                    at_range(self.band, attacker.range_penalty) * doubled,
                )
            )
        if attack.spray:
            terms.append(Term("spray", attack.spray * auto.spray_strike))
        elif attack.burst == auto.short_burst:
            terms.append(Term("short burst", auto.short_burst_strike))
        if self.scenario.weapon.kind == "ballistic":
            terms.append(Term("recoil", min(attacker.steady - attack.burst // auto.recoil_rounds, 0)))
        if attack.aim:
            terms.append(Term("aim", min(attack.aim * edge.aim, int(attacker.rank * edge.aim_rank_share))))
        if attack.charge:
            terms.append(Term("charge", attack.charge.stage * edge.charge_strike))
        if self.called:
            terms.append(Term(f"called shot at the {self.called.name.lower()}", self.called.called))
        switches = (
            (attack.flanking and not self.scenario.target.immune.flanking, "flanking", edge.flanking),
            (self.high_ground, "high ground", edge.high_ground),
            (self.unaware, "surprise" if attack.surprise else "feint", edge.surprise),
            (attack.opening, "extra attack", edge.opening),
        )
        return terms + [Term(name, amount) for on, name, amount in switches if on]

    def _refuse_impossible(self) -> None:
        attack = self.scenario.attack
        if attack.spray > attack.burst:
            raise ScenarioError(
                ScenarioKey("attack.spray"),
                f" is {attack.spray} blocks, so ",
                ScenarioKey("attack.burst"),
                " needs as many rounds.",
            )
        for rider in self.scenario.weapon.riders:
            if rider.condition not in self.book.conditions:
                raise ScenarioError(
                    ScenarioKey("weapon.riders"), f' names "{rider.condition}", which is no condition.'
                )
        if attack.charge and attack.ram:
            raise ScenarioError("attack has both charge and ram; it can be only one.")

    def _refuse_too_many(self) -> None:
        extra = 0
        if self.grows_with_margin:
            values = self.book.combat.d20.values
            against = self.defense.number + values[0] if self.defense else self.cr.number
            extra = self.extra_dice(max(values[-1] + self.bonus.number - against, 0))
        groups = (
            *self.dice.groups,
            *self.sneak.groups,
            *self.rush_dice.groups,
            *self.more_dice(extra).groups,
        )
        count = sum([number for number, _ in groups])
        if count > MOST_DICE:
            raise ScenarioError(
                ScenarioKey("weapon.dice"),
                f" come to {count:,} dice in this attack; the limit is {MOST_DICE:,}.",
            )
        if sum([number * sides**2 for number, sides in groups]) > MOST_SPREAD:
            most = MOST_SPREAD // (sides := max(group.sides for group in groups)) ** 2
            raise ScenarioError(
                ScenarioKey("weapon.dice"),
                f" come to {count:,} dice in this attack; the limit for d{sides} is {most:,}.",
            )


def _others(amount: int, sources: tuple[Term, ...]) -> tuple[Term, ...]:
    """All that the attacker's features, stances and conditions come to, by name where that is known."""
    rest = amount - sum([term.amount for term in sources])
    return *sources, Term("penalty" if rest < 0 else "bonus", rest)
