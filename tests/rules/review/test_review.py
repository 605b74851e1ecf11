"""Ruling P7, vetoes, and awards that the GM gives."""

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.edits import (
    add_feature,
    add_item,
    combine,
    put,
    set_ability,
    set_background,
    set_ranks,
)
from tangent_builder.character.model import Award, TakenItem
from tangent_builder.exchange.campaign_file import dump_campaign, parse_campaign
from tangent_builder.library.handouts import handout
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tangent_builder.rules.review.acceptance import accepting, remarking, reopening, sending_back, status_of
from tangent_builder.rules.review.awards import given_award, unclaimed
from tangent_builder.rules.review.lines import lines_of
from tests.support import plain

SPENT = {"points": 5, "spent": {"skills": {"bp": {"melee": 1}}}}
ADA = plain(
    id="a",
    name="Ada",
    abilities={"strength": 5},
    skills={"bp": {"melee": 4}},
    items=[{"id": "knife"}],
    awards=[SPENT],
)
CORE = core_campaign()


def codes(character, campaign):
    """The desk's campaign and the file that is handed out agree."""
    found, handed = (
        [str(each.code) for each in evaluate(character, rules).faults]
        for rules in (campaign, parse_campaign(dump_campaign(handout(campaign)), "file"))
    )
    assert found == handed
    return found


def accepted(character, campaign=CORE):
    return accepting(evaluate(character, campaign), campaign)


def awarded(character, **keys):
    return put(("awards",), (*character.awards, Award.model_validate(keys)))(character)


def test_accepting_approves_what_is_open():
    assert (codes(ADA, CORE), status_of(ADA, CORE)) == (["ability-max", "gm-approval"], "Not reviewed")
    assert (codes(ADA, accepted(ADA)), status_of(ADA, accepted(ADA))) == ([], "Accepted")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (set_background("species", "kheen"), "species at creation"),
        (combine(set_ranks("bp", "melee", 3), add_item("club")), "items and skills at creation"),
        (put(("awards", 0, "spent", "skills", "bp"), {"stealth": 1}), "skills with award 1"),
        (put(("awards",), ()), "award 1 is gone"),
    ],
)
def test_a_change_to_an_accepted_stage_needs_approval_until_it_is_accepted_again(edit, words):
    campaign, changed = accepted(ADA), edit(ADA)
    (finding,) = [
        each for each in evaluate(changed, campaign).faults if each.code == "changed-since-accepted"
    ]
    assert finding.fact == f"Changed since the GM accepted it: {words}."
    assert "changed-since-accepted" in codes(changed, campaign)
    assert codes(changed, accepted(changed, campaign)) == []
    assert "changed-since-accepted" not in codes(changed, reopening(changed, campaign))


def test_names_notes_equipping_and_later_awards_are_free():
    campaign, now = accepted(ADA), evaluate(ADA)
    unequipped = now.of(put(("items", 0, "equipped"), False)(now.character)).record
    relabelled = combine(
        put(("name",), "Ida"), put(("backstory",), "Long"), put(("items", 0, "name"), "Fang")
    )(ADA)
    assert codes(unequipped, campaign) == codes(relabelled, campaign) == []
    assert codes(awarded(ADA, points=3, spent={"checks": {"might": 1}}), campaign) == ["gm-approval"]


def test_an_award_that_was_accepted_unspent_can_still_be_spent():
    campaign = accepted(awarded(ADA, points=3))
    assert codes(awarded(ADA, points=3, spent={"checks": {"might": 1}}), campaign) == []


def test_a_loss_that_was_accepted_cannot_be_deleted_unseen():
    assert codes(ADA, accepted(awarded(ADA, points=-3))) == ["changed-since-accepted"]


def test_an_approved_change_does_not_outlast_the_next_acceptance():
    first, second = (set_ranks("bp", "melee", rank)(ADA) for rank in (3, 2))
    then = evaluate(first, accepted(ADA))
    campaign = then.campaign.deciding(decision_on(then, then.faults[0], True))
    assert codes(first, campaign) == []
    assert codes(first, accepted(second, campaign)) == ["changed-since-accepted"]


def test_a_legal_character_can_be_sent_back_until_it_changes():
    legal = plain(id="a")
    campaign, mended = sending_back(legal, CORE, "Give her a past."), put(("backstory",), "Born.")(legal)
    assert (codes(legal, campaign), evaluate(legal, campaign).faults[0].comment) == (
        ["sent-back"],
        "Give her a past.",
    )
    assert (codes(mended, campaign), status_of(mended, campaign)) == ([], "Resubmitted")
    assert codes(plain(id="b"), campaign) == []


@pytest.mark.parametrize(
    ("key", "dodge", "mend"),
    [
        ("ability.strength", set_ability("strength", 4), set_ability("strength", 2)),
        ("skill.melee", set_ranks("bp", "melee", 5), set_ranks("bp", "melee", 3)),
        ("item.knife", put(("items", 0, "name"), "Spoon"), put(("items", 0), None)),
        ("feature.quick", add_feature("tough"), put(("features", 0), None)),
        ("name", add_feature("tough"), put(("name",), "Bo")),
    ],
)
def test_a_veto_holds_until_the_line_is_lowered_or_gone(key, dodge, mend):
    ada = plain(
        id="a",
        name="Ada",
        abilities={"strength": 3},
        skills={"bp": {"melee": 4}},
        items=[{"id": "knife"}],
        features=[{"id": "quick"}],
    )
    line = next(each for each in lines_of(evaluate(ada)) if each.key == key)
    campaign = remarking(ada, CORE, line, veto=True, comment="Not here.")
    assert ["vetoed" in codes(each, campaign) for each in (ada, dodge(ada), mend(ada))] == [True, True, False]
    commented = evaluate(ada, remarking(ada, campaign, line, veto=False, comment="Nice."))
    assert [(each.place, each.comment) for each in commented.findings if each.comment] == [
        (line.place, "Nice.")
    ]
    assert remarking(ada, campaign, line, veto=False).reviews == ()


def test_a_handout_says_nothing_of_whom_or_what():
    line = next(each for each in lines_of(evaluate(ADA)) if each.key == "item.knife")
    campaign = sending_back(ADA, remarking(ADA, accepted(ADA), line, veto=True, comment="Secret"), "Secret")
    campaign = campaign.giving(
        "g", [given_award("g", ADA, 5, "", "", loot=[TakenItem(id="helmet", notes="Secret")])]
    )
    text = dump_campaign(handout(campaign)).decode().casefold()
    assert not [word for word in ("secret", "knife", "helmet", '"ada"') if word in text]
    assert parse_campaign(dump_campaign(campaign), "file").awards == campaign.awards


BO = plain(id="b")
HEIST = CORE.giving(
    "g1", [given_award("g1", BO, 5, "2027-01-10", "The heist", loot=[TakenItem(id="heavy-sniper-rifle")])]
)


@pytest.mark.parametrize(
    ("typed", "claimed", "confirmed"),
    [
        ({"game": "g1", "points": 5}, True, True),
        ({"points": 5}, True, True),
        ({"points": 3, "revival": 2, "reason": "the  Heist"}, True, True),
        ({"points": 5, "date": "2027-01-12", "reason": "Bank job"}, True, True),
        ({"points": 6, "date": "2027-01-10"}, True, False),
        ({"game": "g1", "points": 50}, True, False),
        ({"points": 5, "date": "2027-01-03", "reason": "The chase"}, False, False),
        ({"points": 4}, False, False),
    ],
)
def test_a_given_award_is_confirmed_and_is_known_when_it_was_typed(typed, claimed, confirmed):
    character = awarded(BO, **typed)
    assert (not unclaimed(evaluate(character, HEIST)), not codes(character, HEIST)) == (claimed, confirmed)


def test_one_given_award_confirms_one_and_only_for_its_character():
    assert codes(awarded(awarded(BO, points=5), game="g1", points=5), HEIST) == ["gm-approval"]
    assert codes(awarded(plain(id="c"), game="g1", points=5), HEIST) == ["gm-approval"]
    assert unclaimed(
        evaluate(awarded(BO, points=5), accepted(awarded(BO, points=5)).giving("g1", HEIST.awards))
    ) == list(HEIST.awards)


def test_loot_is_approved_up_to_the_number_given():
    def looted(quantity):
        return awarded(
            BO, game="g1", points=5, spent={"items": [{"id": "heavy-sniper-rifle", "quantity": quantity}]}
        )

    assert (codes(looted(1), HEIST), codes(looted(2), HEIST)) == ([], ["wealth"])


def rex(*items):
    return [{"name": "Rex", "build": {"form": "predator", "items": items}}]


@pytest.mark.parametrize("item", [{"id": "knife"}, {"name": "Doom", "custom": {"kind": "gear"}}])
def test_a_veto_follows_an_item_to_a_companion_and_back(item):
    held, lent = plain(id="a", items=[item], companions=rex()), plain(id="a", companions=rex(item))
    for vetoed in (held, lent):
        (line,) = [each for each in lines_of(evaluate(vetoed)) if "items" in each.place]
        campaign = remarking(vetoed, CORE, line, veto=True)
        for moved in (held, lent):
            (finding,) = [each for each in evaluate(moved, campaign).faults if each.code == "vetoed"]
            assert "vetoed" in codes(moved, campaign)
            assert "vetoed" not in codes(finding.fix.edit(moved), campaign)


def changes(character, campaign):
    faults = evaluate(character, campaign).faults
    assert [each.code for each in faults] == codes(character, campaign)
    return [each.fact.partition(": ")[2] for each in faults if each.code == "changed-since-accepted"]


def test_the_items_of_an_unspent_award_are_locked_and_its_points_are_not():
    def bought(*items, **more):
        return awarded(ADA, points=3, spent={"items": [{"id": each} for each in items], **more})

    campaign = accepted(bought("club"))
    assert changes(bought("helmet"), campaign) == changes(bought(), campaign) == ["items with award 2."]
    assert changes(bought("helmet", "club", checks={"might": 1}), campaign) == changes(ADA, campaign) == []
    sold = accepted(bought(removed={"items": [{"id": "knife"}]}))
    assert changes(bought(), sold) == ["items with award 2."]


def test_a_changed_companion_is_no_change_at_creation():
    campaign, armed = accepted(plain(id="a", companions=rex())), rex({"id": "knife"})
    assert changes(plain(id="a", companions=armed), campaign) == ["its companions or vehicles."]
    assert changes(plain(id="a", companions=armed, health=1), campaign) == [
        "Health at creation; its companions or vehicles."
    ]


def test_a_finding_speaks_to_the_gm_whatever_stage_it_is_from():
    (finding, *_) = evaluate(plain(size="large")).faults
    assert finding.fact.startswith("A Large Human needs the GM's approval.")
    assert finding.for_gm.startswith("A Large Human needs your approval.")
    assert finding.prefixed("Rex: ").for_gm.startswith("Rex: A Large Human needs your approval.")
