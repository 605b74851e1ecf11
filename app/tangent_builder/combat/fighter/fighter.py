"""A party to a fight, and the scenario of one of its attacks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from tangent_builder.combat.odds.endings import Side
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.power import casting_of
from tangent_builder.combat.resolution.scenario import (
    PLAIN_SITUATION,
    ROLL_OF,
    Attacker,
    HitRider,
    PowerSave,
    Scenario,
    ScenarioError,
    ScenarioWeapon,
    Situation,
    Target,
)
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.dice.d20 import advantage
from tangent_builder.dice.dice import MOST_DICE
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.weapons import DamageType
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.effects.active import FLYING
from tangent_builder.rules.stats.effects.scales import plain
from tangent_builder.rules.stats.stat import Stat, Term

_COUNTED_APART = ("rank", "specialization", "size", FLYING)
_UNTYPED: DamageType = "blunt"
"""Damage of no printed type meets armor and fields in the ordinary way."""


class FighterAttacker(Attacker):
    strike_sources: tuple[Term, ...] = ()
    damage_sources: tuple[Term, ...] = ()

    def sources(self, of: Literal["bonus", "damage_bonus"]) -> tuple[Term, ...]:
        return self.strike_sources if of == "bonus" else self.damage_sources


class FighterTarget(Target):
    flat_footed: bool = False
    """Open to a Sneak Attack."""
    flying: bool = False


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
    pairs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By the key of an attack, those of the off-hand attacks that can go with it."""

    def attack(self, key: str) -> Attack | None:
        return next((attack for attack in self.attacks if attack.key == key), None)


def scenario_for(
    attack: Attack,
    target: Target,
    situation: Situation = PLAIN_SITUATION,
    *,
    modifier: int = 0,
    lucky: tuple[bool, bool] = (False, False),
) -> Scenario:
    """`modifier` adds to the strike. `lucky` gives Advantage to the strike, and to the damage.

    Raises ScenarioError.
    """
    if attack.sole_option and (attack.off_hand or situation.opening):
        other = "with the off hand" if attack.off_hand else "as an extra attack"
        raise ScenarioError(f"{attack.sole_option} is the round's only attack, so none is made {other}.")
    if not (attack.unsized_dice and attack.actions):
        raise ScenarioError(f"{attack.name} has no damage to work out.")
    if attack.unsized_dice.count > MOST_DICE:
        raise ScenarioError(
            f"{attack.name} rolls {attack.unsized_dice.count:,} dice, which is too many to work out."
        )
    if attack.weapon.short_only and situation.range not in (None, *(band.id for band in attack.bands)):
        raise ScenarioError(f"{attack.name} does not reach past short range.")
    weapon, made = attack.weapon, attack
    kind = weapon.type or _UNTYPED
    if attack.short_burst and situation.burst == attack.short_burst.rounds and not situation.spray:
        made = attack.short_burst.attack
    flat_footed = isinstance(target, FighterTarget) and target.flat_footed
    flanked = situation.flanking and not target.immune.flanking
    caught = situation.surprise or situation.feint or flanked or flat_footed
    above = situation.high_ground or (
        attack.high_ground and not (isinstance(target, FighterTarget) and target.flying)
    )
    sneak_dice = situation.sneak_dice or (str(attack.sneak.dice) if attack.sneak and caught else None)
    # Netted here, once: Advantage that Disadvantage has cancelled must not come back.
    strike_roll = advantage(
        situation.roll, *made.strike.rolls, "advantage" if target.exposed or lucky[0] else None
    )
    damage_roll = advantage(situation.damage_roll, *made.damage.rolls, "advantage" if lucky[1] else None)
    rolls = {"roll": ROLL_OF.get(strike_roll), "damage_roll": ROLL_OF.get(damage_roll)}
    unmet = {
        **({"exposed": False} if target.exposed else {}),
        **({"field": None} if attack.passes_fields else {}),
    }
    # Built without validation: a character's totals may pass the limits on what can be typed.
    return Scenario.model_construct(
        attacker=FighterAttacker.model_construct(
            ability=made.ability.number,
            rank=made.rank,
            bonus=made.strike_bonus + modifier,
            damage_bonus=made.damage_bonus,
            strike_sources=_sources(made, made.strike, made.strike_bonus),
            damage_sources=_sources(made, made.damage, made.damage_bonus),
            precision=made.precision,
            steady=attack.steady,
            actions=len(made.actions),
            size=made.size.id,
            range_penalty=made.range_penalty,
            casting=casting_of(attack),
        ),
        weapon=ScenarioWeapon.model_construct(
            dice=str(made.unsized_dice),
            type=kind,
            kind=weapon.kind,
            penetration=weapon.penetration,
            critical_range=made.critical_range,
            nonlethal=weapon.nonlethal is True,
            point_blank=weapon.point_blank,
            scales=attack.source != "power" and not attack.final,
            source=weapon.concussive_source or "explosion",
            on_critical=weapon.on_critical,
            save=_save(attack, modifier),
            direct=attack.direct,
            riders=tuple(_riders(attack, kind)),
        ),
        attack=situation.model_copy(update={"sneak_dice": sneak_dice, "high_ground": above, **rolls}),
        target=target.model_copy(update=unmet) if unmet else target,
    )


def _sources(attack: Attack, stat: Stat, bonus: int) -> tuple[Term, ...]:
    """The terms of a strike or of its damage that come to this bonus. None where they do not."""
    terms = [term for term in stat.terms if term.key not in _COUNTED_APART]
    if ability := next((term for term in terms if term.key == attack.ability.key), None):
        terms.remove(ability)
    return tuple(terms) if sum([term.amount for term in terms]) == bonus else ()


def _save(attack: Attack, modifier: int) -> PowerSave | None:
    if not (save := attack.save):
        return None
    return PowerSave.model_construct(check=save.check, cr=attack.save_crs[0] + modifier, success=save.success)


def _riders(attack: Attack, kind: DamageType) -> Iterator[HitRider]:
    for rider in attack.weapon.riders:
        if not rider.types or kind in rider.types:
            amount = plain(rider.amount)
            rounds = plain(rider.lasts.amount) if rider.lasts else 0
            yield HitRider.model_construct(
                condition=rider.condition, on=rider.on, rounds=rounds, amount=amount
            )


def off_hand_for(book: Rulebook, attacker: Fighter, attack: Attack, target: Target) -> Attack | None:
    """Of those that can go with the attack, the one that does the most."""
    others = filter(None, map(attacker.attack, attacker.pairs.get(attack.key, ())))
    return max(others, key=lambda other: odds(book, scenario_for(other, target)).mean, default=None)


def off_hand_scenario(off_hand: Attack, target: Target, situation: Situation) -> Scenario:
    """The other hand shares the footing, but not the way that the first weapon is used."""
    footing = Situation(**situation.model_dump(include={"flanking", "high_ground", "surprise", "roll"}))
    return scenario_for(off_hand, target, footing)


def side(
    attacker: Fighter,
    attack: Attack,
    defender: Fighter,
    situation: Situation = PLAIN_SITUATION,
    off_hand: Attack | None = None,
) -> Side:
    scenario = _repeated(scenario_for(attack, defender.target, situation))
    to_fell = defender.wounds.to_fell(nonlethal=scenario.weapon.nonlethal)
    actions = _attacks_in_a_round(attack, situation.burst) * attacker.can_act
    found = Side(scenario, actions, attacker.initiative, to_fell, every=attack.rounds)
    if not (off_hand and attacker.can_act):
        return found
    second = _repeated(off_hand_scenario(off_hand, defender.target, situation))
    return found._replace(off_hand=second, off_hand_actions=_attacks_in_a_round(off_hand))


def _attacks_in_a_round(attack: Attack, burst: int = 1) -> int:
    """A weapon is reloaded between turns."""
    loaded = max(attack.magazine.capacity // burst, 1) if attack.magazine else len(attack.actions)
    return min(len(attack.actions), loaded)


def _repeated(scenario: Scenario) -> Scenario:
    """A duel repeats one attack, so all hits but the first would meet an adaptive field adapted.

    Armor that one hit uses up is left out for the same reason.
    """
    if any(layer.spent_as for layer in scenario.target.layers):
        layers = tuple(layer for layer in scenario.target.layers if not layer.spent_as)
        scenario = scenario.model_copy(
            update={"target": scenario.target.model_copy(update={"layers": layers})}
        )
    if not (own := scenario.target.field) or own.dr_adapted is None:
        return scenario
    adapted = own.model_copy(update={"adapted_to": scenario.weapon.type})
    return scenario.model_copy(update={"target": scenario.target.model_copy(update={"field": adapted})})
