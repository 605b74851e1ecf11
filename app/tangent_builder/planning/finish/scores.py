"""Abilities, Vitality, Health and checks."""

from tangent_builder.rules.stats.health import points_for

from .draft import Draft
from .tuning import tuning


def buy_abilities(
    draft: Draft, order: list[str], most: int | None = None, *, all_round: bool = False
) -> None:
    """`all_round` goes on past what the concept asks for, to the limit in each."""
    limit = draft.rules.limits.ability
    rungs = [(order[place], score) for place, score in tuning().ability_ladder if place < len(order)]
    if all_round:
        rungs += [(name, score) for score in range(1, min(limit, draft.left) + 1) for name in order]
    goals = [(("abilities", name), min(score, limit)) for name, score in rungs]
    draft.raise_to(goals, draft.rules.prices.ability, most)


def buy_hardiness(draft: Draft, share: float) -> None:
    """Vitality and Health in step, to this share of what the campaign lets one buy."""
    numbers, limits = draft.book.numbers, draft.rules.limits
    steps = {
        key: int(share * ((limit - points_for(draft.now.profile, key, 0)) // numbers.step_points))
        for key, limit in (("vitality", limits.vitality), ("health", limits.health))
    }
    goals = [
        ((key,), min(step, most)) for step in range(1, max(steps.values()) + 1) for key, most in steps.items()
    ]
    draft.raise_to(goals, draft.rules.prices.step)


def buy_checks(draft: Draft) -> None:
    """Takes all that is left, the weakest check first."""
    each, values = (
        draft.rules.prices.check,
        {name: draft.now.stat(f"check.{name}").value for name in draft.book.checks},
    )
    bought = draft.character.checks
    usable = {name: value for name, value in values.items() if value is not None and bought.get(name, 0) >= 0}
    order = sorted(usable, key=usable.__getitem__)
    rounds = range(1, draft.left // max(len(order), 1) + 2)
    draft.raise_to(
        ((("checks", name), bought.get(name, 0) + more) for more in rounds for name in order), each
    )
