"""One-click fixes, and their prices."""

import pytest

from tangent_builder.planning.fixes import fixes_for
from tangent_builder.rules import evaluate
from tests.rules.judge.test_findings import FAULTS
from tests.support import codes, features, judged, plain


def offered(code, **keys):
    """The price and the resulting character of each fix for the first finding with the code."""
    before = judged(**keys)
    finding = next(finding for finding in before.findings if finding.code == code)
    return {fix.label: (fix.price, fix.edit(before.character)) for fix in fixes_for(before, finding)}


@pytest.mark.parametrize("keys", [keys for keys, _ in FAULTS.values()], ids=FAULTS)
def test_every_fix_clears_its_finding_at_the_price_shown(keys):
    before = judged(**keys)
    for finding in before.findings:
        for fix in fixes_for(before, finding):
            after = evaluate(fix.edit(before.character))
            assert finding.message not in [other.message for other in after.findings], fix.label
            assert before.ledger.left - after.ledger.left == fix.price


def test_a_prerequisite_can_be_bought_or_given_up():
    fixes = offered("prerequisite", features=features("ambidextrous"), abilities={"agility": 1})
    assert list(fixes) == ["Take what it needs", "Remove it"]
    assert fixes["Take what it needs"] == (
        5,
        plain(features=features("ambidextrous"), abilities={"agility": 2}),
    )


def test_an_invocation_brings_its_discipline_and_a_key_ability():
    _, character = offered("prerequisite", invocations={"fly": 1})["Take what it needs"]
    assert [feature.id for feature in character.features] == ["awakened"]
    (untrained,) = (awakened := evaluate(character)).faults
    assert codes(evaluate(fixes_for(awakened, untrained)[0].edit(character))) == []


def test_ranks_in_a_special_ability_bring_the_feature_that_opens_it():
    _, character = offered("prerequisite", special_abilities={"Fly": 2})["Take what it needs"]
    assert [(feature.id, feature.choice) for feature in character.features] == [("special-ability", "Fly")]


MISSPELT = {
    "a background": lambda word: {"species": word("human")},
    "an entry": lambda word: {"features": features(word("karmic-blessing"))},
    "a score": lambda word: {"abilities": {word("agility"): 2}},
    "a skill": lambda word: {"skills": {"origin": {word("stealth"): 3}}},
    "a choice": lambda word: {"features": features(("skill-focus", word("stealth")))},
    "one of two picks": lambda word: {"features": features(("aptitude", ["melee", word("stealth")]))},
    "a list": lambda word: {"non_abilities": [word("strength")]},
    "fields": lambda word: {"specializations": {word("stealth"): {"Hiding": 1}}},
}
MISSPELT_KEYS = {
    "a number": lambda word: {word("vitality"): 2},
    "entries": lambda word: {word("features"): features("karmic-blessing")},
    "inside an entry": lambda word: {"features": [{"id": "skill-focus", word("choice"): "stealth"}]},
    "a pool": lambda word: {"skills": {word("origin"): {"stealth": 3}}},
}


@pytest.mark.parametrize(("code", "cases"), [("unknown-id", MISSPELT), ("unknown-key", MISSPELT_KEYS)])
def test_the_nearest_spelling_keeps_the_value(code, cases):
    for name, keys in cases.items():
        _, character = next(iter(offered(code, **keys(lambda word: word + "x")).values()))
        assert character.model_dump() == plain(**keys(str)).model_dump(), name


@pytest.mark.parametrize(
    ("code", "keys"),
    [
        ("unknown-id", {"abilities": {"agility": 1, "agilty": 2}}),
        ("unknown-key", {"vitality": 1, "vitalty": 2}),
        ("unknown-key", {"vitalty": "much"}),
    ],
)
def test_no_spelling_is_offered_that_would_lose_a_value(code, keys):
    assert list(offered(code, **keys)) == ["Remove it"]


def test_a_skill_off_the_list_can_be_paid_another_way():
    fixes = offered("pool-skill", skills={"occupation": {"stealth": 3}, "bp": {"stealth": 1}})
    assert fixes["Pay with BP"] == (3, plain(skills={"bp": {"stealth": 4}}))
    moved = plain(skills={"species": {"stealth": 3}, "bp": {"stealth": 1}})
    assert fixes["Let the cheapest pools pay"] == (0, moved)


def test_what_a_pool_cannot_cover_is_bought():
    fixes = offered("pool-overspent", skills={"origin": {"stealth": 11, "melee": 10, "history": 2}})
    paid = plain(skills={"origin": {"stealth": 11, "melee": 9}, "bp": {"melee": 1, "history": 2}})
    assert fixes["Buy 3 ranks with BP"] == (3, paid)
    assert fixes["Let the cheapest pools pay"][0] == 0


def test_each_level_of_an_ambiguous_disadvantage_is_offered():
    fixes = offered("incomplete", disadvantages=[{"id": "lost-sense", "bp": 6}])
    assert len(fixes) == 2 and fixes["Make it Hearing"][0] == 0


def test_a_value_that_is_not_offered_moves_to_the_nearest_level():
    price, character = next(iter(offered("not-offered", disadvantages=[{"id": "unlucky", "bp": 7}]).values()))
    assert (price, character.disadvantages[0].bp) == (-6, 6)


def test_a_short_choice_and_a_key_ability_are_one_click():
    assert list(offered("incomplete", features=features("tolerance"))) == [
        "Choose Fortitude",
        "Choose Willpower",
    ]
    fixes = offered("incomplete", features=features(("awakened", "mental")))
    assert fixes["Use Wisdom"][1].key_ability == "wisdom"
