"""Whom a fighter attacks, and with what, until the GM says otherwise."""

from contextlib import suppress

from tangent_builder.combat.resolution.scenario import ScenarioError

from .fight import Combatant, Fight
from .grid import best_threat, steady


def usual_targets(fight: Fight, attacker: Combatant) -> list[str]:
    """The standing foe who is nearest to falling, then the rest of its squad for the actions left over."""
    foes = [each for each in fight.combatants.values() if each.side != attacker.side and not each.down]
    if not foes:
        return []
    weakest = min(foes, key=lambda each: each.now.wounds.to_fell())
    return [each.key for each in foes if each.entrant.key == weakest.entrant.key]


def usual_attack(fight: Fight, attacker: Combatant, target: Combatant) -> str | None:
    """The key of the one that it has begun the round with, or else of the forecast's choice."""
    if begun := next(filter(attacker.now.attack, attacker.now.state.attacked_with), None):
        return begun
    with suppress(ScenarioError):  # Making the attack says why.
        if threat := best_threat(fight, attacker, steady(attacker.now), steady(target.now)):
            return threat.attack.key
    return None
