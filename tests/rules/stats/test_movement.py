import pytest

from tangent_builder.rules.stats.movement import paces
from tests.support import codes, features, judged


def feet(names, **keys):
    found = {speed.pace.id: speed.feet for speed in paces(judged(**keys).profile)}
    return [found.get(name) for name in names.split()]


@pytest.mark.parametrize(
    ("names", "feature", "usual", "trained"),
    [
        (
            "walk jog run sprint crawl slow-crawl",
            "runner",
            [30, 60, 120, 180, 15, 7],
            [30, 60, 150, 210, 15, 7],
        ),
        ("fly sail surge dive gliding hover", "soar", [30, 60, 120, 240, 30, 15], [30, 60, 150, 270, 30, 15]),
        ("swim glide stroke tread", "swimmer", [15, 30, 60, 7], [30, 60, 90, 15]),
        ("climb scale fast-ascent fast-descent", "climber", [15, 30, 60, 120], [30, 60, 90, 180]),
    ],
)
def test_paces_and_the_features_that_change_them(names, feature, usual, trained):
    assert feet(names, species="praeti") == usual
    assert feet(names, species="praeti", features=features(feature)) == trained


def test_hard_climbs_and_burrowing_are_shares_of_the_walk():
    assert feet("moderate-climb difficult-climb burrow tunnel excavate", species="risakin") == [
        15,
        6,
        15,
        30,
        7,
    ]


def test_the_wingless_have_no_flying_paces():
    assert feet("fly dive") == [None, None]


def test_a_feature_never_slows_a_born_swimmer():
    assert feet("swim stroke", species="aquatican") == [30, 120]


@pytest.mark.parametrize(
    ("size", "strength", "stealth"),
    [("miniscule", -32, 52), ("colossal", 16, -48), ("mega-colossal", 256, None)],
)
def test_any_size_can_be_had_with_approval(size, strength, stealth):
    found = judged(size=size)
    assert (found.stat("ability.strength").value, found.stat("skill.stealth").value) == (strength, stealth)
    assert codes(found) == ["gm-approval"]


def test_a_species_with_two_sizes_may_take_either():
    found = judged(species="riezen", size="huge")
    assert (found.stat("ability.strength").value, codes(found)) == (4, [])


def test_a_second_origin_widens_the_lists_and_adds_nothing():
    traits = [{"id": "tough", "from": "origin", "source": "militaristic"}]
    traits += [{"id": name, "from": "origin"} for name in ("curiosity", "persistence")]
    keys = {"origin": "research", "traits": traits, "skills": {"origin": {"melee": 6}}}
    assert codes(judged(**keys)) == ["not-offered", "pool-skill"]
    found = judged(**keys, second_origin="militaristic")
    assert (codes(found), found.pools["origin"].points, found.ledger.costs["traits"]) == ([], 20, 2)
