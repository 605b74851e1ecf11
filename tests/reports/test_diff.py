import re

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.model import Character
from tangent_builder.reports.diff import differences
from tests.strategies import BOOK
from tests.support import plain

SAMPLES = {
    **dict.fromkeys(Character.model_fields, "x"),
    **dict.fromkeys(("extra_tech_levels", "vitality", "health"), 1),
    **{key: {"x": 1} for key in ("abilities", "checks", "invocations", "special_abilities")},
    **{key: [{"id": "x"}] for key in ("features", "disadvantages", "augmentations", "items")},
    "non_abilities": ["x"],
    "awards": [{"points": 1}],
    "picks": {"species": {"choices": {"x": "y"}}},
    "skills": {"origin": {"x": 1}},
    "specializations": {"x": {"y": 1}},
    "traits": [{"id": "x", "from": "origin"}],
    "companions": [{"name": "x"}],
    "homebrew": {"features": [{"id": "x"}]},
}


def lines(before, after):
    return [str(line) for line in differences(Character(**before), Character(**after), BOOK)]


@pytest.mark.parametrize("key", [key for key in Character.model_fields if key != "campaign"])
def test_every_key_is_compared_both_ways(key):
    blank, changed = Character(), Character(**{key: SAMPLES[key]})
    for pair in ((blank, changed), (changed, blank)):
        (found,) = differences(*pair, BOOK)
        assert found.place[0] == key
        assert found.section != "Other"


def test_changes_read_as_a_player_would_say_them():
    before = {"skills": {"bp": {"melee": 1}}, "features": [{"id": "dodge"}], "odd": 1}
    after = {
        "abilities": {"agility": 2},
        "vitality": 2,
        "skills": {"bp": {"melee": 2}, "origin": {"melee": 4}},
        "features": [{"id": "skill-focus", "choice": "melee"}],
    }
    assert lines(before, after) == [
        "Agility bought 0 → 2",
        "Vitality 30 → 40",
        "Melee 1 → 6 (+4 origin, +1 BP)",
        "− Dodge",
        "+ Skill Focus (Melee)",
        "− odd: 1",
    ]


def test_order_is_no_difference():
    features = [{"id": "dodge"}, {"id": "quick"}]
    assert lines({"features": features}, {"features": features[::-1]}) == []


def test_an_entry_with_other_details_is_one_change():
    def focus(*skills):
        return {"features": [{"id": "skill-focus", "choice": skill} for skill in skills]}

    assert lines(focus("melee", "stealth"), focus("stealth", "defense", "alertness")) == [
        "Skill Focus (Melee) → Skill Focus (Defense)",
        "+ Skill Focus (Alertness)",
    ]
    assert lines(focus("melee"), {"features": [{"id": "dodge"}]}) == ["− Skill Focus (Melee)", "+ Dodge"]


def test_a_companion_or_vehicle_is_compared_key_by_key():
    hound = {"name": "Rex", "build": {"form": "predator", "function": "guardian"}}
    bike = {"name": "Bike", "kind": "vehicle", "design": {"size": "medium", "drives": ["rotor"]}}
    grown = hound | {
        "name": "Fang",
        "build": hound["build"] | {"skills": {"unarmed": 5}, "parts": [{"id": "glow"}]},
    }
    armed = bike | {"design": bike["design"] | {"size": "large", "weapons": ["mac"]}}

    def said(old, new):
        return list(map(str, differences(plain(companions=old), plain(companions=new), core_campaign().book)))

    assert said([hound, bike], [armed, grown]) == [
        "Bike: size Medium → Large",
        "+ Bike: weapons: MAC",
        "Fang: name Rex → Fang",
        "Fang: Unarmed 0 → 5",
        "+ Fang: parts: Glow",
    ]
    assert said([bike], [hound]) == [
        "− Bike (vehicle)",
        "+ Rex (companion)",
        "+ Rex: form: Predator",
        "+ Rex: function: Guardian",
    ]
    assert said([hound, bike], [bike, hound]) == []


def test_no_value_is_shown_as_program_code():
    odd = {"deep": [1, {"on": True, "off": None}]}
    after = {
        "items": [{"name": "Stick", "equipped": False, "custom": {"kind": "weapon", "dice": "1d6"}}],
        "companions": [{"name": "Rex", "odd": odd, "build": {"parts": [{"id": "bite", "odd": odd}]}}],
        "awards": [{"odd": odd}],
        "homebrew": {"features": [{"id": "x", "effects": [{"to": "strike", "add": 1}]}]},
        "odd": odd,
    }
    said = lines({"homebrew": {"features": [{"id": "x"}]}}, after)
    assert '+ Stick (custom (kind "weapon", dice "1d6"), equipped no)' in said
    assert "+ odd: (deep (1; (on yes, off nothing)))" in said
    assert not [line for line in said if re.search(r"[][{}]|True|False|None", line)]
