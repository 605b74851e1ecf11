"""A party to a fight, and the scenario of one of its attacks."""

from dataclasses import dataclass

from tangent_builder.combat.odds.duel import Side
from tangent_builder.combat.resolution.scenario import (
    Attacker,
    Scenario,
    ScenarioError,
    ScenarioWeapon,
    Situation,
    Target,
)
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.dice.d20 import advantage
from tangent_builder.dice.dice import MOST_DICE
from tangent_builder.rulebook.schema.weapons import DamageType, Roll
from tangent_builder.rules.stats.attacks.attack import Attack

_PLAIN = Situation()
_UNTYPED: DamageType = "blunt"
"""Damage of no printed type meets armor and fields in the ordinary way."""
ROLL_OF: dict[int, Roll] = {1: "advantage", -1: "disadvantage"}


class FighterTarget(Target):
    flat_footed: bool = False
    """Open to a Sneak Attack."""


@dataclass(frozen=True)
class Fighter:
    """With its conditions, wounds and switched-on effects in every number."""

    name: str
    attacks: tuple[Attack, ...]
    """Only those that can do damage, the best trained first. May be empty."""
    initiative: int
    target: Target
    wounds: Wounds
    can_act: bool = True

    def attack(self, key: str) -> Attack | None:
        return next((attack for attack in self.attacks if attack.key == key), None)


def scenario_for(
    attack: Attack,
    target: Target,
    situation: Situation = _PLAIN,
    *,
    modifier: int = 0,
    lucky: tuple[bool, bool] = (False, False),
) -> Scenario:
    """`modifier` adds to the strike. `lucky` gives Advantage to the strike, and to the damage.

    Raises ScenarioError.
    """
    if not (attack.unsized_dice and attack.actions):
        raise ScenarioError(f"{attack.name} has no damage to work out.")
    if attack.unsized_dice.count > MOST_DICE:
        raise ScenarioError(
            f"{attack.name} rolls {attack.unsized_dice.count:,} dice, which is too many to work out."
        )
    weapon, made = attack.weapon, attack
    if attack.short_burst and situation.burst == attack.short_burst.rounds and not situation.spray:
        made = attack.short_burst.attack
    flat_footed = isinstance(target, FighterTarget) and target.flat_footed
    caught = situation.surprise or situation.feint or situation.flanking or flat_footed
    sneak_dice = situation.sneak_dice or (str(attack.sneak.dice) if attack.sneak and caught else None)
    # Netted here, once: Advantage that Disadvantage has cancelled must not come back.
    strike_roll = advantage(
        situation.roll, *made.strike.rolls, "advantage" if target.exposed or lucky[0] else None
    )
    damage_roll = advantage(situation.damage_roll, *made.damage.rolls, "advantage" if lucky[1] else None)
    rolls = {"roll": ROLL_OF.get(strike_roll), "damage_roll": ROLL_OF.get(damage_roll)}
    # Built without validation: a character's totals may pass the limits on what can be typed.
    return Scenario.model_construct(
        attacker=Attacker.model_construct(
            ability=made.ability.number,
            rank=made.rank,
            bonus=made.strike_bonus + modifier,
            damage_bonus=made.damage_bonus,
            precision=made.precision,
            steady=attack.steady,
            actions=len(made.actions),
            size=made.size.id,
        ),
        weapon=ScenarioWeapon.model_construct(
            dice=str(made.unsized_dice),
            type=weapon.type or _UNTYPED,
            kind=weapon.kind,
            penetration=weapon.penetration,
            critical_range=made.critical_range,
            nonlethal=weapon.nonlethal is True,
            point_blank=weapon.point_blank,
            scales=attack.source != "power",
            source=weapon.concussive_source or "explosion",
            on_critical=weapon.on_critical,
        ),
        attack=situation.model_copy(update={"sneak_dice": sneak_dice, **rolls}),
        target=target.model_copy(update={"exposed": False}) if target.exposed else target,
    )


def side(attacker: Fighter, attack: Attack, defender: Fighter, situation: Situation = _PLAIN) -> Side:
    """Ruling P2: non-lethal damage has the Vitality to get through as well."""
    scenario, wounds = scenario_for(attack, defender.target, situation), defender.wounds
    if (field := scenario.target.field) and field.dr_adapted is not None:
        # A duel repeats one attack, so all hits but the first would meet the field adapted.
        adapted = field.model_copy(update={"adapted_to": scenario.weapon.type})
        scenario = scenario.model_copy(
            update={"target": scenario.target.model_copy(update={"field": adapted})}
        )
    to_fell = wounds.health + (wounds.vitality if scenario.weapon.nonlethal else 0)
    return Side(scenario, len(attack.actions) if attacker.can_act else 0, attacker.initiative, to_fell)
