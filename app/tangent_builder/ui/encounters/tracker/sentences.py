"""What the odds of an attack, and a step of attacks, come to in words."""

from collections.abc import Sequence

from tangent_builder.combat.odds.exact import Odds
from tangent_builder.play.encounter.aiming import actions_over
from tangent_builder.play.encounter.attacks import Landing, VolleyResult
from tangent_builder.play.encounter.fight import Combatant, Fight
from tangent_builder.play.strikes import result_of
from tangent_builder.rules.stats.attacks.attack import Attack
from tangent_builder.text import counted, either, percent, shortened

_LONGEST_NAME, _MOST_NAMED = 22, 3


def about_chances(target: Combatant, attack: Attack, odds: Odds) -> str:
    lands = f"{percent(odds.hit, 0)} to {'land in full' if attack.save else 'hit'}"
    harm = f"{percent(odds.harm, 0)} to do harm, mean damage {odds.mean:.1f}"
    return f"On {_name(target)}: {lands}, {harm if odds.harm else 'but nothing gets through'}."


def about_volley(before: Fight, result: VolleyResult) -> str:
    landings = result.landings
    hits = [each.account.damage for each in landings if each.account.hit]
    several = f"{len(hits)} of {len(landings)} attacks hit" + (f", for {sum(hits)} damage." if hits else ".")
    told = several if landings[1:] else _about_one(landings[0])
    after = result.fight.combatants
    if not (
        fell := [_name(each) for key, each in after.items() if each.down and not before.combatants[key].down]
    ):
        return told
    who = counted(len(fell), "fighter") if len(fell) > _MOST_NAMED else either(fell, "and")
    over = actions_over(result)
    left = f" {counted(over, 'action is', 'actions are')} left for another target." if over else ""
    return f"{told} {who} {'go' if fell[1:] else 'goes'} down.{left}"


def titles_of(landings: Sequence[Landing]) -> list[str]:
    """The attacker is named only where there are several."""
    several = len({each.attacker.key for each in landings}) > 1
    return [
        f"{_name(each.attacker)} → " * several
        + f"{_name(each.target)}: "
        + "critical " * (each.account.hit and each.account.quality == "critical")
        + result_of(each.shot.attack, each.account)
        for each in landings
    ]


def _about_one(landing: Landing) -> str:
    one, other, account = _name(landing.attacker), _name(landing.target), landing.account
    if account.miscast_by:
        return f"{one} miscasts."
    if not account.hit:
        return f"{other} resists." if account.saved else f"{one} misses {other}."
    hits = f"{one} {'critically hits' if account.quality == 'critical' else 'hits'} {other}"
    return f"{hits} for {account.damage} damage." if account.damage else f"{hits}, but nothing gets through."


def _name(fighter: Combatant) -> str:
    return shortened(fighter.name, _LONGEST_NAME)
