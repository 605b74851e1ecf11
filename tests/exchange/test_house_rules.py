"""House rules, from the campaign file to the ledger, the verdict and the handout."""

import json
from io import BytesIO

import pytest
from pypdf import PdfReader

from tangent_builder.campaign.homebrew import carry
from tangent_builder.exchange.campaign_file import dump_campaign, parse_campaign
from tangent_builder.exchange.files import FileProblem
from tangent_builder.planning.fixes import fixes_for
from tangent_builder.planning.offers import disadvantage_offers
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


def values(rules, disadvantage):
    return [(level.bp, level.up_to) for level in rules.book.disadvantages[disadvantage].levels]


@pytest.mark.parametrize(
    ("disadvantage", "lowest", "expected"),
    [
        ("addiction", 2, [(2, None), (4, None), (6, None)]),  # 3, 6, 9
        ("bodily-age", 3, [(6, None), (3, None), (3, None), (6, None)]),  # 10, 5, 5, 10
        ("adversary", 2, [(2, 4), (6, 10), (10, 14), (16, 20)]),  # 1-2, 3-5, 5-7, 8-10
        ("technologically-impaired", 500, [(500, None), (999, None), (999, None)]),
        ("mute", 0, [(0, None)]),
    ],
)
def test_the_values_of_a_disadvantage_keep_their_proportion(disadvantage, lowest, expected):
    assert values(campaign(prices={f"disadvantage.{disadvantage}": lowest}), disadvantage) == expected


def test_a_value_that_is_the_gms_to_set_starts_above_the_campaigns_price():
    rules = campaign(prices={"disadvantage.minority": 4})
    found = [codes(evaluate(plain(disadvantages=[{"id": "minority", "bp": bp}]), rules)) for bp in (4, 5)]
    assert ["gm-approval" in each for each in found] == [False, True]


def test_every_disadvantage_can_be_priced_and_taken_at_each_level():
    refs = [f"disadvantage.{key}" for key in campaign().book.disadvantages]
    rules = campaign(prices=dict.fromkeys(refs, 2))
    for offer in disadvantage_offers(evaluate(plain(), rules)):
        for level in offer.entry.levels:
            built = evaluate(offer.take(level=level)(plain()), rules).build
            (held,) = (each for each in built.holdings if each.entry is offer.entry)
            assert (held.level, held.bp) == (level, level.bp) or level.up_to


@pytest.mark.parametrize("level", [None, "Moderate", "moderate"])
def test_a_changed_price_turns_no_level_into_another(level):
    # 6 BP is Moderate as printed, and Major here.
    rules = campaign(prices={"disadvantage.unlucky": 2})
    before = evaluate(plain(disadvantages=[{"id": "unlucky", "bp": 6, "level": level}]), rules)
    (finding,) = (each for each in before.findings if each.code == "not-offered")
    assert finding.message.startswith(f'Unlucky is not offered as "{level or "Moderate"}" at 6 BP.')
    offered = {fix.label: evaluate(fix.edit(before.record), rules) for fix in fixes_for(before, finding)}
    assert {label: each.ledger.budget for label, each in offered.items() if "Make" in label} == {
        "Make it Moderate": 154,
        "Make it Major": 156,
    }
    # Nor on the way back to the printed rules.
    assert "not-offered" in codes(evaluate(offered["Make it Major"].record))
    assert evaluate(plain(disadvantages=[{"id": "unlucky", "bp": 4}]), rules).ledger.budget == 154


def test_the_players_are_told_the_whole_range_of_a_disadvantage():
    changes = campaign_changes(campaign(), campaign(prices={"disadvantage.unlucky": 2}))
    assert changes["Prices"] == ["Unlucky (disadvantage): 3 to 9 BP → 2 to 6 BP"]
