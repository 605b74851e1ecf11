"""Whether prerequisites hold, and the words for them."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.base import id_of, kind_of
from tangent_builder.rulebook.schema.mechanics import (
    CHOICE,
    NeedsAny,
    NeedsBody,
    NeedsEntry,
    NeedsGm,
    NeedsRanks,
    NeedsStat,
    Requirement,
)
from tangent_builder.rulebook.stat_names import NAMES
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.text import either

from .profile import Profile


class PrerequisiteStatus(IntEnum):
    UNMET = 0
    ASK_GM = 1
    MET = 2


class PrerequisiteCheck(NamedTuple):
    requirement: Requirement
    status: PrerequisiteStatus
    text: str
    """What is asked for, with the present value where it falls short."""


def check_prerequisites(
    profile: Profile, needs: Iterable[Requirement], pick: str = ""
) -> list[PrerequisiteCheck]:
    return [
        PrerequisiteCheck(need, status := status_of(profile, need, pick), _text(profile, need, pick, status))
        for need in applicable(needs, pick)
    ]


def applicable(needs: Iterable[Requirement], pick: str) -> list[Requirement]:
    return [need for need in needs if need.if_choice in ("", pick)]


def all_met(profile: Profile, needs: Iterable[Requirement], pick: str = "") -> bool:
    return all(status_of(profile, need, pick) is PrerequisiteStatus.MET for need in applicable(needs, pick))


def profile_without(profile: Profile, stack: Stack) -> Profile:
    """Ruling C12: nothing meets its own prerequisite."""
    entry = stack.first.entry
    helps = any(
        kind_of(effect.to) == "ability"
        or any(isinstance(need, NeedsStat) and need.stat == effect.to for need in flattened(entry.requires))
        for effect in entry.effects
        if not effect.when
    )
    if entry.requires and (helps or entry.size or entry.size_steps or entry.counts_as):
        return Profile(profile.build, without=stack, equipped=bool(profile.equipped))
    return profile


def flattened(needs: Iterable[Requirement]) -> list[Requirement]:
    return [part for need in needs for part in (need.any if isinstance(need, NeedsAny) else (need,))]


def status_of(profile: Profile, need: Requirement, pick: str = "") -> PrerequisiteStatus:
    match need:
        case NeedsGm():
            return PrerequisiteStatus.ASK_GM
        case NeedsAny():
            return max(status_of(profile, part, pick) for part in need.any)
        case NeedsStat():
            value = profile.stat(need.stat).value
            met = value is not None and value >= need.min
        case NeedsRanks():
            met = _best_rank(profile, need, pick) >= need.min
        case NeedsEntry():
            met = len(_matching(profile, need, pick)) >= need.count
        case NeedsBody():
            species = profile.build.species
            met = need.body in (f"size.{profile.size.id}", species and f"type.{species.type}")
    return PrerequisiteStatus.MET if met else PrerequisiteStatus.UNMET


def _best_rank(profile: Profile, need: NeedsRanks, pick: str) -> int:
    ref, ranks = need.ranks_in.replace(CHOICE, pick), profile.build.ranks
    if kind_of(ref) == "skill":
        return ranks[id_of(ref)]
    return max((ranks[skill] for skill in profile.book.skills_in((ref,))), default=0)


def _matching(profile: Profile, need: NeedsEntry, pick: str) -> list[Stack]:
    wanted = need.choice.replace(CHOICE, pick).casefold()
    stacks = [stack for stack in profile.held(need.has) if stack.rank >= need.ranks]
    if wanted:
        stacks = [stack for stack in stacks if wanted in stack.first.pick_key]
    if need.skill_min:
        ranks = profile.build.ranks
        stacks = [stack for stack in stacks if any(ranks[s] >= need.skill_min for s in stack.first.chosen)]
    return stacks


def _text(profile: Profile, need: Requirement, pick: str, status: PrerequisiteStatus) -> str:
    asked = describe_requirement(profile.book, need, pick)
    if status is PrerequisiteStatus.MET:
        return asked
    match need:
        case NeedsAny():
            return either(_text(profile, part, pick, status) for part in need.any)
        case NeedsStat():
            return f"{asked} (now {profile.stat(need.stat).text})"
        case NeedsRanks():
            return f"{asked} (now {_best_rank(profile, need, pick)})"
        case NeedsEntry():
            held = len(_matching(profile, need, pick))
            return f"{asked} ({f'now {held}' if need.count > 1 else 'not taken'})"
    return asked


def describe_requirement(book: Rulebook, need: Requirement, pick: str = "") -> str:
    match need:
        case NeedsGm():
            return f"the GM's word ({need.gm})"
        case NeedsAny():
            return either(describe_requirement(book, part, pick) for part in need.any)
        case NeedsStat():
            return f"{NAMES.get(need.stat) or book.name(need.stat)} {need.min}"
        case NeedsRanks():
            name = book.name(need.ranks_in.replace(CHOICE, pick)) or "the chosen skill"
            return f"{f'any {name} skill' if kind_of(need.ranks_in) == 'group' else name} at rank {need.min}"
        case NeedsBody():
            return f"a {book.name(need.body)} body"
        case NeedsEntry():
            entry = book.perk(need.has)
            text = entry.name + (f" ×{need.ranks}" if need.ranks > 1 else "")
            if need.choice and entry.choice:
                name = book.pick_name(entry.choice, need.choice.replace(CHOICE, pick))
                text += f" for {name or 'the same choice'}"
            if need.count > 1:
                text += f" taken {need.count} times"
            return text + (f", for skills of rank {need.skill_min}" if need.skill_min else "")
