"""Prints each group's ratios, and exits with 1 if a target is missed."""

import os
import platform
import sys
from math import inf

from . import commands, growth, odds, window
from .measure import medians

GROUPS = {
    "paint": window.PAINT,
    "usable": window.USABLE,
    "next": window.NEXT,
    "edit": window.EDIT,
    "library": window.LIBRARY,
    "growth": growth.GROWTH,
    "memory": window.MEMORY,
    "attacks": odds.ATTACKS,
    "duels": odds.DUELS,
    "colossal": commands.COLOSSAL,
    "start": commands.START,
    "batch": commands.THOUSAND,
    "effort": commands.EFFORT,
    "scaling": commands.SCALING,
}


def report(group):
    """As a Markdown table, to paste into docs/performance.md."""
    above_name, below_name = (f"{column}, {group.unit}" for column in group.columns)
    print(f"\n| {group.title:<46} | {above_name:>13} | {below_name:>13} |  Ratio | {'Target':<19} |")
    print(f"|{'-' * 48}|{'-' * 14}:|{'-' * 14}:|{'-' * 7}:|{'-' * 21}|")
    scale, all_met = 1000 if group.unit == "ms" else 1, True
    for row in group.rows():
        above, below = (scale * each for each in medians((row.above, row.below), group.runs))
        met = group.at_least <= above / below <= group.at_most
        all_met &= met
        target = f"at least {group.at_least}" if group.at_least else f"at most {group.at_most}"
        verdict = f"{target}: {'met' if met else 'MISSED'}" if group.at_least or group.at_most < inf else ""
        figures = f"{figure(above):>13} | {figure(below):>13} | {above / below:6.2f}"
        print(f"| {row.name:<46} | {figures} | {verdict:<19} |", flush=True)
    return all_met


def figure(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def main(names):
    if unknown := [name for name in names if name not in GROUPS]:
        print(f"There is no group {unknown[0]!r}. The groups are {', '.join(GROUPS)}.", file=sys.stderr)
        return 2
    print(f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores")
    met = [report(GROUPS[name]) for name in names or GROUPS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
