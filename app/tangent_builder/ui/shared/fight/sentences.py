"""What the odds of an attack and its account come to, in words."""

from tangent_builder.combat.odds.exact import Odds
from tangent_builder.combat.resolution.account import Account
from tangent_builder.text import percent


def about_odds(names: tuple[str, str], odds: Odds) -> str:
    one, other = names
    if not (odds.hit or odds.harm):
        return f"{one} cannot hit {other} with this attack."
    hits = f"{one} hits {other} {percent(odds.hit, 0)} of the time"
    if not odds.harm:
        return f"{hits}, but nothing gets through."
    harm = f"about {odds.mean / odds.harm:.0f} damage"
    if percent(odds.harm, 0) == percent(odds.hit, 0):
        return f"{hits}, for {harm}."
    return f"{hits}; {percent(odds.harm, 0)} of attacks do harm, for {harm}."


def about_attack(names: tuple[str, str], account: Account) -> str:
    one, other = names
    if account.miscast_by:
        return f"{one} miscasts."
    if not account.hit:
        return f"{other} resists." if account.saved else f"{one} misses {other}."
    hits = f"{one} {'critically hits' if account.quality == 'critical' else 'hits'} {other}"
    return f"{hits} for {account.damage} damage." if account.damage else f"{hits}, but nothing gets through."
