"""Take what it needs."""

from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.findings import Finding
from tangent_builder.planning.offers import Offer, augmentation_offers, feature_offers
from tangent_builder.planning.purchase_plan import plan_for, plan_to_meet
from tangent_builder.rulebook.schema.mechanics import NeedsAny, NeedsEntry, NeedsStat
from tangent_builder.rules import evaluate
from tangent_builder.rules.stats.prerequisites import PrerequisiteStatus
from tests.support import case, codes, features, judged, plain


def offer(evaluation, feature):
    return Offer(evaluation, evaluation.book.features[feature], "features")


def after(evaluation, plan):
    return evaluate(plan.edit(evaluation.character), evaluation.campaign)


@pytest.mark.trial
@pytest.mark.parametrize("character", [plain(), case("soldier")], ids=["blank", "soldier"])
def test_every_plan_leaves_nothing_missing_and_costs_what_it_says(character):
    before, planned = evaluate(character), 0
    for each in (*feature_offers(before), *augmentation_offers(before)):
        lacking = any(standing.status is PrerequisiteStatus.UNMET for standing in each.requirements())
        if plan := plan_for(each):
            result, planned = after(before, plan), planned + 1
            assert lacking, each.entry.id
            assert set(codes(result)) <= {
                "gm-approval",
                "tech-level",
                "wealth",
                "ability-max",
                "over-budget",
                "incomplete",
            }
            assert result.ledger.spent - before.ledger.spent == plan.price
            assert plan.steps[-1].startswith(f"Take {each.entry.name}")
            assert any(held.entry is each.entry for held in result.build.holdings)
    assert planned > 200


def test_a_chain_is_bought_from_the_bottom_up():
    before = judged()
    plan = plan_for(offer(before, "greater-disarm"))
    assert plan.steps == [
        "Raise Intellect to 2",
        "Take Combat Expertise",
        "Take Improved Disarm",
        "Take Greater Disarm",
    ]
    assert plan.price == 2 * 5 + 3 * 3 - 3  # A Human has one free feature.
    assert codes(after(before, plan)) == []


def test_the_choice_is_carried_down_the_chain():
    plan = plan_for(offer(judged(), "improved-evasiveness"), ["willpower"])
    taken = {(feature.id, feature.choice) for feature in plan.edit(plain()).features}
    assert taken == {("iron-will", None), ("evasiveness", "willpower"), ("improved-evasiveness", "willpower")}


def test_pools_pay_for_ranks_before_bp_do():
    before = judged(skills={"species": {"history": 10}, "origin": {"nature": 9, "science": 9}})
    plan = plan_for(offer(before, "crushing-blow"))
    assert "Raise Unarmed to rank 6 (4 from Human and 2 from Urban)" in plan.steps


def test_the_cheapest_branch_is_taken():
    # Ambidextrous for 3 BP, or Agility 4 for 5.
    before = judged(abilities={"agility": 3})
    agility, ambidextrous = NeedsStat(stat="ability.agility", min=4), NeedsEntry(has="feature.ambidextrous")
    finding = Finding(
        "prerequisite", "features", ("features",), "", needs=(NeedsAny(any=(agility, ambidextrous)),)
    )
    assert plan_to_meet(before, finding).steps == ["Take Ambidextrous"]


def test_the_best_ability_becomes_the_key_ability():
    before = judged(abilities={"wisdom": 1})
    result = after(before, plan_for(offer(before, "centering")))
    assert (result.character.key_ability, result.character.abilities) == ("wisdom", {"wisdom": 2})
    assert codes(result) == []


def test_a_plan_says_when_the_gm_must_agree():
    assert plan_for(offer(judged(), "heavy-augmentations")).needs_approval
    assert not plan_for(offer(judged(), "ambidextrous")).needs_approval


@pytest.mark.parametrize(
    ("keys", "feature"),
    [
        ({"abilities": {"agility": 2}}, "ambidextrous"),
        ({}, "ace-pilot"),
        ({"non_abilities": ["agility"]}, "ambidextrous"),
        ({"features": features("ambidextrous")}, "ambidextrous"),
    ],
    ids=["nothing missing", "past the rank cap", "a Non-Ability", "held already"],
)
def test_no_plan(keys, feature):
    assert plan_for(offer(judged(**keys), feature)) is None


def test_no_plan_goes_through_what_is_banned():
    campaign = replace(core_campaign(), bans=frozenset({"feature.combat-expertise"}))
    assert plan_for(offer(evaluate(plain(), campaign), "greater-disarm")) is None
