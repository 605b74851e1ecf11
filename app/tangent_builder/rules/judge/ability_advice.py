"""Where one more point of an ability would cost less than the ranks and check points that it replaces."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tangent_builder.campaign.findings import Code, Finding, Fix
from tangent_builder.character.edits import combine, set_ability, set_check, set_ranks
from tangent_builder.rulebook.schema.mechanics import CHOICE, NeedsEntry, NeedsRanks
from tangent_builder.rules.stats.prerequisites import applicable, flattened
from tangent_builder.rules.stats.profile import Profile
from tangent_builder.text import counted, either

if TYPE_CHECKING:
    from tangent_builder.rules.evaluation import Evaluation


def cheaper_by_ability(evaluation: Evaluation) -> Iterator[Finding]:
    character, profile = evaluation.character, evaluation.profile
    for ability in evaluation.book.abilities:
        bought = character.abilities.get(ability, 0)
        if ability not in profile.non_abilities and 0 <= bought < evaluation.rules.limits.ability:
            yield from _trade(evaluation, ability)


def _trade(evaluation: Evaluation, ability: str) -> Iterator[Finding]:
    book, character, profile = evaluation.book, evaluation.character, evaluation.profile
    numbers, each, bought = book.numbers, evaluation.rules.prices, character.skills.bp
    rolled_with = (ability, "key") if ability == profile.key_ability else (ability,)
    skills = [
        skill
        for skill, ranks in sorted(bought.items())
        if ranks > 0 and skill in book.skills and book.skills[skill].ability in rolled_with
    ]
    checks = {
        check.id: min(points, numbers.check_per_ability)
        for check in book.checks.values()
        if check.ability == ability and (points := character.checks.get(check.id, 0)) > 0
    }
    beside_ranks = sum(checks.values()) * each.check - each.ability
    # Nearly every character stops here, so the dearer tests below are seldom paid for.
    if len(skills) * each.rank + beside_ranks <= 0:
        return
    skills = [skill for skill in skills if _can_spare_a_rank(profile, skill)]
    if (saved := len(skills) * each.rank + beside_ranks) <= 0:
        return
    edit = combine(
        set_ability(ability, character.abilities.get(ability, 0) + 1),
        *(set_ranks("bp", skill, bought[skill] - 1) for skill in skills),
        *(set_check(check, character.checks[check] - points) for check, points in checks.items()),
    )
    traded = evaluation.of(edit(character)).profile
    # Totals that read a rank and not its ability, and so could fall.
    keys = ("wealth", "essence", "defense", *(f"skill.{skill}" for skill in skills))
    if any(traded.stat(key).number < profile.stat(key).number for key in keys):
        return
    name = book.abilities[ability].name
    given_up = [f"a rank each of {either((book.skills[skill].name for skill in skills), 'and')}"] * bool(
        skills
    )
    given_up += [
        f"{counted(points, 'point')} of {book.checks[check].name}" for check, points in checks.items()
    ]
    message = f"One more {name} saves {saved} BP and lowers no total. It replaces {', and '.join(given_up)}."
    yield Finding(
        Code.ADVICE, "abilities", ("abilities", ability), message, Fix(f"Trade for {name}", edit), ability
    )


def _can_spare_a_rank(profile: Profile, skill_id: str) -> bool:
    book, rank = profile.book, profile.build.ranks[skill_id]
    numbers, skill = book.numbers, book.skills[skill_id]
    steps = {
        1,
        numbers.supporting_rank,
        *numbers.tier_limit_ranks,
        *numbers.stage_ranks,
        *numbers.wealth_step_ranks,
    }
    levels = (0, *profile.character.specializations.get(skill_id, {}).values())
    if rank in steps or any(book.tier(rank + more) is not book.tier(rank + more - 1) for more in levels):
        return False
    # A parry takes the rank without its ability (A2), as a detection does (C6).
    parries = skill_id == book.combat.parry_skill and rank > profile.build.ranks[book.combat.defense_skill]
    return not (parries or skill.detection or rank in _ranks_asked_of(profile, skill_id))


def _ranks_asked_of(profile: Profile, skill: str) -> Iterator[int]:
    book, build = profile.book, profile.build
    askers = [(stack.first.entry.requires, next(iter(stack.first.chosen), "")) for stack in profile.stacks]
    askers += [(entry.requires, "") for entry in build.backgrounds.values()]
    askers += [(book.skills[other].requires, "") for other in +build.ranks if other in book.skills]
    for needs, pick in askers:
        for need in flattened(applicable(needs, pick)):
            if isinstance(need, NeedsRanks) and need.ranks_in.replace(CHOICE, pick) in book.skill_refs[skill]:
                yield need.min
            elif isinstance(need, NeedsEntry):
                yield need.skill_min
