"""Abilities, Vitality, Health and checks."""

from tangent_builder.rulebook.schema.archetypes import Archetype
from tangent_builder.rules.stats.health import points_for

from .draft import Draft
from .tuning import Ladder, tuning


def buy_abilities(
    draft: Draft, order: list[str], ladder: Ladder, most: int | None = None, *, all_round: bool = False
) -> None:
    """`all_round` goes on past what the concept asks for, to the limit in each."""
    limit = draft.rules.limits.ability
    rungs = [(order[place], score) for place, score in ladder if place < len(order)]
    if all_round:
        rungs += [(name, score) for score in range(1, min(limit, draft.left) + 1) for name in order]
    goals = [(("abilities", name), min(score, limit)) for name, score in rungs]
    draft.raise_to(goals, draft.rules.prices.ability, most)


def hardiness(draft: Draft, archetype: Archetype) -> dict[str, float]:
    """The shares of Vitality and Health that this one buys."""
    shares, priorities = tuning().hardiness, archetype.priorities
    return {
        "vitality": draft.dice.uniform(*shares[priorities.vitality]),
        "health": draft.dice.uniform(*shares[priorities.health]),
    }


def buy_hardiness(draft: Draft, shares: dict[str, float] | None = None, most: int | None = None) -> None:
    """Vitality and Health in step, to these shares of what the campaign lets one buy, or else all of it."""
    numbers, limits = draft.book.numbers, draft.rules.limits
    steps = {
        key: round(
            (shares[key] if shares else 1)
            * ((limit - points_for(draft.now.profile, key, 0)) // numbers.step_points)
        )
        for key, limit in (("vitality", limits.vitality), ("health", limits.health))
    }
    goals = [
        ((key,), min(step, goal)) for step in range(1, max(steps.values()) + 1) for key, goal in steps.items()
    ]
    draft.raise_to(goals, draft.rules.prices.step, most)


def buy_checks(draft: Draft, most: int | None = None) -> None:
    """The weakest check first."""
    each, values = (
        draft.rules.prices.check,
        {name: draft.now.stat(f"check.{name}").value for name in draft.book.checks},
    )
    bought = draft.character.checks
    usable = {name: value for name, value in values.items() if value is not None and bought.get(name, 0) >= 0}
    order = sorted(usable, key=usable.__getitem__)
    rounds = range(1, draft.left // max(len(order), 1) + 2)
    draft.raise_to(
        ((("checks", name), bought.get(name, 0) + more) for more in rounds for name in order), each, most
    )
