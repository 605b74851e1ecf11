import json

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import carry, offering, with_packs
from tangent_builder.character.edits import put, set_ability
from tangent_builder.character.model import BACKGROUNDS
from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.exchange.pack_file import read_pack
from tangent_builder.planning.offers import Offer
from tangent_builder.planning.purchase_plan import plan_for
from tangent_builder.reports.diff import differences
from tangent_builder.rules import evaluate
from tests.brews import EXAMPLE, campaign_with, knack, pack
from tests.support import codes, features, plain


def built_in(campaign, **keys):
    return parse_character(dump_character(carry(campaign)(plain(**keys))), "sent")


def price(character, campaign=None):
    """Of its features, with no background to make one free or cheaper."""
    return evaluate(character.model_copy(update=dict.fromkeys(BACKGROUNDS)), campaign).ledger.costs[
        "features"
    ]


def test_a_character_carries_what_it_uses_and_what_that_brings_and_no_more():
    campaign = with_packs(core_campaign(), [read_pack(EXAMPLE)])
    character = built_in(campaign, species="drifter")
    carried = {table: [entry["id"] for entry in entries] for table, entries in character.homebrew.items()}
    assert carried == {"species": ["drifter"], "features": ["void-sense"]}
    assert codes(evaluate(character, campaign)) == []
    elsewhere = evaluate(character)
    # Reflex is 2 + 2 x Agility 1, and Void Sense adds 2.
    assert (elsewhere.stat("initiative").value, elsewhere.ledger.spent) == (6, 12)
    assert codes(elsewhere) == ["gm-approval"]
    assert carry(campaign)(put(("species",), "human")(character)).homebrew == {}


def test_a_skill_named_only_by_a_custom_weapon_is_carried():
    campaign = campaign_with(skills=[{"id": "whip", "name": "Whip", "group": "combat", "ability": "agility"}])
    character = built_in(campaign, items=[{"name": "Lash", "custom": {"kind": "weapon", "skill": "whip"}}])
    assert codes(evaluate(character)) == ["gm-approval"]


def test_removing_a_pack_and_adding_it_back_loses_nothing():
    campaign = campaign_with(features=[knack()])
    character = built_in(campaign, features=features("knack"))
    edited = carry(core_campaign())(set_ability("agility", 1)(character))
    reopened = parse_character(dump_character(edited), "saved")
    assert price(reopened) == 3
    assert carry(campaign)(reopened) == set_ability("agility", 1)(character)
    assert codes(evaluate(reopened, campaign)) == []


def test_the_gms_price_counts_and_the_difference_is_reported():
    character = built_in(campaign_with(features=[knack(bp=3)]), features=features("knack"))
    campaign = campaign_with(features=[knack(bp=5)])
    evaluation = evaluate(character, campaign)
    assert price(character, campaign) == 5
    [fault] = evaluation.faults
    assert fault.code == "homebrew-differs"
    assert "bp is 5, not 3" in fault.message
    assert codes(evaluate(fault.fix.edit(character), campaign)) == []


@pytest.mark.parametrize("carried", [True, False])
def test_a_players_own_pack_needs_approval(carried):
    campaign = offering(core_campaign(), [pack(features=[knack()])])
    keys = {"features": features("knack")}
    [fault] = evaluate(built_in(campaign, **keys) if carried else plain(**keys), campaign).faults
    assert (fault.code, fault.subject) == ("gm-approval", "knack")
    assert codes(evaluate(plain(), campaign)) == []


def test_a_players_own_pack_redefines_nothing():
    campaign = offering(campaign_with(features=[knack(bp=5)]), [pack(features=[knack(bp=1)])])
    assert price(plain(features=features("knack")), campaign) == 5


@pytest.mark.parametrize(
    ("homebrew", "said"),
    [
        ({"features": [knack(bp="dear")]}, 'Feature "knack": bp should be a whole number'),
        ({"features": [knack(grants=[{"entry": "skill.melee"}])]}, "grants[0].entry should be"),
        ({"sizes": []}, '"sizes" is not a table'),
        ({"name": []}, "name should be text"),
    ],
)
def test_carried_homebrew_that_cannot_be_used_is_illegal_and_is_kept(homebrew, said):
    character = plain(homebrew=homebrew)
    [fault] = evaluate(character).faults
    assert (fault.code, fault.severity) == ("bad-homebrew", "illegal")
    assert said in fault.message
    assert json.loads(dump_character(carry(core_campaign())(character)))["homebrew"] == homebrew


def test_no_plan_is_found_for_what_only_more_of_itself_could_give():
    greedy = knack(requires=[{"stat": "karma", "min": 900}], effects=[{"to": "karma", "add": 1}])
    evaluation = evaluate(plain(), campaign_with(features=[greedy | {"repeat": {"ranked": True}}]))
    assert plan_for(Offer(evaluation, evaluation.book.features["knack"], "features")) is None


def test_a_diff_names_homebrew_plainly():
    old = plain(features=features("gone"), homebrew={"features": [knack("gone"), knack()]})
    new = plain(homebrew={"features": [knack(bp=1), knack("fresh")]})
    assert [str(each) for each in differences(old, new, evaluate(new).book)] == [
        "− Gone",
        "− Gone (feature)",
        "Knack (feature): bp 3 → 1",
        "+ Fresh (feature)",
    ]
