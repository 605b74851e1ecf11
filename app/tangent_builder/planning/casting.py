"""Becoming a caster and training as one: ruling C16."""

from tangent_builder.character import edits
from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.stats.powers import invocation_needs
from tangent_builder.rules.stats.prerequisites import PrerequisiteStatus, check_prerequisites
from tangent_builder.rules.stats.ranks import lower_to
from tangent_builder.text import either

from .offers import Offer


def awakening(evaluation: Evaluation) -> Offer:
    """The feature that opens a discipline."""
    features = evaluation.book.features.values()
    return Offer(evaluation, next(f for f in features if f.key_abilities and f.choice), "features")


def special_ability_offer(evaluation: Evaluation) -> Offer:
    features = evaluation.book.features.values()
    return Offer(evaluation, next(f for f in features if f.opens == "special-ability"), "features")


def awakened(evaluation: Evaluation) -> dict[str, Stack]:
    """The open disciplines, and what opens each."""
    stacks = evaluation.profile.unequipped.held(f"feature.{awakening(evaluation).entry.id}")
    return {name: stack for stack in stacks for name in stack.first.chosen}


def casting_skills(book: Rulebook, discipline: str | None) -> list[Skill]:
    """Those of one discipline, or for None those that all disciplines share."""
    return [s for s in book.skills.values() if s.ability == "key" and (s.discipline or None) == discipline]


def train_to(evaluation: Evaluation, skill: str, rank: int) -> edits.Edit:
    """Spends the points left in pools that list the skill before any BP, and takes back BP first."""
    wanted = rank - evaluation.build.ranks[skill]
    if rank < 0:
        return edits.combine(lower_to(skill, 0), edits.set_ranks("bp", skill, rank))
    if wanted < 0:
        return lower_to(skill, rank)
    steps = []
    for pool in evaluation.pools.values():
        if pool.lists(skill) and (paid := min(wanted, pool.room(skill))) > 0:
            steps.append(edits.set_ranks(pool.kind, skill, pool.ranks.get(skill, 0) + paid))
            wanted -= paid
    bought = evaluation.character.skills.bp.get(skill, 0)
    return edits.combine(*steps, edits.set_ranks("bp", skill, bought + wanted))


def invocation_obstacle(evaluation: Evaluation, invocation: Invocation) -> str:
    """Why it cannot legally be learned now, or "" if it can."""
    if f"invocation.{invocation.id}" in evaluation.campaign.banned:
        return "Banned in this campaign"
    found = check_prerequisites(evaluation.profile, invocation_needs(evaluation.book, invocation), "")
    missing = [standing.text for standing in found if standing.status is PrerequisiteStatus.UNMET]
    return f"Needs {either(missing, 'and')}" if missing else ""
