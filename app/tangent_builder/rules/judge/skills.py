"""Skill ranks and their pools: rulings C7, C8 and C16."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix, removal
from tangent_builder.character.edits import combine, set_ranks
from tangent_builder.character.model import POOLS
from tangent_builder.rules.costs.pools import Pool
from tangent_builder.rules.stats.ranks import lower_to, rank_cap, set_pool_ranks
from tangent_builder.text import counted, either

from .common import banned, unmet

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def judge(evaluation: Evaluation) -> Iterator[Finding]:
    yield from _entries(evaluation)
    for pool in evaluation.pools.values():
        # An unknown background is reported already, and its pool cannot be known.
        if pool.giver or not evaluation.character.background(pool.kind):
            yield from _pool(evaluation, pool)
    yield from _totals(evaluation)


def _entries(evaluation: Evaluation) -> Iterator[Finding]:
    skills = evaluation.book.skills
    for pool in POOLS:
        for skill, ranks in evaluation.character.skills.of(pool).items():
            place = ("skills", pool, skill)
            if skill not in skills:
                yield evaluation.build.speller.unknown_id("skills", place, "skill", skill, skills)
            elif ranks < 0:
                message = f"{skills[skill].name} has {counted(ranks, 'rank')}; ranks cannot be sold."
                yield Finding(
                    Code.OUT_OF_RANGE,
                    "skills",
                    place,
                    message,
                    removal(place, label="Raise to 0"),
                    skill,
                    remedy="Raise it to 0",
                )


def _pool(evaluation: Evaluation, pool: Pool) -> Iterator[Finding]:
    place, skills = ("skills", pool.kind), evaluation.book.skills
    if pool.left < 0 and not pool.points:
        giver = f"{pool.giver} gives no skill points" if pool.giver else f"No {pool.kind} is chosen"
        message = f"{giver}, yet {counted(pool.spent, 'rank')} come from the {pool.kind} pool."
        yield Finding(
            Code.POOL_OVERSPENT,
            "skills",
            place,
            message,
            removal(place, label="Take them back"),
            remedy="Take them back",
        )
        return
    if pool.left < 0:
        message = f"{pool.giver} gives {pool.points} skill points, and {pool.spent} are spent."
        yield Finding(Code.POOL_OVERSPENT, "skills", place, message, remedy=f"Take back {-pool.left}")
    elif len(pool.shares) > 1 and pool.misplaced:
        message = (
            f"Some of the {counted(pool.points, 'point')} of {pool.giver} are for a shorter list of skills."
        )
        yield Finding(
            Code.POOL_OVERSPENT,
            "skills",
            place,
            message,
            remedy=f"Move {counted(pool.misplaced, 'point')} to that list",
        )
    elif pool.left:
        yield Finding(
            Code.UNUSED,
            "skills",
            place,
            f"{pool.giver} has {counted(pool.left, 'skill point')} left to spend.",
        )
    for skill, ranks in pool.ranks.items():
        if ranks > 0 and skill in skills and not pool.lists(skill):
            if pool.could_list(skill):
                way_out, fix = (
                    "Add it to the list with an open pick",
                    Fix("Add it", set_pool_ranks(pool, skill, ranks)),
                )
            else:
                way_out, fix = "Move them to a listed skill", removal((*place, skill), label="Take them back")
            message = (
                f"{skills[skill].name} has {counted(ranks, 'rank')} from {pool.giver}, "
                f"whose list does not have it."
            )
            yield Finding(
                Code.POOL_SKILL,
                "skills",
                (*place, skill),
                message,
                fix,
                skill,
                remedy=f"{way_out}, or buy them with BP",
            )


def _totals(evaluation: Evaluation) -> Iterator[Finding]:
    book, character = evaluation.book, evaluation.character
    last_payer = {
        skill: pool for pool in POOLS for skill, ranks in character.skills.of(pool).items() if ranks
    }
    high = []
    for skill_id, rank in sorted(evaluation.build.ranks.items()):
        if rank <= 0 or not (skill := book.skills.get(skill_id)):
            continue
        place = ("skills", last_payer.get(skill_id, "bp"), skill_id)
        if skill.requires or evaluation.build.banned:
            clear = Fix("Take the ranks back", combine(*(set_ranks(pool, skill_id, 0) for pool in POOLS)))
            yield from unmet(
                evaluation.profile, skill.requires, skill.name, "skills", place, skill_id, fix=clear
            )
            yield from banned(evaluation.build, f"skill.{skill_id}", skill.name, "skills", place, clear)
        cap, why = rank_cap(evaluation.profile, skill)
        if rank > cap:
            message = f"{skill.name} is at rank {rank} from all sources; {why} is {cap}."
            given = makeup.ranks.get(skill_id, 0) if (makeup := evaluation.rules.makeup) else 0
            fix = Fix(f"Lower to {cap}", lower_to(skill_id, cap - given))
            yield Finding(
                Code.RANK_CAP, "skills", place, message, fix, skill_id, remedy=f"Take back {rank - cap}"
            )
        elif rank > book.numbers.advised_rank and not evaluation.rules.advancing:
            high.append((skill, place))
    if high:
        names = either((skill.name for skill, _ in high), "and")
        message = (
            f"{names} {'is' if len(high) == 1 else 'are'} above rank {book.numbers.advised_rank}, "
            "which is advised only for what the concept rests on."
        )
        yield Finding(Code.HIGH_RANK, "skills", high[0][1], message, subject=high[0][0].id)
