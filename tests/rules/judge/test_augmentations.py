import pytest

from tests.support import codes, features, judged

ALL_STAGES = features("augmented", "heavy-augmentations", "extreme-augmentations")


def fitted(*names, **keys):
    taken = [{"id": name} if isinstance(name, str) else name for name in names]
    base = {"species": "scrap", "faction": "syndicate", "augmentations": taken}
    return judged(**(base | keys))


def at(name, location):
    return {"id": name, "location": location}


def test_each_stage_pays_for_six_bp():
    seven = ("air-supply", "anti-shock", "gills", "tail", "stabilizer", "poison-gland", "injector-unit")
    assert fitted(*seven).ledger.costs["augmentations"] == 14 - 12
    assert fitted(*seven, species="human", features=ALL_STAGES[:1]).ledger.costs["augmentations"] == 14 - 6
    assert fitted("gills").ledger.costs["augmentations"] == 0


def test_ranks_add_cost_and_effect_but_take_their_nodes_once():
    found = fitted(*["muscle-bone-weave"] * 3, abilities={"strength": 1})
    assert (found.stat("ability.strength").value, found.build.body.used["torso"], codes(found)) == (4, 12, [])
    assert found.ledger.augmentation_credit_left == 6


@pytest.mark.parametrize(
    ("names", "keys", "faults"),
    [
        (["gills"], {"species": "human"}, ["prerequisite"]),
        (["skinwatch"], {"species": "human"}, []),
        (["accelerator"], {"faction": "planetary"}, ["tech-level"]),
        (["nerve-hardwire", "nootropic-enhancer"], {}, []),
        (["nerve-hardwire", "nootropic-enhancer", "targeting"], {}, ["capacity"]),
        (["nerve-hardwire", "nootropic-enhancer", "targeting", at("external-socket", "head")], {}, []),
        (["dermal-armor-light", "dermal-armor-medium"], {}, ["duplicate"]),
        (["muscle-bone-weave"] * 4, {}, ["duplicate"]),
        (["gills", "gills"], {}, ["duplicate"]),
        ([at("blade-fist", "left-arm"), at("blade-fist", "right-arm")], {}, []),
        ([at("blade-fist", "head")], {}, ["not-offered"]),
        ([at("symbiotic-venom-gland", "head"), at("symbiotic-venom-gland", "left-arm")], {}, ["duplicate"]),
        (["exo-harness", "servo-arm"], {}, ["duplicate", "wealth"]),
        (["cyber-jack", "smart-link"], {}, ["prerequisite"]),
        (["armor-plating"] * 2, {"species": "janissary"}, []),
        (["armor-plating"] * 3, {"species": "janissary"}, ["prerequisite"]),
        (["skill-circuitry"], {}, ["incomplete"]),
    ],
)
def test_limits(names, keys, faults):
    assert codes(fitted(*names, **keys)) == faults


def test_a_pair_takes_nodes_in_both_legs():
    found = fitted("speed-boost")
    used = found.build.body.used
    assert (used["left-leg"], used["right-leg"], found.stat("speed.walk").value) == (5, 5, 40)


def test_implanted_armor_adds_and_plating_guards_one_limb():
    found = fitted(
        "dermal-armor-light", *[at("armor-plating", "left-arm")] * 2, items=[{"id": "armored-vest"}]
    )
    assert [found.stat(f"armor.{part}").value for part in ("torso", "left-arm", "right-arm")] == [25, 35, 15]


def test_chitin_does_not_add_to_worn_armor():
    found = fitted("sub-dermal-chitin-plating", abilities={"strength": 3}, items=[{"id": "armored-vest"}])
    assert [found.stat(f"armor.{part}").value for part in ("torso", "head")] == [5 + 10, 5 + 6]


@pytest.mark.parametrize(
    ("names", "penalty"),
    [(["skinwatch"], []), (["gills"], [-2]), (["gills", "tail", "targeting", "scrambler"], [-4])],
)
def test_stigma_grows_with_the_count(names, penalty):
    listed = fitted(*names).stat("skill.bluff").situational
    assert [modifier.add for modifier in listed if modifier.origin != "stigma.species"] == penalty


def test_an_implant_can_awaken():
    found = fitted(
        "psi-implant", species="mekan", faction="mekan", features=ALL_STAGES[:1], skills={"bp": {"sense": 3}}
    )
    assert (codes(found), found.stat("essence").value) == (["gm-approval"], 2 + 3 + 100)


def test_a_feature_circuit_pays_for_a_feature():
    taken = {"features": features("scholar")}
    assert [fitted(*names, **taken).ledger.costs["features"] for names in ([], ["feature-circuit"])] == [2, 0]
