"""The numbers of what companions and vehicles are built from, in words."""

import pytest

from tangent_builder.reports.describe import facts
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.pack import COMPANION_TABLES

BOOK = core_rulebook()


@pytest.mark.parametrize("table", [*COMPANION_TABLES, "ready_made"])
def test_every_entry_has_facts_and_no_label_twice(table):
    for entry in getattr(BOOK, table).values():
        labels = [label for label, _ in facts(BOOK, entry)]
        assert labels and len(set(labels)) == len(labels), entry.id


@pytest.mark.parametrize(
    ("table", "entry", "said"),
    [
        ("chassis", "synthetic", {"Takes damage on": "Structure", "Needs": "Synthetic Traits (6 BP)"}),
        ("forms", "predator", {"Cost": "15 BP", "Abilities": "Agility +1", "Parts": "Trip Attack"}),
        ("functions", "mount", {"Cost": "25 BP", "Needs the size": "Medium or Large"}),
        (
            "parts",
            "fragile",
            {"Cost": "A drawback that gives 1 BP", "Health or Structure": "80% of the usual"},
        ),
        ("parts", "flight-winged", {"Cost": "4 BP", "Speed": "fly 2 × its walk"}),
        ("thralls", "needle-rat", {"Agility": "+4", "Speed": "walk 40 ft, climb 30 ft"}),
        ("frames", "walker", {"Handling": "-2", "Price": "+5 CR"}),
        ("vehicle_parts", "quadruped", {"Mounts": "2, or none for the first drive", "Speed": "ground 40 ft"}),
        ("vehicle_parts", "reactive-armor", {"Plating": "DR 15 against kinetic damage, used up by one hit"}),
        ("vehicle_parts", "pulse-laser-battery", {"With this weapon": "+1 to Strike", "Price": "CR 18"}),
        ("refits", "miniaturized", {"Mounts": "50% of the part's, rounded up", "Price": "+10 CR"}),
        ("ready_made", "fenris", {"Abilities": "Strength +2, Agility +1", "Chassis": "Biological"}),
        ("ready_made", "dust-runner", {"Mounts": "2 of 5 used", "Crew": "1", "Passengers": "1"}),
    ],
)
def test_the_numbers_are_told(table, entry, said):
    told = dict(facts(BOOK, getattr(BOOK, table)[entry]))
    assert {label: told.get(label) for label in said} == said
