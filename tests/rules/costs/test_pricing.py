import pytest

from tangent_builder.character import edits
from tangent_builder.planning.offers import feature_offers
from tangent_builder.rules import evaluate
from tangent_builder.rules.preview import preview
from tests.support import case, codes, features, judged

# Neither gives a free pick or recommends the features used here.
BARE = {"species": "orll", "faction": "alterian-enclave"}


def cost(category, **keys):
    return judged(**keys).ledger.costs[category]


def traits(kind, *names, source=None):
    return [{**taken, "from": kind, "source": source} for taken in features(*names)]


def test_discounts_stack_to_a_floor_of_one():
    taken = features("dodge", "blockade", "combat-expertise")
    assert cost("features", **BARE, features=taken) == 9
    assert cost("features", **BARE, features=taken, occupation="soldier") == 6
    # Two go free. The third is recommended three times over and still costs 1.
    warrior = {"species": "koda", "picks": {"species": {"caste": "Warrior"}}}
    assert cost("features", **warrior, faction="military", occupation="soldier", features=taken) == 1


def test_the_floor_does_not_raise_a_free_feature():
    assert cost("features", species="orll", faction="syndicate", features=features("mesh-link")) == 0


def test_free_picks_go_where_they_save_most():
    # The faction can pay only for the two general features, so the Human's pick must take Dodge.
    assert cost("features", features=features("tough", "quick", "dodge")) == 0


def test_a_narrow_species_pick_pays_only_for_its_list():
    janissary = {"species": "janissary", "faction": "alterian-enclave"}
    assert cost("features", **janissary, features=features("tough")) == 3
    assert cost("features", **janissary, features=features("dodge")) == 0


def test_vajar_have_two_free_features_and_no_second_pair():
    senses = [("uncanny-sense", sense) for sense in ("vision", "hearing", "smell", "taste", "touch")]
    assert cost("features", species="orll", faction="vajar", features=features(*senses)) == 0 + 0 + 2 + 2 + 2


def test_a_species_names_the_recommended_features_that_save_most():
    taken = features("iron-will", "iron-will", "iron-will", "dodge", "tough", "tough")
    assert cost("features", species="impyrium-regi", faction="alterian-enclave", features=taken) == 6 + 3 + 4


def test_two_traits_are_free_from_each_of_origin_and_occupation():
    origin = traits("origin", "contacts", "resourceful", "streetwise")
    assert cost("traits", traits=origin) == 2
    assert cost("traits", traits=origin[:2] + traits("occupation", "high-pay", "appraisal")) == 0
    assert cost("traits", species="brae", traits=traits("species", "longevity")) == 2


def test_background_is_one_pick_with_its_borrowed_trait():
    taken = traits("occupation", ("background", "scout"), "high-pay")
    taken += traits("occupation", "independence", source="scout")
    found = judged(traits=taken)
    assert (found.ledger.costs["traits"], found.stat("karma").value, codes(found)) == (0, 4, [])
    assert codes(judged(traits=taken + traits("occupation", "stalker", source="scout"))) == ["not-offered"]


def test_chimera_picks_bring_any_two_species_traits():
    taken = traits("species", "flight", "longevity", "ether-sight")
    found = judged(species="chimera", traits=taken)
    assert (found.ledger.costs["traits"], codes(found)) == (2, [])
    assert codes(judged(species="chimera", traits=taken + traits("species", "fast"))) == ["not-offered"]


@pytest.mark.parametrize(
    ("faction", "name", "bp", "faults"),
    [("alien", "longevity", 0, []), ("alien", "flight", 2, ["not-offered"]), ("mutant", "flight", 0, [])],
)
def test_some_factions_pay_for_species_traits(faction, name, bp, faults):
    found = judged(species="brae", faction=faction, traits=traits("species", name))
    assert (found.ledger.costs["traits"], codes(found)) == (bp, faults)


def test_a_discount_does_not_outlive_its_source():
    soldier = judged(**BARE, occupation="soldier", features=features("dodge"))
    scholar = preview(soldier, edits.set_background("occupation", "scholar"))
    assert (soldier.ledger.costs["features"], scholar.after.ledger.costs["features"], scholar.cost) == (
        2,
        3,
        1,
    )


def test_the_offered_price_is_what_the_total_rises_by():
    def price(evaluation, feature):
        return next(offer.price for offer in feature_offers(evaluation) if offer.entry.id == feature)

    assert price(judged(), "dodge") == 0
    # Dodge lists at 3, but it can take over the Human's pick from a feature that then costs 2.
    assert price(judged(features=features("persuasive")), "dodge") == 2
    assert price(evaluate(case("soldier")), "dodge") == 1


def test_preview_names_what_changes():
    change = preview(judged(skills={"bp": {"stealth": 2}}), edits.set_ability("agility", 5))
    assert change.cost == 25
    assert {"Agility 0 → 5", "Reflex 2 → 12", "Stealth 2 → 7"} <= set(map(str, change.changes))
    assert "Piloting" not in {each.name for each in change.changes}
    assert [finding.code for finding in change.new_faults] == ["ability-max"]
