from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.campaign_file import dump_campaign, parse_campaign
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tests.brews import campaign_with, knack
from tests.support import codes, features, plain

STORY = campaign_with(
    features=[
        knack("heir", gm=True, repeat={"ranked": True}),
        knack("oath", choice={"kind": "text", "among": ["Crown"]}),
    ]
)
BLADE = {"name": "Blade", "custom": {"kind": "weapon", "dice": "1d8"}}
ROPE = {"name": "Rope", "custom": {}}


def deciding(keys, approved=True, comment="", campaign=STORY):
    """The campaign once every fault is decided, as it is read back from its file."""
    evaluation = evaluate(plain(**{"id": "kira"} | keys), campaign)
    assert evaluation.faults
    for fault in evaluation.faults:
        campaign = campaign.deciding(decision_on(evaluation, fault, approved, comment))
    return parse_campaign(dump_campaign(campaign), "campaign")


def verdict(keys, campaign):
    return evaluate(plain(**{"id": "kira"} | keys), campaign).verdict


def brewed(**keys):
    return {"features": features("knack"), "homebrew": {"features": [knack(**keys)]}}


@pytest.mark.parametrize(
    ("asked", "changed"),
    [
        ({"abilities": {"strength": 6}}, {"abilities": {"strength": 7}}),
        ({"abilities": {"strength": 6}}, {"abilities": {"agility": 6}}),
        ({"abilities": {"strength": 6}}, {"id": "oto"}),
        ({"vitality": 11}, {"vitality": 12}),
        ({"non_abilities": ["charisma"]}, {"non_abilities": ["wisdom"]}),
        ({"features": features("heir")}, {"features": features("heir", "heir")}),
        ({"features": features(("oath", "Guild"))}, {"features": features(("oath", "Cult"))}),
        ({"items": [BLADE]}, {"items": [BLADE | {"custom": {"kind": "weapon", "dice": "9d8"}}]}),
        ({"items": [BLADE]}, {"items": [BLADE | {"quantity": 50}]}),
        ({"items": [BLADE]}, {"items": [BLADE, BLADE]}),
        ({"companions": [{"name": "Rex"}]}, {"companions": [{"name": "Rex"}] * 2}),
        ({"size": "large"}, {"size": "huge"}),
        (brewed(), brewed(bp=0)),
        (brewed(), brewed(effects=[{"to": "karma", "add": 9}])),
    ],
)
def test_an_approval_holds_for_exactly_what_was_approved(asked, changed):
    campaign = deciding(asked)
    assert verdict(asked, STORY) == "needs-approval"
    assert verdict(asked, campaign) == "legal"
    assert verdict(asked | {"name": "Renamed", "checks": {"reflex": 1}}, campaign) == "legal"
    assert verdict(asked | changed, campaign) == "needs-approval"


def test_approvals_survive_reordering_and_unequipping():
    one, two = knack("one"), knack("two")
    asked = {
        "items": [BLADE, ROPE],
        "features": features("heir", "one"),
        "homebrew": {"features": [one, two]},
    }
    again = {
        "items": [ROPE, BLADE | {"equipped": False, "notes": "Chipped"}],
        "features": features("one", "heir"),
        "homebrew": {"features": [two, one | {"summary": ""}]},
    }
    assert verdict(again, deciding(asked)) == "legal"


def test_a_refusal_is_illegal_until_it_is_mended_or_overturned():
    asked = {"abilities": {"strength": 6}}
    campaign = deciding(asked, False, "Too strong.")
    [fault] = evaluate(plain(id="kira", **asked), campaign).faults
    assert (fault.severity, fault.comment) == ("illegal", "Too strong.")
    assert verdict({"abilities": {"strength": 4}}, campaign) == "legal"
    overturned = deciding(asked, campaign=campaign)
    assert (verdict(asked, overturned), len(overturned.decisions)) == ("legal", 1)


@pytest.mark.parametrize(
    "asked",
    [
        {"vitality": -1},
        {"budget": 999},
        {"companions": [{"name": "Rex", "fangs": 2}]},
        {"features": features("nothing")},
        {"homebrew": {"features": [{"id": "x"}]}},
    ],
)
def test_a_hard_rule_cannot_be_approved(asked):
    evaluation = evaluate(plain(id="kira", **asked), deciding(asked, comment="See me."))
    assert evaluation.faults
    assert {(f.severity, f.approved, f.comment) for f in evaluation.faults} == {("illegal", None, "See me.")}


def test_a_campaign_that_turns_strict_voids_approvals_of_its_limits():
    asked = {"abilities": {"strength": 6}}
    assert verdict(asked, replace(deciding(asked), strict=True)) == "illegal"


def test_a_pre_approved_entry_is_open_to_all_as_printed():
    campaign = replace(STORY, approved=frozenset({"feature.heir", "feature.oath"}))
    assert verdict({"id": "anyone", "features": features("heir")}, campaign) == "legal"
    assert verdict({"features": features(("oath", "Cult"))}, campaign) == "needs-approval"
    banning = replace(campaign, bans=frozenset({"feature.heir"}))
    [fault] = evaluate(plain(features=features("heir")), banning).faults
    assert (fault.code, fault.approved) == ("banned", None)


def test_a_custom_item_cannot_borrow_a_pre_approved_id():
    campaign = replace(core_campaign(), approved=frozenset({"item.buckler"}))
    assert codes(evaluate(plain(items=[BLADE | {"id": "buckler"}]), campaign)) == ["gm-approval"]


@pytest.mark.parametrize("key", ["features", "disadvantages", "augmentations"])
def test_an_empty_id_before_an_award_is_a_finding(key):
    assert "unknown-id" in codes(evaluate(plain(**{key: [{"id": ""}]}, awards=[{"points": 1}])))
