"""What stands out, against ruling C20 and in the party."""

from tangent_builder.reports.standing_out import standing_out
from tests.support import judged


def wearing(key, *items, **keys):
    return judged(id=key, items=[{"id": item} for item in items], **keys)


PARTY = [wearing("b", "armored-vest"), wearing("c", "armored-vest"), wearing("d", "ballistic-mesh")]


def words(evaluation, party=()):
    return {each.key: each.words for each in standing_out(evaluation, party)}


def test_alone_only_the_ruling_counts():
    assert words(wearing("a", "exoskeleton-battlesuit"))["dr"] == "DR 40; above 30 stands out"
    assert not words(wearing("a", "runeguard-plate"))


def test_in_the_party_the_character_counts_once():
    tank = wearing("a", "runeguard-plate", "heavy-force-field")
    expected = {"dr": "DR 25; the party's median is 10", "field": "Field DR 20; the party's median is 0"}
    assert words(tank, PARTY) == words(tank, [*PARTY, wearing("a", "runeguard-plate")]) == expected
    assert not words(wearing("a", "full-body-armor"), PARTY)


def test_a_companion_is_held_against_the_characters():
    rex = {"name": "Rex", "build": {"form": "predator", "items": [{"id": "exoskeleton-battlesuit"}]}}
    found = [each for each in standing_out(wearing("a", companions=[rex]), PARTY) if each.measure == "dr"]
    assert [(each.who, each.past_c20) for each in found] == [("Rex", True)]
    assert found[0].words.endswith("the party's median is 7.5; above 30 stands out")
