"""Ruling P1. A plain character has spent 10 of 150 BP, on being human."""

from dataclasses import replace
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tangent_builder.campaign.campaign import Campaign, core_campaign
from tangent_builder.campaign.homebrew import carry
from tangent_builder.character import edits
from tangent_builder.character.advancement import FixedAtCreation
from tangent_builder.exchange.character_file import dump_character, parse_character
from tangent_builder.planning.finish import finish
from tangent_builder.planning.fixes import fixes_for
from tangent_builder.planning.offers import Offer
from tangent_builder.planning.purchase_plan import plan_for
from tangent_builder.reports.awards import history_lines
from tangent_builder.reports.diff import differences
from tangent_builder.rules import as_of, evaluate
from tangent_builder.rules.approvals import decision_on
from tangent_builder.rules.awards import confirmations, correct_award, history, remove_award
from tests.support import case, features, plain

CORE = core_campaign()
PENNILESS = replace(CORE, budget=10)
UNLUCKY = {"id": "unlucky", "bp": 6}


def award(points=5, **spent):
    return {"points": points, "spent": spent}


def melee(ranks):
    return {"skills": {"bp": {"melee": ranks}}}


def faults(record, campaign=CORE):
    """Each as its stage and code."""
    return [(entry.number, fault.code) for entry in history(record, campaign) for fault in entry.faults]


def balances(record, campaign=PENNILESS):
    return [entry.balance for entry in history(record, campaign)]


def confirming(record, campaign=CORE):
    now = evaluate(record, campaign)
    return reduce(Campaign.deciding, (decision_on(now, each, True) for each in confirmations(now)), campaign)


def verdict(record, campaign=CORE):
    return evaluate(record, confirming(record, campaign)).verdict


def offer(evaluation, feature):
    return Offer(evaluation, CORE.book.features[feature], "features")


SCORES = {
    "ability": lambda n: {"abilities": {"agility": n}},
    "check": lambda n: {"checks": {"reflex": n}},
    "skill": melee,
    "skill from two purses": lambda n: {"skills": {"bp": {"melee": 1}, "origin": {"melee": n - 1}}},
    "specialization": lambda n: {"specializations": {"melee": {"Swords": n}}},
    "invocation": lambda n: {"invocations": {"cull": n}},
    "special ability": lambda n: {"special_abilities": {"Glow": n}},
    "ranked feature": lambda n: {"features": features(*["karmic-blessing"] * n)},
    "vitality": lambda n: {"vitality": n},
    "health": lambda n: {"health": n},
    "tech level": lambda n: {"extra_tech_levels": n},
}


@pytest.mark.parametrize("bought", SCORES.values(), ids=SCORES)
def test_a_score_rises_one_step_with_each_award(bought):
    one, two = award(**bought(1)), award(**bought(2))
    assert "award-step" not in [code for _, code in faults(plain(awards=[one, one]))]
    assert [at for at, code in faults(plain(awards=[one, two, one])) if code == "award-step"] == [2]


def test_points_may_be_saved_but_not_borrowed():
    agility = {"abilities": {"agility": 1}}
    saver, borrower = (
        plain(awards=[award(3), award(3, **agility)]),
        plain(awards=[award(3, **agility), award(3)]),
    )
    assert (balances(saver), verdict(saver, PENNILESS)) == ([0, 3, 1], "legal")
    assert (balances(borrower), verdict(borrower, PENNILESS)) == ([0, -2, 1], "illegal")
    assert faults(borrower, PENNILESS) == [(1, "over-budget")]


def test_an_award_does_not_pay_for_creation():
    assert faults(plain(vitality=1, awards=[award()]), PENNILESS) == [(0, "over-budget")]


def test_a_loss_is_a_debt_or_is_paid_by_giving_up_as_much():
    owing = plain(awards=[award(-5), award(3), award(3, **melee(1))])
    assert (balances(owing), verdict(owing, PENNILESS)) == ([0, -5, -2, 0], "legal")
    assert faults(plain(awards=[award(-5), award(3, **melee(1))]), PENNILESS) == [(2, "over-budget")]
    for sold, found in ((1, []), (2, [(1, "out-of-range")])):
        assert (
            faults(plain(abilities={"agility": 2}, awards=[award(-5, abilities={"agility": -sold})])) == found
        )


def test_creation_keeps_its_limits_and_later_ranks_stop_at_twenty():
    assert verdict(plain(**melee(11), awards=[award(**melee(1))] * 9)) == "legal"
    assert faults(plain(**melee(11), awards=[award(**melee(1))] * 10)) == [(10, "rank-cap")]
    early = plain(**melee(12), awards=[award()])
    assert (faults(early), verdict(early)) == ([(0, "rank-cap")], "illegal")
    assert verdict(plain(abilities={"agility": 4}, awards=[award(abilities={"agility": 1})])) == "legal"
    assert verdict(plain(abilities={"agility": 5}, awards=[award()])) == "needs-approval"


def test_a_prerequisite_is_judged_when_it_was_bought():
    dodge, agility = award(features=features("dodge")), award(abilities={"agility": 1})
    assert verdict(plain(awards=[agility, dodge])) == "legal"
    late = evaluate(plain(awards=[dodge, agility]))
    assert late.faults[0].message.startswith("At award 1: Dodge needs Agility 1")
    assert fixes_for(late, late.faults[0]) == []


def test_buying_off_a_disadvantage_takes_points_and_a_later_one_gives_none():
    off, on = award(10, removed={"disadvantages": [UNLUCKY]}), award(0, disadvantages=[UNLUCKY])
    record = plain(disadvantages=[UNLUCKY], awards=[off, on, off])
    assert balances(record) == [6, 10, 10, 20]
    assert [(p.label.split(": ")[1], p.cost) for e in history(record, CORE)[1:] for p in e.purchases] == [
        ("bought off", 6),
        ("taken on", 0),
        ("bought off", 0),
    ]


@pytest.mark.parametrize(("bp", "balance"), [(9, 6), (3, 3)])
def test_a_disadvantage_made_worse_gives_nothing_and_eased_costs_the_difference(bp, balance):
    change = award(0, removed={"disadvantages": [UNLUCKY]}, disadvantages=[UNLUCKY | {"bp": bp}])
    assert balances(plain(disadvantages=[UNLUCKY], awards=[change])) == [6, balance]


@pytest.mark.parametrize(
    "spent",
    [
        {"abilities": {"agility": -1}},
        {"checks": {"reflex": -1}},
        {"vitality": -1},
        melee(-1),
        {"removed": {"features": features("karmic-blessing")}},
    ],
)
def test_nothing_bought_earlier_is_refunded(spent):
    start = {"abilities": {"agility": 2}, "checks": {"reflex": 1}, "vitality": 1, **melee(2)}
    record = plain(**start, features=features("karmic-blessing"), awards=[award(**spent), award()])
    assert (faults(record), verdict(record)) == ([(1, "out-of-range")], "illegal")


def test_the_history_prices_each_purchase():
    record = plain(awards=[award(9, abilities={"agility": 1}, vitality=1, **melee(1))])
    entry = history(record, PENNILESS)[1]
    assert entry.purchases == (("Agility +1", 5), ("Vitality +5", 1), ("Melee +1", 1))
    assert (entry.spent, entry.balance) == (7, 2)


def test_a_corrected_award_judges_the_later_ones_again():
    record = plain(awards=[award(4), award(1, abilities={"agility": 1})])
    assert faults(record, PENNILESS) == []
    assert faults(correct_award(1, 3, "", "")(record), PENNILESS) == [(2, "over-budget")]


def test_removing_an_award_hands_its_purchases_on():
    record = plain(awards=[award(**melee(1)), award(vitality=1, **melee(1))])
    for number in (1, 2):
        assert remove_award(number)(record) == plain(awards=[award(vitality=1, **melee(2))])
    assert remove_award(1)(plain(awards=[award(**melee(1))])) == plain(**melee(1))
    assert remove_award(2, keep_purchases=False)(record) == plain(awards=[award(**melee(1))])


def test_a_confirmation_is_bound_to_the_award_and_not_to_its_use():
    campaign = confirming(
        plain(awards=[award(2), award(3)]), replace(CORE, approved=frozenset({"feature.dodge"}))
    )

    def confirmed(*awards):
        return [entry.confirmed for entry in history(plain(awards=awards), campaign)[1:]]

    assert confirmed(award(2), award(3, **melee(1))) == [True, True]
    assert confirmed(award(9), award(3)) == [None, True]
    assert confirmed(award(3), award(3)) == [True, None]


def test_unknown_keys_in_spent_are_reported_where_they_are_and_kept():
    record = plain(awards=[award(vitalty=1, species="elf"), award()])
    now = evaluate(record, confirming(record))
    assert [fault.path for fault in now.faults] == ["awards[0].spent.vitalty", "awards[0].spent.species"]
    assert 'Did you mean "vitality"?' in now.faults[0].message
    assert (fixes_for(now, now.faults[0]), faults(record)) == ([], [(1, "unknown-key")] * 2)
    assert parse_character(dump_character(now.record), "file") == record


def test_backgrounds_are_fixed_at_creation():
    now = evaluate(plain(awards=[award()]))
    with pytest.raises(FixedAtCreation):
        now.rules.stage.record_with(edits.set_background("origin", "rural")(now.character))


def test_offers_plans_and_fixes_keep_to_the_one_step():
    blessed = award(features=features("karmic-blessing"))
    assert offer(evaluate(plain(awards=[blessed])), "karmic-blessing").obstacle.startswith("Already raised")
    now = evaluate(plain(awards=[blessed, award()]))
    assert offer(now, "karmic-blessing").obstacle == ""
    assert plan_for(offer(now, "dodge")).steps == ["Raise Agility to 1", "Take Dodge"]
    assert plan_for(offer(now, "ambidextrous")) is None
    old = evaluate(plain(features=features("ambidextrous"), awards=[award()]))
    assert fixes_for(old, old.faults[0]) == []


def test_finishing_spends_the_last_award_and_no_earlier_stage():
    start = finish(plain(), CORE)
    record = start.model_copy(update={"awards": plain(awards=[award(2), award(12)]).awards})
    done = finish(record, CORE)
    assert edits.put(("awards", 1, "spent"), None)(done) == record
    assert (balances(done, CORE), verdict(done)) == ([0, 2, 0], "legal")


def test_homebrew_that_was_used_at_any_stage_is_carried():
    trinket = {"id": "trinket"}
    carried = {
        "features": [{"id": name, "name": name, "category": "general"} for name in ("trinket", "idle")]
    }
    awards = [award(features=[trinket]), award(removed={"features": [trinket]})]
    kept = carry(CORE)(plain(homebrew=carried, awards=awards)).homebrew
    assert [entry["id"] for entry in kept["features"]] == ["trinket"]


def test_a_diff_lists_purchases_by_award():
    old = plain(**melee(2), awards=[award(2)])
    new = plain(**melee(2), awards=[award(2, vitality=1), award(3, **melee(1))])
    assert [(each.section, str(each)) for each in differences(old, new, CORE.book)] == [
        ("Award 1", "Vitality 30 → 35"),
        ("Award 2", "+ Given: 3 points"),
        ("Award 2", "Melee 2 → 3 (+1 BP)"),
    ]


def drop_first(key):
    return lambda build: edits.put((key,), getattr(build, key)[1:])(build)


NUMBERS = st.integers(-2, 6)
EDITS = st.one_of(
    st.builds(edits.set_ability, st.sampled_from(["agility", "wisdom"]), NUMBERS),
    st.builds(
        edits.set_ranks, st.sampled_from(["bp", "origin"]), st.sampled_from(["melee", "tactics"]), NUMBERS
    ),
    st.builds(edits.put, st.sampled_from([("health",), ("specializations", "melee", "Swords")]), NUMBERS),
    st.builds(edits.add_feature, st.sampled_from(["dodge", "rage"])),
    st.builds(edits.add_disadvantage, st.just("unlucky"), st.sampled_from([3, 6])),
    st.builds(drop_first, st.sampled_from(["features", "disadvantages", "traits"])),
)


@given(st.lists(st.tuples(st.integers(0, 3), EDITS), max_size=8))
def test_a_build_that_is_saved_at_any_stage_comes_back_the_same(steps):
    record = case("soldier").model_copy(update={"awards": plain(awards=[award()] * 3).awards})
    for number, edit in steps:
        then = as_of(record, CORE, number)
        build = edit(then.character)
        record = parse_character(dump_character(then.of(build).record), "file")
        again = as_of(record, CORE, number)
        assert differences(build, again.character, CORE.book) == []
        assert [each.character for each in again.past] == [each.character for each in then.past]
    for entry in history(record, CORE)[1:]:
        assert sum(purchase.cost for purchase in entry.purchases) == entry.spent


def test_after_creation_the_budget_is_in_points_and_no_disadvantage_is_suggested():
    said = {each.code: each.message for each in evaluate(plain(awards=[award(5)]), PENNILESS).findings}
    assert said["unspent"].startswith("5 points not spent")
    short = evaluate(plain(awards=[award(5)]), replace(CORE, budget=9))
    (over,) = (each.message for each in short.findings if each.code == "over-budget")
    assert over.endswith("Go to the creation stage and give back 1 BP.")


def test_giving_up_what_is_not_held_is_a_note_that_outlasts_its_award():
    awards = [award(6, removed={"disadvantages": [UNLUCKY, UNLUCKY]}), award()]
    (note,) = (
        f for f in evaluate(plain(disadvantages=[UNLUCKY], awards=awards)).findings if "removed" in f.place
    )
    assert (note.severity, note.path) == ("note", "awards[0].spent.removed.disadvantages[1]")
    assert "Award 1 gives up Unlucky" in note.message


@pytest.mark.parametrize("approved", [True, False])
def test_nobody_is_told_to_ask_for_what_is_decided(approved):
    record = plain(id="kira", abilities={"strength": 6}, awards=[award()])
    undecided = evaluate(record)
    asked = [finding for finding in undecided.findings if finding.negotiable]
    assert ["GM" in finding.message for finding in asked] == [True, True]
    campaign = reduce(Campaign.deciding, (decision_on(undecided, each, approved) for each in asked), CORE)
    decided = [finding for finding in evaluate(record, campaign).findings if finding.negotiable]
    assert ["GM" in finding.message for finding in decided] == [False, False]


def test_the_history_marks_what_is_illegal_apart_from_what_needs_approval():
    record = plain(abilities={"strength": 6}, awards=[award(**melee(3))])
    marks = [line.split()[0] for line in history_lines(evaluate(record)) if line.strip()]
    assert [mark for mark in marks if mark in "✗▲"] == ["▲", "✗"]
