"""Companions and vehicles that features and traits bring."""

from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.rules.build.holdings import Stack

from .profile import Profile


def entries_bringing(profile: Profile, kind: str) -> list[Stack]:
    """What the character holds that brings a "companion" or a "vehicle"."""
    return [
        stack
        for stack in profile.stacks
        if stack.first.entry.brings == kind and stack.rank >= stack.first.entry.brings_from_rank
    ]


def companion_bp(profile: Profile) -> int:
    """The points that companions may be built with."""
    return sum(
        entry.companion_bp * stack.rank
        for stack in profile.stacks
        if isinstance(entry := stack.first.entry, Feature)
    )
