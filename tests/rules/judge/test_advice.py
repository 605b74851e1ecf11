"""Notes on getting more for the same BP. Every number here is worked by hand."""

import pytest

from tangent_builder.planning.fixes import fixes_for
from tangent_builder.rules import evaluate
from tests.support import features, judged

# A Human has 10 points and Urban 20, for any skill. Here they are all spent.
FULL = {
    "species": {"history": 5, "nature": 5},
    "origin": dict.fromkeys(("science", "physics", "trade", "culture"), 5),
}
NIMBLE = dict.fromkeys(("acrobatics", "piloting", "stealth", "ballistic"), 3)
NO_FREE_PICKS = features("karmic-blessing", "benefit-identity", "benefit-wealth")


def advice(evaluation, step):
    return [finding for finding in evaluation.findings if (finding.code, finding.step) == ("advice", step)]


def nimble(ranks=None, **keys):
    skills = FULL | {"bp": NIMBLE | (ranks or {})}
    return judged(**{"skills": skills, "checks": {"reflex": 3}, "faction": None, "occupation": None} | keys)


def test_ranks_that_a_pool_could_pay_for():
    before = judged(skills=FULL | {"species": {"history": 8}, "bp": {"stealth": 3, "bluff": 4}})
    [note] = advice(before, "skills")
    # Merchant pays for Bluff, and Planetary takes a rank of History, which leaves Human 3 for Stealth.
    assert note.message.startswith("The same character could cost 7 BP less: the free points of")
    [fix] = fixes_for(before, note)
    after = evaluate(fix.edit(before.character))
    assert (fix.price, after.character.skills.bp, after.build.ranks) == (
        -7,
        {},
        before.build.ranks,
    )
    assert after.faults == advice(after, "skills") == []


def test_a_pool_that_does_not_list_the_skill_is_no_advice():
    assert (
        advice(judged(species=None, origin=None, faction=None, skills={"bp": {"stealth": 3}}), "skills") == []
    )


def test_an_ability_that_is_cheaper_than_its_skills_and_check():
    # Four ranks and two points of Reflex are 6 BP; Agility is 5.
    before = nimble()
    [note] = advice(before, "abilities")
    assert note.message.startswith("One more Agility saves 1 BP")
    [fix] = fixes_for(before, note)
    after = evaluate(fix.edit(before.character))
    assert (fix.price, after.character.abilities, after.character.checks) == (
        -1,
        {"agility": 1},
        {"reflex": 1},
    )
    assert after.character.skills.bp == dict.fromkeys(NIMBLE, 2)
    assert all(after.stats[key].number >= stat.number for key, stat in before.stats.items())


@pytest.mark.parametrize(
    "keys",
    [
        {"checks": {"reflex": 1}},
        {"abilities": {"agility": 4}},
        {"non_abilities": ["agility"]},
        {"ranks": {"stealth": 1}},
        {"ranks": {"stealth": 6}},
        {"ranks": {"ballistic": 2}, "features": features("two-weapon-fighting"), "abilities": {"agility": 2}},
    ],
    ids=["the same price", "at the limit", "a Non-Ability", "a last rank", "a tier", "a prerequisite"],
)
def test_no_trade_is_advised_that_gains_nothing_or_loses_something(keys):
    assert advice(nimble(**keys), "abilities") == []


def test_a_rank_that_must_stay_is_left_out_of_the_trade():
    before = nimble({"energy": 6})
    [note] = advice(before, "abilities")
    assert note.fix.edit(before.character).skills.bp["energy"] == 6


def test_an_unused_discount_is_named_once_with_features_that_can_be_taken():
    before = judged(
        occupation="soldier",
        features=NO_FREE_PICKS,
        abilities=dict.fromkeys(("stamina", "wisdom", "agility"), 2),
    )
    [note] = advice(before, "features")
    assert "Soldier" in note.message
    fixes = fixes_for(before, note)
    assert len(fixes) == 3
    for fix in fixes:
        assert 0 < fix.price < 3
        assert evaluate(fix.edit(before.character)).faults == before.faults


def test_no_discount_is_named_while_a_feature_is_free_or_no_bp_are_left():
    assert advice(judged(occupation="soldier"), "features") == []
    assert advice(judged(occupation="soldier", features=NO_FREE_PICKS, vitality=140), "features") == []
