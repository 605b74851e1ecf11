"""House rules, from the campaign file to the ledger, the verdict and the handout."""

import json
from io import BytesIO

import pytest
from pypdf import PdfReader

from tangent_builder.campaign.homebrew import carry
from tangent_builder.exchange.campaign_file import dump_campaign, parse_campaign
from tangent_builder.exchange.files import FileProblem
from tangent_builder.planning.suggested_cost import suggested_cost
from tangent_builder.reports.changes import campaign_changes, stale_copies
from tangent_builder.rulebook.amendments import house_numbers
from tangent_builder.rulebook.schema.perks import Feature
from tangent_builder.rules import evaluate
from tangent_builder.sheet.house_rules import render_house_rules
from tests.support import case, codes, plain

KNACK = {"id": "knack", "name": "Knack", "category": "karma", "bp": 4}
PACKS = [{"id": "ours", "features": [KNACK]}]


def campaign(**keys):
    return parse_campaign(json.dumps({"format": "tangent-campaign", "version": 1, **keys}).encode(), "c.json")


def test_a_category_and_an_allow_list_cover_homebrew():
    rules = campaign(packs=PACKS, banned=["category.karma"], only=["species.human", "item-kind.armor"])
    assert {"feature.knack", "feature.karmic-blessing", "species.mondi"} <= rules.banned
    assert not {"species.human", "feature.quick", "item.fists", "item.armored-long-coat"} & rules.banned
    carrier = plain(features=[{"id": "knack"}], homebrew={"features": [KNACK]})
    assert "banned" in codes(evaluate(carrier, campaign(banned=["category.karma"])))


def test_a_changed_price_is_paid_and_no_carried_copy_differs():
    usual, dear = campaign(packs=PACKS), campaign(packs=PACKS, prices={"feature.knack": 9})
    for rules in (usual, dear):
        character = carry(rules)(plain(species=None, features=[{"id": "knack"}]))
        before, after = evaluate(character, usual), evaluate(character, dear)
        assert after.ledger.spent - before.ledger.spent == 5
        assert codes(before) == codes(after)
        assert stale_copies(before) == stale_copies(after) == []


def test_a_trait_can_have_a_price_of_its_own():
    traits = campaign().book.origins["urban"].traits[:3]
    taken = plain(species=None, origin="urban", traits=[{"id": t.id, "from": "origin"} for t in traits])
    dear = campaign(prices={f"trait.{t.id}": bp for t, bp in zip(traits, (9, 5, 7), strict=True)})
    # Two are free, and the third is the cheapest: 5 BP, in place of 2.
    assert evaluate(taken, dear).ledger.spent - evaluate(taken, campaign()).ledger.spent == 3


def test_a_changed_number_is_paid():
    strong = plain(abilities={"strength": 2})
    spent = [evaluate(strong, campaign(numbers={"ability_bp": bp})).ledger.spent for bp in (5, 8)]
    assert spent[1] - spent[0] == 6


@pytest.mark.parametrize("end", ["least", "most"])
def test_the_rules_play_at_the_bounds(end):
    numbers = {key: getattr(each, end) for key, each in house_numbers().items()}
    rules = campaign(numbers=numbers)
    assert {key: rules.book.number(key) for key in numbers} == numbers
    assert evaluate(case("soldier"), rules).stat("health").number >= numbers["health_base"]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"numbers": {"abilty_bp": 4}}, "ability_bp"),
        ({"numbers": {"step_points": 0}}, "numbers.step_points should be from 1 to 20"),
        ({"prices": {"feature.quik": 4}}, "feature.quick"),
        ({"prices": {"feature.quick": -1}}, "should be from 0 to 999 BP"),
        ({"prices": {"origin.urban": 1}}, "has no single price"),
        ({"only": ["category.karmma"]}, "category.karma"),
    ],
)
def test_a_mistake_is_named(keys, said):
    with pytest.raises(FileProblem, match=said):
        campaign(**keys)


def test_the_rules_survive_the_file_and_are_told_and_printed():
    rules = campaign(pitch="<b>Rim</b>", rules="No PvP", prices={"feature.quick": 7}, numbers={"kit_cr": 20})
    rules = parse_campaign(dump_campaign(rules), "c.json")
    assert {title: lines for title, lines in campaign_changes(campaign(), rules).items() if lines} == {
        "Rules": ["Starting kit CR 15 → 20"],
        "The pitch now reads": ["<b>Rim</b>"],
        "New in the table rules": ["No PvP"],
        "Prices": ["Quick (feature): 3 BP → 7 BP"],
    }
    text = PdfReader(BytesIO(render_house_rules(rules))).pages[0].extract_text()
    assert all(words in text for words in ("<b>Rim</b>", "7 BP, in place of 3 BP", "20, in place of 15"))


def test_a_suggested_cost_grows_with_the_effect():
    def cost(*effects):
        estimate = suggested_cost("feature", Feature.model_validate({**KNACK, "effects": effects}))
        return estimate and estimate.price.amount

    # The book's features give +2 to a skill for 3 BP.
    assert [cost(), *(cost({"to": "skill.stealth", "add": add}) for add in (2, 6))] == [None, 3, 9]
