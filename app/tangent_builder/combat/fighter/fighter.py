"""A character as the calculator sees it, and the scenario of one of its attacks."""

from collections.abc import Iterable
from dataclasses import dataclass

from tangent_builder.campaign.campaign import Campaign
from tangent_builder.character.model import Character
from tangent_builder.combat.odds.duel import Side
from tangent_builder.combat.resolution.scenario import (
    Attacker,
    Roll,
    Scenario,
    ScenarioError,
    ScenarioWeapon,
    Situation,
    Target,
)
from tangent_builder.combat.resolution.strike import advantage
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.dice.dice import MOST_DICE
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.weapons import DamageType
from tangent_builder.rules import Evaluation, evaluate
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.rules.stats.attacks.listing import attacks
from tangent_builder.rules.stats.stat import SituationalModifier

from .targets import GUARDS, fresh_wounds, guard_situational, guarded, target_of

_PLAIN = Situation()
_UNTYPED: DamageType = "blunt"
"""Damage of no printed type meets armor and fields in the ordinary way."""
_ROLLS: dict[int, Roll] = {1: "advantage", -1: "disadvantage"}


@dataclass(frozen=True)
class Fighter:
    name: str
    attacks: tuple[Attack, ...]
    """Only those that can do damage, the best trained first. May be empty."""
    initiative: int
    target: Target
    wounds: Wounds
    situational: tuple[SituationalModifier, ...] = ()
    """Its situational Defense and DR, to pass as `extra` when it is attacked."""
    description: str = ""


def fighter(evaluation: Evaluation) -> Fighter:
    profile = evaluation.profile
    ways = attacks(profile, whole_body=True)
    return Fighter(
        name=evaluation.character.title,
        attacks=tuple(attack for attack in ways if attack.actions and attack.dice),
        initiative=profile.stat("initiative").number,
        target=target_of(profile, ways),
        wounds=fresh_wounds(profile),
        situational=guard_situational(profile),
        description=evaluation.character.description,
    )


def stock_opponents(book: Rulebook) -> list[Fighter]:
    campaign = Campaign(book, book.numbers.budget, book.numbers.limits)
    return [fighter(evaluate(Character.model_validate(each), campaign)) for each in book.fighting.opponents]


def scenario_for(
    attack: Attack, target: Target, situation: Situation = _PLAIN, extra: Iterable[SituationalModifier] = ()
) -> Scenario:
    """`extra` are the modifiers that are switched on, of either side. Raises ScenarioError."""
    if not (attack.unsized_dice and attack.actions):
        raise ScenarioError(f"{attack.name} has no damage to work out.")
    extra, sneak, weapon = tuple(extra), attack.sneak, attack.weapon
    on = _switched_on(attack, situation, extra)
    sneaking = [modifier for modifier in on if sneak and modifier.source == sneak.source]
    if sneak and not situation.sneak_dice:
        caught = situation.surprise or situation.feint or situation.flanking or sneaking
        situation = situation.model_copy(update={"sneak_dice": str(sneak.dice) if caught else None})
    adds = dict.fromkeys(("strike", "damage", "damage_dice", "crit_range"), 0)
    rolls: dict[str, list[Roll | None]] = {"roll": [situation.roll], "damage_roll": [situation.damage_roll]}
    for modifier in on:
        if modifier not in sneaking:
            key = modifier.target if modifier.target in adds else "strike"
            adds[key] += modifier.add
            rolls["roll" if key == "strike" else "damage_roll"].append(modifier.roll)
    dice = attack.unsized_dice.with_more(adds["damage_dice"])
    if dice.count > MOST_DICE:
        raise ScenarioError(f"{attack.name} rolls {dice.count:,} dice, which is too many to work out.")
    # Built without validation: a character's totals may pass the limits on what can be typed.
    return Scenario.model_construct(
        attacker=Attacker.model_construct(
            ability=attack.ability.number,
            rank=attack.rank,
            bonus=attack.strike_bonus + adds["strike"],
            damage_bonus=attack.damage_bonus + adds["damage"],
            precision=attack.precision,
            steady=attack.steady,
            actions=len(attack.actions),
            size=attack.size.id,
        ),
        weapon=ScenarioWeapon.model_construct(
            dice=str(dice),
            type=weapon.type or _UNTYPED,
            kind=weapon.kind,
            penetration=weapon.penetration,
            critical_range=attack.critical_range + adds["crit_range"],
            nonlethal=weapon.nonlethal is True,
            point_blank=weapon.point_blank,
            scales=attack.source != "power",
            source=weapon.concussive_source or "explosion",
            on_critical=weapon.on_critical,
        ),
        attack=situation.model_copy(
            update={key: _ROLLS.get(advantage(*each)) for key, each in rolls.items()}
        ),
        target=guarded(target, extra),
    )


def side(
    attacker: Fighter,
    attack: Attack,
    defender: Fighter,
    situation: Situation = _PLAIN,
    extra: Iterable[SituationalModifier] = (),
) -> Side:
    """Ruling P2: non-lethal damage has the Vitality to get through as well."""
    scenario, wounds = scenario_for(attack, defender.target, situation, extra), defender.wounds
    if (field := scenario.target.field) and field.dr_adapted is not None:
        # A duel repeats one attack, so all hits but the first would meet the field adapted.
        adapted = field.model_copy(update={"adapted_to": scenario.weapon.type})
        scenario = scenario.model_copy(
            update={"target": scenario.target.model_copy(update={"field": adapted})}
        )
    to_fell = wounds.health + (wounds.vitality if scenario.weapon.nonlethal else 0)
    return Side(scenario, len(attack.actions), attacker.initiative, to_fell)


def _switched_on(
    attack: Attack, situation: Situation, extra: tuple[SituationalModifier, ...]
) -> list[SituationalModifier]:
    """A modifier that the attack settles by itself counts once, whatever its switch says."""
    settled = {modifier for _, modifier in attack.by_rounds}
    burst = 0 if situation.spray else situation.burst
    return [
        *(modifier for rounds, modifier in attack.by_rounds if rounds in (None, burst)),
        *(modifier for modifier in extra if modifier not in settled and modifier.target not in GUARDS),
    ]
