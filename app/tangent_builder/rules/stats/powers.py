"""Invocations and special abilities: ruling C16."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tangent_builder.rulebook.places import Place
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.mechanics import NeedsAny, NeedsRanks, Requirement
from tangent_builder.rulebook.schema.perks import Feature, Perk
from tangent_builder.rulebook.schema.powers import Amount, Invocation
from tangent_builder.rules.build.holdings import Stack

from .effects import action_terms
from .profile import Profile
from .stat import Stat, Term


@dataclass(frozen=True)
class Power:
    key: str
    """"invocation.ID", or "special." and a special ability's choice without its case."""
    name: str
    invocation: Invocation | None
    """None for a special ability that is not named after one."""
    special: bool
    place: Place
    bought: int
    rank: int
    skill_rank: int
    """The rank that sets its stage and its precision damage."""
    stage: int
    check: Stat
    """How strong the effect is."""
    aim: Stat
    """The attack roll."""
    save_cr: int | None
    damage: str
    """Dice, such as "7d6" or "2d4+3d8", or plain points. Empty if it does none."""
    healing: str


def powers(profile: Profile) -> list[Power]:
    known = [
        invocation_power(profile, invocation, rank)
        for invocation_id, rank in sorted(profile.character.invocations.items())
        if rank > 0 and (invocation := profile.book.invocations.get(invocation_id))
    ]
    return [*known, *_special_abilities(profile)]


def invocation_needs(book: Rulebook, invocation: Invocation) -> tuple[Requirement, ...]:
    if invocation.skill:
        return book.skills[invocation.skill].requires
    return tuple(
        NeedsAny(
            any=tuple(NeedsRanks(ranks_in=f"skill.{skill}", min=1) for skill in _skills_of(book, discipline))
        )
        for discipline in invocation.composite
    )


def _skills_of(book: Rulebook, discipline: str) -> list[str]:
    return sorted(book.skills_in((f"discipline.{discipline}",)))


def invocation_power(profile: Profile, invocation: Invocation, rank: int) -> Power:
    book, ranks = profile.book, profile.build.ranks
    # A composite rests on the weaker of its disciplines, each taken at its better skill.
    best = [max(_skills_of(book, discipline), key=ranks.__getitem__) for discipline in invocation.composite]
    skill = book.skills[invocation.skill or min(best, key=ranks.__getitem__)]
    base, aim, stage = (
        profile.stat(f"skill.{skill.id}"),
        profile.stat("skill.attune"),
        _stage(book, ranks[skill.id]),
    )
    die = skill.rank_die or book.numbers.default_rank_die
    return Power(
        f"invocation.{invocation.id}",
        invocation.name,
        invocation,
        False,
        ("invocations", invocation.id),
        rank,
        rank,
        ranks[skill.id],
        stage,
        base.plus(invocation.name, Term("invocation rank", rank, "bought")),
        aim,
        _save_cr(book, aim),
        _amount(invocation.damage, stage, rank, die),
        _amount(invocation.healing, stage, rank, die),
    )


def opens_special_ability(book: Rulebook, entry: Perk) -> bool:
    feature = book.find(entry.counts_as) if entry.counts_as else entry
    return isinstance(feature, Feature) and feature.opens == "special-ability"


def suggested_names(book: Rulebook, entry: Perk) -> list[str]:
    """For a choice that names a special ability: the invocations, whose numbers it would take."""
    if not opens_special_ability(book, entry) or (entry.choice and entry.choice.among):
        return []
    return sorted(invocation.name for invocation in book.invocations.values())


def special_ability_sources(profile: Profile) -> Iterator[tuple[str, Stack]]:
    """The name of each special ability, and what opens it."""
    for stack in profile.stacks:
        holding = stack.first
        if opens_special_ability(profile.book, holding.entry):
            yield from (
                (name, stack) for name in (holding.chosen if holding.choice else (holding.entry.name,))
            )


def special_ability_names(profile: Profile) -> dict[str, str]:
    """The special abilities that the character's features open, by their names without case."""
    return {name.casefold(): name for name, _ in special_ability_sources(profile)}


def _special_abilities(profile: Profile) -> Iterator[Power]:
    book, bought = profile.book, profile.character.special_abilities
    for folded, name in special_ability_names(profile).items():
        key = next((key for key in bought if key.strip().casefold() == folded), name)
        rank = 1 + max(bought.get(key, 0), 0)
        invocation, ability, stage = (
            book.invocation_names.get(folded),
            _own_ability(profile),
            _stage(book, rank),
        )
        check = ability.plus(name, Term("rank", rank, "rank"), whole=True)
        for term in action_terms(profile):
            check = check.plus(name, term)
        yield Power(
            f"special.{folded}",
            invocation.name if invocation else name,
            invocation,
            True,
            ("special_abilities", key),
            bought.get(key, 0),
            rank,
            rank,
            stage,
            check,
            check,
            _save_cr(book, check),
            _amount(invocation.damage if invocation else None, stage, rank, None),
            _amount(invocation.healing if invocation else None, stage, rank, None),
        )


def _own_ability(profile: Profile) -> Stat:
    """The key ability, or without one the best of those that could be it."""
    if profile.key_ability:
        return profile.stat("ability.key")
    options = dict.fromkeys(
        name for feature in profile.book.features.values() for name in feature.key_abilities
    )
    scores = [profile.stat(f"ability.{name}") for name in options]
    return max(scores, key=lambda stat: (stat.value is not None, stat.number))


def _stage(book: Rulebook, rank: int) -> int:
    return max(sum(rank >= step for step in book.numbers.stage_ranks), 1)


def _save_cr(book: Rulebook, aim: Stat) -> int | None:
    return None if aim.value is None else book.numbers.save_base + aim.value


def _amount(amount: Amount | None, stage: int, rank: int, rank_die: int | None) -> str:
    """Dice that grow by stage also gain one die per invocation rank."""
    if amount is None:
        return ""
    times = {"stage": stage, "rank": rank, None: 1}[amount.per]
    if not (listed := re.match(r"\s*(\d*)[dD](\d+)", amount.dice or "")):
        return str(amount.points * times)
    dice = Counter({int(listed[2]): int(listed[1] or 1) * times})
    if rank_die and amount.per == "stage":
        dice[rank_die] += rank
    return "+".join(f"{count}d{sides}" for sides, count in dice.items())
