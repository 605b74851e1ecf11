"""Finish my build makes what a feature has paid for."""

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.planning.finish import finish
from tangent_builder.rules import evaluate
from tests.rules.companions.owners import FENRIS, HOUND, faults, handler, ranks
from tests.support import plain


def finished(character, seed=0):
    return evaluate(finish(character, core_campaign(), seed))


def outline(found):
    return [(each.taken.name, each.budget, each.spent, faults(each)) for each in found.companions]


@pytest.mark.parametrize("seed", range(3))
def test_each_named_rank_brings_its_companion_with_every_point_spent(seed):
    found = finished(
        plain(abilities={"charisma": 1}, features=ranks("Rex the hound", "Rex the hound", "Spy drone")), seed
    )
    assert outline(found) == [("Rex the hound", 80, 80, []), ("Spy drone", 40, 40, [])]
    assert [each.taken.build.form for each in found.companions] == ["predator", "rotor-drone"]
    assert found.verdict == "needs-approval"


def test_a_species_own_companion_is_made_and_stays_legal():
    found = finished(plain(species="cyberform"))
    (made,) = found.companions
    assert (made.creature.chassis.id, made.spent, found.verdict) == ("synthetic", 40, "legal")


def test_one_that_is_only_a_name_is_built_and_keeps_its_notes():
    found = finished(plain(species="cyberform", companions=[{"name": "Pal", "notes": "A faithful dog"}]))
    assert outline(found) == [("Pal", 40, 40, [])]
    assert (found.companions[0].taken.notes, found.companions[0].taken.build.form) == (
        "A faithful dog",
        "predator",
    )


@pytest.mark.parametrize(
    "build", [{"form": "avian"}, {"function": "mount"}, {"chassis": "synthetic", "skills": {"stealth": 5}}]
)
def test_what_is_begun_is_finished_and_nothing_is_taken_back(build):
    (made,) = finished(handler(build)).companions
    assert (made.spent, faults(made)) == (40, [])
    assert all(getattr(made.taken.build, key) == value for key, value in build.items() if key != "skills")


@pytest.mark.parametrize("build", [HOUND, FENRIS, {"thrall": "needle-rat"}])
def test_a_whole_one_is_left_alone(build):
    assert finished(handler(build)).character.companions == handler(build).companions


def test_an_awards_further_rank_is_spent_on_it():
    owner = handler(HOUND, awards=[{"points": 3, "spent": {"features": ranks("Rex")}}])
    assert outline(finished(owner)) == [("Rex", 80, 80, [])]


def test_a_sponsors_vehicle_is_one_that_needs_no_approval():
    (made,) = finished(plain(features=[{"id": "benefit-equipment"}] * 3)).companions
    assert (made.taken.name, faults(made)) == ("Trail Hauler", [])
