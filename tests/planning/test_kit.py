from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.planning.kit import kit_items, starting_kit
from tangent_builder.rules import evaluate
from tests.support import judged, plain

FIGHTING = dict.fromkeys(("melee", "ranged", "ballistic", "energy", "heavy-weapons", "medicine"), 6)


def kit(**keys):
    return [item.id for item in kit_items(judged(**keys))]


@pytest.mark.parametrize(
    ("skill", "strength", "weapon"),
    [("ballistic", 0, "medium-rifle"), ("ranged", 0, "crossbow"), ("melee", 0, "axe"), ("melee", 2, "maul")],
)
def test_a_ranked_skill_gets_a_plain_weapon_that_the_character_can_use(skill, strength, weapon):
    items = kit_items(judged(skills={"bp": {skill: 1}}, abilities={"strength": strength}))
    assert [item.id for item in items if item.weapon] == [weapon]


def test_only_the_strong_get_heavy_armor():
    assert "armored-long-coat" in kit()
    assert "heavy-armored-long-coat" in kit(abilities={"strength": 2})


def test_what_is_owned_is_kept_and_not_doubled():
    before = judged(skills={"bp": {"melee": 1}}, items=[{"id": "knife"}, {"id": "armored-vest"}])
    after = starting_kit(before)(before.character)
    assert after.items[:2] == before.character.items
    added = [before.book.items[taken.id] for taken in after.items[2:]]
    assert added and not any(item.weapon or (item.armor and "torso" in item.armor.covers) for item in added)


def test_a_banned_item_is_passed_over():
    campaign = replace(core_campaign(), bans=frozenset({"item.armored-long-coat"}))
    assert "armored-long-coat" not in [item.id for item in kit_items(evaluate(plain(), campaign))]


@pytest.mark.parametrize("items", [[], [{"id": "heavy-armored-pants"}, {"id": "high-explosive-grenade"}]])
def test_the_kit_adds_no_finding_and_a_second_one_adds_nothing(items):
    book = core_campaign().book
    for keys in [{"faction": f} for f in book.factions] + [{"occupation": o} for o in book.occupations]:
        before = judged(skills={"bp": FIGHTING}, items=items, **keys)
        after = evaluate(starting_kit(before)(before.character))
        assert {f.message for f in after.findings} <= {f.message for f in before.findings}, keys
        assert kit_items(after) == [], keys


def test_wealth_brings_a_helmet_and_a_force_field():
    rich = judged(extra_tech_levels=2, skills={"bp": {"melee": 6}})
    assert rich.stat("wealth").number >= 12
    after = evaluate(starting_kit(rich)(rich.character))
    assert after.stat("armor.head").number >= 10
    assert any(owned.item.field for owned in after.profile.equipped)
    assert after.stat("speed.walk").number == 30
