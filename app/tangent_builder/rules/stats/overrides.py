"""Numbers that the GM has set for an NPC: ruling N1.

An override is the number at rest. What rests on that number follows it, and conditions still change it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .stat import Stat, Term

if TYPE_CHECKING:
    from .profile import Profile


def set_by_gm(amount: int) -> Term:
    return Term("set by the GM", amount, "override")


def override_of(profile: Profile, key: str) -> int | None:
    return makeup.overrides.get(key) if (makeup := profile.build.rules.makeup) else None


def overridden(profile: Profile, key: str, usual: Callable[[Profile], Stat]) -> Stat:
    stat = usual(profile)
    if (wanted := override_of(profile, key)) is None:
        return stat
    at_rest = stat if profile.rested is profile else usual(profile.rested)
    if at_rest.value is None:
        return Stat.sum(key, stat.name, [set_by_gm(wanted)])
    return stat.plus(stat.name, set_by_gm(wanted - at_rest.value))
