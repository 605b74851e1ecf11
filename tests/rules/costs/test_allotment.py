from itertools import combinations_with_replacement, product
from random import Random

from tangent_builder.character.model import Character
from tangent_builder.rules import evaluate
from tangent_builder.rules.costs.allotment import PricedPurchase, cheapest
from tests.brews import campaign_with, knack


def every_share(purchase, naming):
    for picks in range(purchase.ranks + 1):
        for places in combinations_with_replacement(purchase.pick_costs, picks):
            yield from ([*places], [*places, naming])


def cost_of(purchase, share, naming):
    picked = [purchase.pick_costs[place] for place in share if place != naming]
    assert len(picked) <= purchase.ranks
    rest = purchase.named_cost if naming in share else purchase.cost
    return sum(picked) + (purchase.ranks - len(picked)) * rest


def test_it_agrees_with_trying_everything():
    for seed in range(600):
        dice = Random(seed)
        full = (dice.randint(1, 2), dice.randint(1, 2), dice.randint(0, 2))
        purchases = [
            PricedPurchase(
                dice.randint(1, 4),
                cost := dice.randint(0, 6),
                dice.randint(0, cost),
                {place: dice.randint(0, 3) for place in range(2) if dice.random() < 0.7},
            )
            for _ in range(dice.randint(0, 12))
        ]
        totals = {(): 0}
        for purchase in purchases:
            before, totals = totals, {}
            for (used, total), share in product(before.items(), every_share(purchase, 2)):
                now = tuple(sorted((*used, *share)))
                if all(now.count(place) <= count for place, count in enumerate(full)):
                    totals[now] = min(total + cost_of(purchase, share, 2), totals.get(now, 9_999))

        shares = cheapest(full[:2], full[2], purchases)
        used = tuple(sorted(place for share in shares for place in share))
        total = sum(cost_of(purchase, share, 2) for purchase, share in zip(purchases, shares, strict=True))
        assert used in totals
        assert (total, len(used)) == min((total, len(used)) for used, total in totals.items())


def test_the_most_picks_over_many_ranks():
    purchases = [PricedPurchase(15, 3, 2, dict.fromkeys(range(6), 0))] * 20
    shares = cheapest((2, 1, 2, 2, 2, 2), 4, purchases)
    # 11 ranks are free, and four other features are named, for 1 less on each of their 15 ranks.
    assert sum(cost_of(purchases[0], share, 6) for share in shares) == 900 - 33 - 60


def test_augmentations_pay_for_at_most_four_features():
    chip = {"name": "Chip", "category": "Enhanced", "bp": 1, "stage": "standard", "free_features": 1}
    chips, knacks = [chip | {"id": f"chip-{n}"} for n in range(6)], [knack(f"knack-{n}") for n in range(6)]
    character = Character(
        augmentations=[{"id": each["id"]} for each in chips], features=[{"id": each["id"]} for each in knacks]
    )
    found = evaluate(character, campaign_with(augmentations=chips, features=knacks))
    assert found.ledger.costs["features"] == 2 * 3
