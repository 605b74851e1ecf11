"""Take what it needs."""


import pytest

from tangent_builder.rules.evaluation import evaluate
from tangent_builder.rules.offers import Offer, augmentation_offers, feature_offers
from tangent_builder.rules.prerequisites import plan_for
from tangent_builder.rules.requirements import Status
from tests.support import case, codes, plain


def offer(evaluation, feature):
    return Offer(evaluation, evaluation.book.features[feature], "features")


def after(evaluation, plan):
    return evaluate(plan.edit(evaluation.character), evaluation.campaign)


@pytest.mark.parametrize("character", [plain(), case("soldier")], ids=["blank", "soldier"])
def test_every_plan_leaves_nothing_missing_and_costs_what_it_says(character):
    before, planned = evaluate(character), 0
    for each in (*feature_offers(before), *augmentation_offers(before)):
        lacking = any(standing.status is Status.UNMET for standing in each.requirements())
        if plan := plan_for(each):
            result, planned = after(before, plan), planned + 1
            assert lacking, each.entry.id
            assert set(codes(result)) <= {
                "gm-approval",
                "tech-level",
                "ability-max",
                "over-budget",
                "incomplete",
            }
            assert result.ledger.spent - before.ledger.spent == plan.price
            assert plan.steps[-1].startswith(f"Take {each.entry.name}")
            assert any(held.entry is each.entry for held in result.build.holdings)
    assert planned > 200
