"""The parts that every stat is made of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tangent_builder.rulebook.stat_names import NAMES

from .stat import Stat, Term

if TYPE_CHECKING:
    from .profile import Profile


def stat_name(profile: Profile, key: str) -> str:
    return NAMES.get(key) or profile.book.name(key)


def total(profile: Profile, key: str, *base: Term) -> Stat:
    """The base terms and the effects that name the stat."""
    terms, situational = profile.modifiers([key])
    return Stat.sum(key, stat_name(profile, key), [*base, *terms], situational)


def absent(profile: Profile, key: str, why: str) -> Stat:
    return Stat(key, stat_name(profile, key), None, why_none=why)


def failing(profile: Profile, key: str, cause: Stat) -> Stat:
    why = (
        f"fails, since {cause.name} is a Non-Ability" if cause.key.startswith("ability.") else cause.why_none
    )
    return absent(profile, key, why)


def term_of(profile: Profile, key: str) -> Term:
    stat = profile.stat(key)
    return Term(stat.name, stat.number, key)
