"""The odds of an attack, for people to read."""

from math import ceil

from ..combat.distribution import Distribution
from ..combat.exact import Odds
from ..combat.strike import Strike
from .terminal import say

MOST_BARS = 14
BAR_WIDTH = 40
THIN_TAIL = 0.002
"""The share of the harmful results, at each end, that is folded into the last bar."""


def print_odds(strike: Strike, odds: Odds) -> None:
    die, bonus, defense = f"d{strike.book.combat.die}", strike.bonus, strike.defense
    against = f"{die}{defense.signed} ({defense.formula})" if defense else f"CR {strike.cr.text}, unopposed"
    rows = {
        "Strike": f"{die}{bonus.signed} ({bonus.formula})",
        "Against": against,
        "Weapon": f"{strike.dice} {strike.scenario.weapon.type}",
        "Hit": percent(odds.hit),
        "Critical hit": percent(odds.critical),
        "Stopped": f"{percent(odds.held)} hit but do not pass the field"
        if strike.scenario.target.field
        else "",
        "No damage": percent(1 - odds.harm),
        "Mean damage": f"{odds.mean:,.2f} over all attempts",
    }
    for label, text in rows.items():
        if text:
            say(f"{label:<14}{text}")
    if odds.harm:
        say("")
        print_histogram(odds.damage.less(0))


def print_histogram(damage: Distribution) -> None:
    bars = _bars(damage)
    tallest, width = max(bars.values()), max(len("Damage"), *map(len, bars))
    say(f"{'Damage':>{width}}   Chance  At least")
    left = sum(bars.values())
    for label, chance in bars.items():
        bar = "#" * round(BAR_WIDTH * chance / tallest)
        say(f"{label:>{width}}  {percent(chance):>7}  {percent(max(left, chance)):>8}  {bar}".rstrip())
        left -= chance


def percent(chance: float) -> str:
    """Never rounds what can happen to 0%."""
    return "<0.01%" if 1e-15 < chance < 0.00005 else f"{max(chance, 0):.2%}"


def _bars(damage: Distribution) -> dict[str, float]:
    values = [value for value, _ in damage.items()]
    low, high = damage.quantile(THIN_TAIL), damage.quantile(1 - THIN_TAIL)
    step = ceil((high - low + 1) / MOST_BARS)
    starts = [values[0], *range(low + step, high + 1, step)]
    ends = [*starts[1:], values[-1] + 1]
    return {
        f"{start}-{end - 1}" if end - start > 1 else str(start): damage.at_least(start) - damage.at_least(end)
        for start, end in zip(starts, ends, strict=True)
    }
