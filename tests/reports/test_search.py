"""Search everything."""

import pytest

from tangent_builder.reports.search import Index
from tangent_builder.rulebook.packs import core_rulebook

BOOK = core_rulebook()
INDEX = Index(BOOK)


def found(query):
    return {hit.topic.entry.name: hit.why for hit in INDEX.search(query)}


def test_a_stat_finds_all_that_raises_it_ahead_of_what_lowers_it():
    hits = found("REFLEX")
    names = list(hits)
    perks = [entry for table in BOOK.perks.values() for entry in table.values()]
    raising = {entry.name for entry in perks for e in entry.effects if e.to == "check.reflex" and e.add > 0}
    assert names[0] == "Reflex" and raising < set(names)
    assert (hits["Graceful"], hits["Lightning Reflexes"]) == ("+1 to Reflex", "+2 to Reflex")
    assert hits["Nerve Hardwire"] == "+1 to Agility, and so to Reflex"
    assert names.index("Graceful") < names.index("Nightmares") < names.index("Deflect Arrows")


def test_a_skill_finds_what_raises_its_group():
    entry = next(
        feature
        for feature in BOOK.features.values()
        for effect in feature.effects
        if effect.to == "group.knowledge"
    )
    assert "Knowledge skills" in found("history")[entry.name]
    assert entry.name not in found("stealth")


def test_an_alias_says_so():
    species = next(
        entry for entry in BOOK.species.values() if entry.aliases and entry.aliases[0] not in entry.name
    )
    assert found(species.aliases[0])[species.name] == f"Also called {species.aliases[0]}"


def test_every_kind_of_entry_is_found_first_by_its_name():
    tables = (
        *BOOK.backgrounds.values(),
        *BOOK.perks.values(),
        BOOK.skills,
        BOOK.invocations,
        BOOK.common_traits,
    )
    for entry in (*(list(table.values())[-1] for table in tables), BOOK.origins["urban"].traits[0]):
        hits = INDEX.search(entry.name)
        assert hits[0].topic.entry.name == entry.name and entry in [hit.topic.entry for hit in hits]


def test_words_may_come_in_any_order():
    assert next(iter(found("reflexes lightning"))) == "Lightning Reflexes"


@pytest.mark.parametrize("query", ["", "  ", ".*", "[a-z]", "\\w", "r_flex", "ref%"])
def test_text_is_no_pattern(query):
    assert found(query) == {}


def test_punctuation_is_matched_literally():
    assert "Beginner's Luck" in found("r's") and "Dermal Armor (Heavy)" in found("(heavy")


@pytest.mark.parametrize(
    ("query", "kind"),
    [
        ("metaphysical", "Companion chassis"),
        ("predator", "Companion form"),
        ("agile striker", "Companion function"),
        ("wall crawler", "Companion part"),
        ("needle rat", "Thrall"),
        ("platform", "Vehicle frame"),
        ("heavy railgun", "Vehicle weapon"),
        ("miniaturized", "Vehicle refit"),
        ("fenris", "Ready-made companion"),
        ("dust runner", "Ready-made vehicle"),
    ],
)
def test_what_companions_and_vehicles_are_built_from_leads_to_their_step(query, kind):
    assert (kind, "companions") in [(hit.topic.kind, hit.topic.step) for hit in INDEX.search(query)[:3]]
