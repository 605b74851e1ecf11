"""A correction to an earlier stage, and what the later ones report."""

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character import edits
from tangent_builder.exchange.readings import read_character
from tangent_builder.reports.diff import differences
from tangent_builder.rules import as_of, evaluate
from tangent_builder.rules.awards import remove_award
from tests.support import FAULTS, plain

COAT, PISTOL = {"id": "armored-long-coat"}, {"id": "heavy-pistol"}


def fault(name):
    return read_character(FAULTS / f"{name}.tangent.json")


def corrected(record, stage, *changes):
    for change in changes:
        then = as_of(record, core_campaign(), stage)
        record = then.rules.stage.record_with(change(then.character))
    return record


def swap(old, new):
    return {"points": 1, "spent": {"items": [new] if new else [], "removed": {"items": [old]}}}


def test_what_an_award_removed_stays_removed_when_it_is_corrected_at_creation():
    now = evaluate(
        corrected(
            fault("earlier-stage"),
            0,
            edits.put(("disadvantages", 0, "choice"), "stims"),
            edits.put(("items", 1, "name"), "Bess"),
            edits.put(("items", 0, "notes"), "Her father's"),
        )
    )
    # 150 + 5 awarded - 10 for Human. The Addiction gave 3, and took 3 to buy off.
    assert (now.ledger.left, now.character.disadvantages) == (145, ())
    assert [(each.name, each.notes) for each in now.character.items] == [("Greycoat", "Her father's")]


def test_a_correction_carries_through_a_chain_of_changes_from_any_stage():
    named = COAT | {"name": "Grey"}
    record = plain(awards=[{"points": 1, "spent": {"items": [COAT]}}, swap(COAT, named), swap(named, None)])
    assert evaluate(corrected(record, 1, edits.put(("items", 0, "notes"), "Warm"))).character.items == ()


def test_a_respelt_id_stays_given_up():
    record = plain(items=[{"id": "hevy-pistol"}], awards=[swap({"id": "hevy-pistol"}, None)])
    assert evaluate(corrected(record, 0, edits.put(("items", 0, "id"), "heavy-pistol"))).character.items == ()


def test_one_of_two_alike_is_given_up_whichever_is_named():
    record = plain(items=[PISTOL, PISTOL], awards=[swap(PISTOL, None)])
    for index in (0, 1):
        now = evaluate(corrected(record, 0, edits.put(("items", index, "name"), "Bess"))).character
        assert [each.name for each in now.items] == ["Bess"]


def test_an_entry_that_is_removed_and_taken_again_in_another_form_stays_given_up():
    again = edits.add_disadvantage("addiction", 3, picks=["stims"])
    record = corrected(fault("earlier-stage"), 0, edits.remove(("disadvantages", 0)), again)
    assert evaluate(record).character.disadvantages == ()


def test_removing_an_award_that_renamed_an_item_does_not_bring_it_back():
    named = COAT | {"name": "Grey"}
    record = plain(items=[COAT], awards=[swap(COAT, named), swap(named, None)])
    assert evaluate(remove_award(1, keep_purchases=False)(record)).character.items == ()


def test_a_fault_of_creation_is_not_hidden_by_a_like_one_that_lasts():
    about_items = [
        each.message for each in evaluate(fault("hidden-finding")).faults if each.place[0] == "items"
    ]
    assert [text.partition(" is a custom")[0] for text in about_items if "custom" in text] == [
        "At creation: Death Ray",
        "Gun",
    ]


def test_a_change_to_what_was_paid_for_a_revival_is_a_difference():
    found = differences(fault("revival-0"), fault("revival-10"), core_campaign().book)
    assert [(each.section, str(each)) for each in found] == [("Award 1", "Kept back for a revival 0 → 10")]


def test_a_level_named_at_creation_does_not_pass_to_the_award_that_lessened_it():
    moderate, minor = ({"id": "unlucky", "bp": bp} for bp in (6, 3))
    spent = {"disadvantages": [minor], "removed": {"disadvantages": [moderate]}}
    record = plain(disadvantages=[moderate], awards=[{"points": 3, "spent": spent}])
    now = evaluate(corrected(record, 0, edits.put(("disadvantages", 0, "level"), "Moderate")))
    assert [(each.bp, each.level) for each in now.character.disadvantages] == [(3, None)]
