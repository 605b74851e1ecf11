"""Prints the worst row of each group, or every row of the groups that are named.

Exits with 1 if a target is missed.
"""

import os
import platform
import sys

from . import commands, encounters, growth, odds, veterans, window
from .measure import medians

GROUPS = {
    "paint": window.PAINT,
    "open": window.OPEN,
    "edit": window.EDIT,
    "memory": window.MEMORY,
    "keystroke": veterans.KEYSTROKE,
    "veteran": veterans.EDIT,
    "desk": veterans.DESK,
    "library": window.LIBRARY,
    "growth": growth.GROWTH,
    "attacks": odds.ATTACKS,
    "duels": odds.DUELS,
    "colossal": commands.COLOSSAL,
    "encounter": encounters.FORECAST,
    "check": commands.ONE,
    "batch": commands.THOUSAND,
    "scaling": commands.SCALING,
}


def report(name, group, *, in_full):
    """One line of a Markdown table for the group's worst row, or one for each row."""
    scale, rows = 1000 if group.unit == "ms" else 1, []
    for row in group.rows():
        above, below = (scale * each for each in medians((row.above, row.below), group.runs))
        rows.append((above / below, row.name, above, below))
    rows.sort(reverse=not group.at_least)
    target = f"at least {group.at_least}" if group.at_least else f"at most {group.at_most}"
    met = [group.at_least <= ratio <= group.at_most for ratio, *_ in rows]
    for (ratio, what, above, below), holds in list(zip(rows, met, strict=True))[: None if in_full else 1]:
        title = group.title + (f": {what}" if len(rows) > 1 else "")
        figures = f"{figure(above)} / {figure(below)} {group.unit} | {ratio:.2f}"
        print(
            f"| `{name}` | {title} | {group.beside} | {figures} | {target}{'' if holds else ': MISSED'} |",
            flush=True,
        )
    return all(met)


def figure(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def main(names):
    if unknown := [name for name in names if name not in GROUPS]:
        print(f"There is no group {unknown[0]!r}. The groups are {', '.join(GROUPS)}.", file=sys.stderr)
        return 2
    print(f"Python {platform.python_version()}, {os.cpu_count()} {platform.machine()} cores")
    print("| Group | Measure | Beside | Figures | Ratio | Target |\n|---|---|---|--:|--:|---|")
    met = [report(name, GROUPS[name], in_full=bool(names)) for name in names or GROUPS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
