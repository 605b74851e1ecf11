"""All the actions of one round against one target."""

from collections import defaultdict

from tangent_builder.combat.resolution.scenario import Scenario
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.rulebook.rulebook import Rulebook

from .exact import Odds, odds_of

FIRST_ACTION_ONLY = {"aim": 0, "feint": False, "opening": None, "charge": None, "ram": None}
"""What a situation loses once its first attack is made."""


def later_action(scenario: Scenario, made: int, ap: int, defended: int | None = None) -> Scenario:
    """The attack that follows so many with that hand, with this much AP in the field.

    Each of those was defended, unless another count is given.
    """
    target = scenario.target
    field = target.field and target.field.model_copy(update={"ap": ap})
    changes = {"defended": made if defended is None else defended, "field": field}
    return scenario.model_copy(
        update={
            "attack": scenario.attack.model_copy(update={"action": made + 1}),
            "target": target.model_copy(update=changes),
        }
    )


def mean_of_round(
    book: Rulebook, first: Scenario, actions: int, off_hand: Scenario | None = None, off_hand_actions: int = 0
) -> float:
    """The mean damage of so many actions, as defenses run out and the field drains. Raises ScenarioError."""
    later = first.model_copy(update={"attack": first.attack.model_copy(update=FIRST_ACTION_ONLY)})
    plan = [(later if made else first, made) for made in range(actions)]
    if off_hand:
        plan += [(off_hand, made) for made in range(off_hand_actions)]
    chance_of_ap, mean = {first.target.field.ap if first.target.field else 0: 1.0}, 0.0
    for defended, (scenario, made) in enumerate(plan):
        after: dict[int, float] = defaultdict(float)
        known: dict[tuple[int, int], Odds] = {}
        for ap, chance in chance_of_ap.items():
            strike = Strike(book, later_action(scenario, made, ap, defended))
            guard = strike.guard()
            if (shield := (guard.field_dr, guard.absorbs)) not in known:
                known[shield] = odds_of(strike, guard)
            odds = known[shield]
            mean += chance * odds.mean
            after[ap] += chance * (1 - odds.landed)
            after[guard.ap_after(overcome=False)] += chance * odds.held
            after[guard.ap_after(overcome=True)] += chance * (odds.landed - odds.held)
        chance_of_ap = after
    return mean
