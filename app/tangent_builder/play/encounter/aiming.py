"""Whom a fighter attacks, and with what, until the GM says otherwise."""

from collections.abc import Sequence
from contextlib import suppress

from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.rules.stats.attacks.attack import Attack

from .attacks import VolleyResult
from .fight import Combatant, Fight
from .grid import best_threat, steady


def usual_targets(fight: Fight, attackers: Sequence[Combatant], attack: Attack | None = None) -> list[str]:
    """The standing foe who is nearest to falling, then the rest of its squad for the actions left over.

    As in the forecast, a squad may spread its fire, and an area attack catches only so many.
    """
    side = attackers[0].side
    standing = (each for each in fight.combatants.values() if each.side != side and not each.out)
    foes, tactics = sorted(standing, key=lambda each: each.now.wounds.to_fell()), fight.encounter.sides[side]
    if not (attackers[1:] and tactics.fire == "spread"):
        foes = [each for each in foes if each.entrant.key == foes[0].entrant.key]
    return [each.key for each in foes][: tactics.caught if attack and attack.covers_area else None]


def usual_attack(fight: Fight, attacker: Combatant, target: Combatant) -> str | None:
    """The key of the one that it has begun the round with, or else of the forecast's choice."""
    if begun := next(filter(attacker.now.attack, attacker.now.state.attacked_with), None):
        return begun
    with suppress(ScenarioError):  # Making the attack says why.
        if threat := best_threat(fight, attacker, steady(attacker.now), steady(target.now)):
            return threat.attack.key
    return None


def actions_over(result: VolleyResult) -> int:
    """Those that its attackers, and the rest of their squad, have left while a foe still stands."""
    after, first = result.fight, result.landings[0]
    if after.winner is not None:
        return 0
    return sum(each.actions_left(first.shot.attack) for each in after.members(first.attacker.entrant))
