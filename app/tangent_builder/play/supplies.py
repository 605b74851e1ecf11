"""What runs out: pools, magazines and limited uses."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tangent_builder.rulebook.schema.play import Uses
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.stats.profile import Profile

from .state import PlayState


class Gauge(NamedTuple):
    key: str
    name: str
    now: int
    full: int


class Use(NamedTuple):
    key: str
    name: str
    now: int
    full: int
    rule: Uses
    summary: str


_THROWN = Uses.model_construct(per="supply")
"""Ruling A18: a grenade is used up."""


def use_key(stack: Stack) -> str:
    holding = stack.first
    return "/".join(filter(None, (holding.source, holding.ref, *holding.pick_key)))


def limited_uses(profile: Profile, state: PlayState) -> Iterator[Use]:
    """An item counts whether it is equipped or only carried."""
    build, counts = profile.build, Counter[str]()
    found: dict[str, tuple[str, Uses, str]] = {}
    for stack in build.stacks:
        holding = stack.first
        if holding.kind != "item" and (rule := holding.entry.uses):
            key = use_key(stack)
            counts[key] += rule.count * (stack.rank if rule.per_rank else 1)
            counts[key] += profile.stat(f"ability.{rule.per_ability}").number if rule.per_ability else 0
            name = f"{holding.label} ({build.book.name(holding.source)})" if holding.source else holding.label
            found[key] = name, rule, holding.entry.summary
    for owned in build.possessions:
        if rule := owned.item.uses or (_THROWN if owned.item.weapon and owned.item.weapon.grenade else None):
            key = f"item.{owned.item.id}"
            counts[key] += rule.count * max(owned.taken.quantity, 0)
            found[key] = owned.item.name, rule, owned.item.summary
    for key, (name, rule, summary) in found.items():
        yield Use(key, name, max(counts[key] - state.used.get(key, 0), 0), max(counts[key], 0), rule, summary)
