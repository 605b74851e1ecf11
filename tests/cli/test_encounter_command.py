import json

import pytest

from tests.play.encounter.sides import GUNNER, deadeye
from tests.support import case_path

SOLDIER = json.loads(case_path("soldier").read_text(encoding="utf-8"))
PIRATES = {"name": "Pirate", "count": 2, "npc": GUNNER}


def sides(party, foes):
    return [{"name": "Party", "fighters": party}, {"name": "Pirates", "fighters": foes}]


def test_the_json_names_every_side_and_fighter(tangent, write):
    file = write("raid.json", "encounter", sides=sides([{"character": SOLDIER}], [PIRATES]))
    result = tangent("encounter", file, "--json", "--seed", 3)
    found = result.json
    assert (result.code, list(found), list(found["wins"])) == (
        0,
        ["wins", "margin", "rounds", "down"],
        ["Party", "Pirates"],
    )
    assert list(found["down"]) == ["Sample Soldier", "Pirate 1", "Pirate 2"]
    assert found["down"]["Sample Soldier"] == found["wins"]["Pirates"]
    assert 0 < found["margin"] <= 0.02
    assert tangent("encounter", file, "--json", "--seed", 3).json == found


def test_the_text_leads_with_the_answer_and_gives_the_assumptions(tangent, write):
    file = write("raid.json", "encounter", sides=sides([deadeye("Ann", initiative=99)], [deadeye("Bo")]))
    out = tangent("encounter", file).out
    assert out.startswith("Party: wins 100% of the time, in about 1 round.")
    assert "100% down  Bo" in out
    assert "Nobody moves" in out


@pytest.mark.parametrize(
    ("foe", "message"),
    [
        ({"npc": GUNNER | {"role": "snipper"}}, ["sides[1].fighters[0].npc.role", '"sniper"']),
        ({"npc": GUNNER | {"items": [{"id": "medium-riffle"}]}}, ["npc.items[0]", '"medium-rifle"']),
        ({"npc": GUNNER | {"teir": 9}}, ["npc.teir", '"tier"']),
        ({"npc": GUNNER | {"tier": 21}}, ["sides[1].fighters[0].npc.tier", "20"]),
        ({"npc": GUNNER, "count": 0}, ["sides[1].fighters[0].count"]),
        ({"npc": GUNNER, "cuont": 6}, ["sides[1].fighters[0].cuont"]),
        ({"npc": GUNNER, "count": 10**9}, ["the limit is 200"]),
        ({"npc": GUNNER, "attack": "rifle"}, ["sides[1].fighters[0].attack", '"item.medium-rifle"']),
        ({"npc": GUNNER | {"chassis": "synthetic"}}, ["npc.chassis", "It has a species"]),
        ({"npc": GUNNER | {"overrides": {"structure": 9}}}, ["npc.overrides.structure"]),
        (SOLDIER, ["sides[1].fighters[0]", 'Put it in {"character": ...}']),
        ({"name": "Nobody"}, ["sides[1].fighters[0]", 'either a "character" or an "npc"']),
        ({"character": SOLDIER | {"version": 2}}, ["sides[1].fighters[0].character", "Upgrade"]),
        (
            {"character": SOLDIER, "companion": "Rex"},
            ["sides[1].fighters[0].companion", "none that is built"],
        ),
    ],
)
def test_a_slip_is_named_with_its_place_and_gives_no_odds(tangent, write, foe, message):
    result = tangent("encounter", write("raid.json", "encounter", sides=sides([PIRATES], [foe])))
    assert (result.code, result.out) == (2, "")
    assert [each for each in ["raid.json", *message] if each not in result.err] == []
    assert "at least 2" not in result.err


def test_one_side_is_too_few(tangent, write):
    result = tangent("encounter", write("raid.json", "encounter", sides=sides([PIRATES], [])[:1]))
    assert "sides should have at least 2 items, not 1." in result.err


def test_a_character_that_names_an_unknown_entry_fights_with_a_note(tangent, write):
    odd = SOLDIER | {"features": [{"id": "doge"}]}
    result = tangent(
        "encounter", write("raid.json", "encounter", sides=sides([{"character": odd}], [PIRATES])), "--json"
    )
    assert (result.code, "doge" in result.err, len(result.json["down"])) == (0, True, 3)
