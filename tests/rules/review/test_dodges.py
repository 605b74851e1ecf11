"""A player's ways round the GM's word."""

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tangent_builder.rules.review.acceptance import remarking
from tangent_builder.rules.review.awards import given_award
from tangent_builder.rules.review.lines import lines_of
from tests.support import codes, plain

TYPED = {"points": 5, "date": "2026-01-01", "reason": "That bank job"}
GIVEN = TYPED | {"reason": "The heist", "game": "g"}


def ada(**keys):
    return plain(id="a", **keys)


def approving(character, campaign):
    evaluation = evaluate(character, campaign)
    for finding in evaluation.faults:
        campaign = campaign.deciding(decision_on(evaluation, finding, True))
    return campaign


@pytest.mark.parametrize("awards", [[TYPED, GIVEN], [GIVEN, TYPED], [TYPED | {"game": "none"}, GIVEN]])
def test_an_award_that_was_confirmed_and_then_given_counts_once_unless_the_gm_confirms_both(awards):
    given = given_award("g", ada(), 5, "2026-01-01", "The heist")
    campaign = approving(ada(awards=[TYPED]), core_campaign()).giving("g", [given])
    twice = ada(awards=awards)
    assert codes(evaluate(twice, campaign)) == ["gm-approval"]
    assert not codes(evaluate(twice, approving(twice, campaign)))


GUNS = [
    {"name": f"Gun {n}", "custom": {"kind": "weapon", "dice": f"{n}d10", "type": "piercing"}} for n in (9, 1)
]
PETS = [{"name": "Rex", "notes": "A dragon"}, {"name": "Tib", "notes": "A cat"}]


@pytest.mark.parametrize(("key", "things"), [("items", GUNS), ("companions", PETS)])
def test_a_veto_follows_its_thing_to_another_place_in_the_list(key, things):
    def line_at(character, index):
        return next(line for line in lines_of(evaluate(character)) if line.place == (key, index))

    def vetoed(character, campaign):
        return [each.place for each in evaluate(character, campaign).faults if each.code == "vetoed"]

    first, swapped = ada(**{key: things}), ada(**{key: things[::-1]})
    campaign = remarking(first, core_campaign(), line_at(first, 0), veto=True)
    assert vetoed(swapped, campaign) == [(key, 1)]
    assert not vetoed(swapped, remarking(swapped, campaign, line_at(swapped, 1), veto=False))


def test_a_vetoed_specialization_stays_vetoed_in_other_capitals():
    first, respelt = (ada(specializations={"melee": {name: 1}}) for name in ("Knives", "KNIVES "))
    line = next(line for line in lines_of(evaluate(first)) if line.place[0] == "specializations")
    assert "vetoed" in codes(evaluate(respelt, remarking(first, core_campaign(), line, veto=True)))
