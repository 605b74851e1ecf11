"""What is the best thing to do with this weapon? Each way of using it, with its odds and its price."""

from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from tangent_builder.combat.fighter.fighter import off_hand_scenario, scenario_for
from tangent_builder.combat.odds.exact import Odds, odds
from tangent_builder.combat.odds.rounds import mean_of_round
from tangent_builder.combat.resolution.scenario import PLAIN_SITUATION, Rush, Situation, Target
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.text import counted

_AFRESH = {"burst": 1, "spray": 0, "aim": 0, "called": None, "charge": None, "ram": None}


class AttackOption(NamedTuple):
    label: str
    situation: Situation
    odds: Odds
    per_round: float
    """The mean damage of all the round's actions, shared among the rounds that it takes."""
    actions: int = 1
    """Those that one magazine lasts for."""
    rounds: int = 1
    """Of the fight, counting that of the attack itself."""
    ammunition: int = 0
    disables: float | None = None
    """For a called shot at a part that can be disabled: the chance that this one attack does it."""
    note: str = ""
    off_hand_actions: int = 0

    @property
    def cost(self) -> str:
        shots = [counted(self.ammunition, "shot")] if self.ammunition else []
        return ", ".join(
            [
                *([counted(self.rounds, "round")] if self.rounds > 1 else []),
                counted(self.actions, "action"),
                *([f"{self.off_hand_actions} off hand"] if self.off_hand_actions else []),
                *shots,
            ]
        )


def ranked_options(
    book: Rulebook,
    attack: Attack,
    target: Target,
    situation: Situation = PLAIN_SITUATION,
    wounds: Wounds | None = None,
    off_hand: Attack | None = None,
) -> list[AttackOption]:
    """Best first, by mean damage per round; of equals, the cheaper. Raises ScenarioError.

    The chance to disable needs the target's `wounds`. The attacks of `off_hand` end each round.
    """
    options, more = [], len(off_hand.actions) if off_hand else 0
    second = off_hand_scenario(off_hand, target, situation) if off_hand else None
    for label, changes in _ways(book, attack, target):
        way = situation.model_copy(update=_AFRESH | changes)
        scenario = scenario_for(attack, target, way)
        result, disables, note = odds(book, scenario), None, ""
        if way.called and not book.fighting.damage_types[scenario.weapon.type].dispersed:
            injury = book.fighting.injuries[book.body_parts[way.called].region]
            note = f"{book.checks[injury.save].name} save, or: {injury.effect}"
            needed = wounds and wounds.to_disable(book, way.called, nonlethal=scenario.weapon.nonlethal)
            disables = result.damage.at_least(needed) if needed else None
        shots = way.burst if attack.weapon.capacity or attack.weapon.autofire else 0
        actions = len(attack.actions)
        if attack.weapon.capacity:
            actions = min(actions, max(attack.weapon.capacity // shots, 1))
        per_round = mean_of_round(book, scenario, actions, second, more) / (attack.rounds + way.aim)
        options.append(
            AttackOption(
                label,
                way,
                result,
                per_round,
                actions,
                attack.rounds + way.aim,
                shots * actions,
                disables,
                note,
                more,
            )
        )
    return sorted(options, key=lambda option: (-round(option.per_round, 9), option.ammunition))


def _ways(book: Rulebook, attack: Attack, target: Target) -> Iterator[tuple[str, dict[str, Any]]]:
    weapon, rules, edge = attack.weapon, book.fighting, book.fighting.edge
    melee = weapon.kind == "melee"
    if attack.save:
        yield "Cast it", {}
        return
    yield "Single blow" if melee else "Single shot", {}
    if weapon.autofire:
        lengths = (rules.autofire.short_burst, *(() if weapon.short_bursts_only else rules.long_bursts))
        for length in sorted({min(each, weapon.capacity or each) for each in lengths} - {1}):
            yield f"Burst of {length}", {"burst": length}
    if melee:
        for stage, (name, feet) in enumerate(attack.charges, 1):
            yield f"Charge at a {name.lower()}", {"charge": Rush(stage=stage, speed=feet)}
    elif longest := ceil(int(attack.rank * edge.aim_rank_share) / edge.aim):
        for rounds in sorted({1, longest}):
            yield f"Aim for {counted(rounds, 'round')}", {"aim": rounds}
    for location in () if target.vehicle else book.combat.locations:
        yield f"Called shot: {location.name.lower()}", {"called": location.id}
