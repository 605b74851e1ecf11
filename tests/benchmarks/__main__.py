"""Prints each group's ratios, and exits with 1 if a target is missed."""

import os
import platform
import sys
from math import inf
from statistics import median

from . import commands, odds
from .measure import medians

GROUPS = {
    "attacks": odds.ATTACKS,
    "duels": odds.DUELS,
    "colossal": commands.COLOSSAL,
    "start": commands.START,
    "batch": commands.THOUSAND,
    "effort": commands.EFFORT,
    "scaling": commands.SCALING,
}


def report(group):
    print(f"\n{group.title:<58}{group.columns[0]:>12}{group.columns[1]:>12}   ratio")
    ratios = []
    for row in group.rows():
        above, below = medians((row.above, row.below), group.runs)
        ratios.append(above / below)
        print(f"  {row.name:<56}{above * 1000:9.3f} ms{below * 1000:9.3f} ms{ratios[-1]:8.1f}", flush=True)
    met = group.at_least <= min(ratios) and max(ratios) <= group.at_most
    target = f"at least {group.at_least}" if group.at_least else f"at most {group.at_most}"
    spread = f"least {min(ratios):.1f}, median {median(ratios):.1f}, most {max(ratios):.1f}"
    if group.at_least or group.at_most < inf:
        print(f"  {spread}; the target of {target} is {'met' if met else 'MISSED'}")
    return met


def main(names):
    if unknown := [name for name in names if name not in GROUPS]:
        print(f"There is no group {unknown[0]!r}. The groups are {', '.join(GROUPS)}.", file=sys.stderr)
        return 2
    print(f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores")
    met = [report(GROUPS[name]) for name in names or GROUPS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
