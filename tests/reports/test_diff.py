import pytest

from tangent_builder.character.model import Character
from tangent_builder.reports.diff import differences
from tests.strategies import BOOK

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
