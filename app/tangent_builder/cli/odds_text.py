"""The odds of an attack, for people to read."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from tangent_builder.combat.odds.exact import Odds
from tangent_builder.combat.resolution.account import AccountLine
from tangent_builder.combat.resolution.scenario import ScenarioPart
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.damage_systems.interface import DamageSystem
from tangent_builder.dice.distribution import Distribution
from tangent_builder.dice.rolls import Rolls
from tangent_builder.text import percent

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
        "Hit": _percent(odds.hit),
        "Critical hit": _percent(odds.critical),
        "Stopped": f"{_percent(odds.held)} hit but do not pass the field"
        if strike.scenario.target.field
        else "",
        "No damage": _percent(1 - odds.harm),
        "Mean damage": f"{odds.mean:,.2f} over all attempts",
    }
    if save := strike.save:
        rolled = "fails" if save.bonus is None else f"{die}{save.bonus:+}"
        rows |= {"Strike": f"none: a {save.name} save at CR {save.cr}", "Against": rolled, "Critical hit": ""}
        rows["Hit"] += f" in full, {_percent(odds.halved)} halved" if odds.halved else ""
    for label, text in rows.items():
        if text:
            say(f"{label:<14}{text}")
    if odds.harm:
        say("")
        print_histogram(odds.damage.less(0))


def print_borrowed(system: DamageSystem[Any], scenario: ScenarioPart) -> None:
    """The account of the hit if it takes no dice, and its odds if it does."""
    odds, rolls = system.odds(scenario), Rolls(seed=0)
    result = system.steps()[0].run(scenario, rolls)
    say(f"{system.name} (not a Tangent rule)")
    if not rolls.made:
        _print_lines(result.lines)
        say("")
        say("The target afterwards:")
        _print_lines(system.state(result.after), gap=False)
        return
    mean = AccountLine(f"Mean {system.unit}", f"{odds.damage.mean:,.2f} over all attempts")
    events = (AccountLine(name, _percent(chance)) for name, chance in odds.events.items() if chance)
    _print_lines([AccountLine("Hit", _percent(odds.hit)), mean, *events])
    if len(list(odds.damage.items())) > 1:
        say("")
        print_histogram(odds.damage.less(0))


def _print_lines(lines: Sequence[AccountLine], *, gap: bool = True) -> None:
    width = max((len(line.label) for line in lines), default=0)
    if gap:
        say("")
    for label, text, value, _ in lines:
        parts = dict.fromkeys(filter(None, (text, "" if value is None else str(value))))
        say(f"{label:<{width}}  {' -> '.join(parts)}")


def print_histogram(damage: Distribution) -> None:
    bars = _bars(damage)
    tallest, width = max(bars.values()), max(len("Damage"), *map(len, bars))
    say(f"{'Damage':>{width}}   Chance  At least")
    left = sum(bars.values())
    for label, chance in bars.items():
        bar = "#" * round(BAR_WIDTH * chance / tallest)
        say(f"{label:>{width}}  {_percent(chance):>7}  {_percent(max(left, chance)):>8}  {bar}".rstrip())
        left -= chance


def _percent(chance: float) -> str:
    return percent(chance, 2, padded=True)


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
