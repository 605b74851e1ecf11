"""Becoming a caster and training as one: ruling C16."""

from tangent_builder.rulebook.rulebook import Rulebook
from tangent_builder.rulebook.schema.basics import Skill
from tangent_builder.rulebook.schema.powers import Invocation
from tangent_builder.rules import Evaluation
from tangent_builder.rules.build.holdings import Stack
from tangent_builder.rules.stats.powers.power import invocation_needs

from .obstacles import obstacle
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


def invocation_obstacle(evaluation: Evaluation, invocation: Invocation) -> str:
    """Why it cannot legally be learned now, or "" if it can."""
    return obstacle(
        evaluation.profile, f"invocation.{invocation.id}", invocation_needs(evaluation.book, invocation)
    )
