"""Every entry is computed, a switch, tracked or marked as narrative, and agrees with its own summary."""

import json
import re
from collections import Counter

import pytest

from tangent_builder.rulebook.entry_roles import Role, role_of
from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.rulebook.schema.perks import Feature

BOOK = core_rulebook()
ENTRIES = [
    *(entry for table in BOOK.perks.values() for entry in table.values()),
    *(trait for table in BOOK.backgrounds.values() for each in table.values() for trait in each.traits),
    *BOOK.common_traits.values(),
    *BOOK.invocations.values(),
]
WITH_PARTS = [*ENTRIES, *BOOK.parts.values()]


def test_an_entry_that_does_nothing_is_marked_as_narrative_and_no_other_is():
    assert [each.id for each in WITH_PARTS if each.narrative != (role_of(each) is Role.NARRATIVE)] == []


def test_at_most_250_are_narrative():
    roles = Counter(map(role_of, ENTRIES))
    assert roles.total() + len(BOOK.upgrades) + len(BOOK.conditions) >= 1255
    assert roles[Role.NARRATIVE] <= 250


@pytest.mark.parametrize(
    ("parts", "role"),
    [
        ({}, Role.NARRATIVE),
        ({"effects": [{"to": "defense", "add": 1}]}, Role.COMPUTED),
        ({"effects": [{"to": "defense", "add": 1, "when": "in fog"}]}, Role.SWITCH),
        ({"stance": {"grows": 1}}, Role.SWITCH),
        ({"uses": {"count": 2}}, Role.TRACKED),
    ],
)
def test_the_role_follows_from_what_an_entry_has(parts, role):
    entry = Feature.model_validate({"id": "mine", "name": "Mine", "category": "general", **parts})
    assert role_of(entry) is role


def numbers_in(entry):
    idle = {"id", "name", "summary", "note", "aliases", "cr", "credits", "bp", "requires", "tech_level"}
    data = json.dumps(entry.model_dump(mode="json", exclude=idle, exclude_defaults=True))
    return set(re.findall(r"\d+", data))


def test_a_bonus_or_dr_that_a_summary_names_is_in_the_data():
    promised = re.compile(r"(?:[Aa]dds|DR|grows by|becomes?) (\d+)(?![\d%d])")
    # Each of these is the sum of two numbers in the data, or is for the table to apply.
    sums = {
        "fortified-skeleton",
        "hydraulic-rams",
        "warded-weave-robes",
        "meticulous",
        "dermal-armor-powered",
    }
    wrong = {
        each.id
        for each in WITH_PARTS
        if not each.narrative and set(promised.findall(each.summary)) - numbers_in(each)
    }
    assert wrong - sums == set()


def test_a_casting_time_in_words_agrees_with_its_data():
    for each in BOOK.invocations.values():
        slow = "longer" if re.search("minute|hour", each.time) else "action"
        assert each.takes == ("full-round" if "full round" in each.time else slow), each.id
