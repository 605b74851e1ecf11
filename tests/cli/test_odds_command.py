import json
from pathlib import Path

import pytest

from tests.support import CASES, case_path

RIFLE = {
    "attacker": {"ability": 2, "rank": 6},
    "weapon": {"dice": "2d8", "type": "piercing", "kind": "ballistic"},
    "target": {"defense": 5, "armor": 4, "toughness": 1},
}


@pytest.fixture
def odds(tangent):
    def call(*flags, base=RIFLE, **changes):
        scenario = base | {part: base.get(part, {}) | keys for part, keys in changes.items()}
        Path("shot.json").write_text(json.dumps(scenario))
        return tangent("odds", "shot.json", *flags)

    return call


def test_json_gives_the_known_cases(odds):
    for case in json.loads((CASES / "attacks.json").read_text("utf-8")):
        found = odds("--json", base=case["scenario"]).json
        known = [case["hit"], case["mean"], case["no_damage"], 1]
        total = sum(found["damage"].values())
        assert [found["hit"], found["mean"], found["damage"]["0"], total] == pytest.approx(known, abs=1e-9)


def test_the_histogram_shows_each_amount(odds):
    # Always a hit. A d2, but on 1 face in 20 doubled.
    sure = {"attacker": {"ability": 0, "rank": 0, "bonus": 30}, "weapon": RIFLE["weapon"] | {"dice": "d2"}}
    lines = [line.split() for line in odds(base=sure).out.splitlines()]
    assert ["Hit", "100.00%"] in lines
    assert lines[-4:] == [
        ["1", "47.50%", "100.00%", "#" * 38],
        ["2", "50.00%", "52.50%", "#" * 40],
        ["3", "0.00%", "2.50%"],
        ["4", "2.50%", "2.50%", "##"],
    ]


def test_hundreds_of_dice_fit_on_one_screen(odds):
    lines = odds(attacker={"size": "Mega Colossal", "bonus": 290}, attack={"burst": 100}).out.splitlines()
    assert 15 < len(lines) <= 24
    assert max(len(line) for line in lines if "#" in line) <= 80


def test_only_a_target_with_a_field_is_said_to_stop_hits(odds):
    assert "field" not in odds().out
    assert "60.75% hit but do not pass the field" in odds(target={"field": {"dr": 99, "ap": 1}}).out


def test_a_hopeless_attack_has_no_histogram(odds):
    assert odds(target={"armor": 500}).out.endswith("100.00%\nMean damage   0.00 over all attempts\n")
    assert odds("--json", attacker={"bonus": -500}).json["damage"] == {"0": 1}


@pytest.mark.parametrize(
    ("part", "typed", "plain"),
    [
        ("weapon", {"dice": "2D6 + 1"}, {"dice": "2d6+1"}),
        ("weapon", {"dice": "d8"}, {"dice": "1d8"}),
        ("weapon", {"type": " Force", "kind": "ENERGY"}, {"type": "force", "kind": "energy"}),
        ("attack", {"range": "Point Blank"}, {"range": "point-blank"}),
        ("attack", {"range": "Medium", "called": "Left Arm"}, {"range": "medium", "called": "left-arm"}),
        ("attack", {"roll": "Advantage"}, {"roll": "advantage"}),
        ("attacker", {"size": "Large", "rank": "7"}, {"size": "large", "rank": 7}),
        ("target", {"armor": {"Torso": 2}}, {"armor": {"torso": 2}}),
        ("target", {"layers": [{"dr": 3, "against": ["Kinetic"]}]}, {"armor": 7}),
    ],
)
def test_words_are_read_as_people_type_them(odds, part, typed, plain):
    assert odds("--json", **{part: typed}).json == odds("--json", **{part: plain}).json != odds("--json").json


@pytest.mark.parametrize(
    ("part", "keys", "said"),
    [
        ("weapon", {"dice": "0d6"}, "weapon.dice '0d6' rolls no dice"),
        ("weapon", {"dice": "2d"}, "weapon.dice '2d' is not a roll"),
        ("weapon", {"dice": "1000000d6"}, "weapon.dice '1000000d6' is 1,000,000 dice"),
        ("weapon", {"dice": "d6+99999999999"}, "weapon.dice"),
        ("weapon", {"type": "sharp"}, "weapon.type should be"),
        ("attack", {"range": "far"}, 'attack.range is "far"'),
        ("attack", {"burst": 0}, "attack.burst should be"),
        ("attack", {"flanking": "maybe"}, "attack.flanking should be true or false"),
        ("attacker", {"rank": "six"}, "attacker.rank should be a whole number"),
        ("attacker", {"ability": True}, "attacker.ability"),
        ("attack", {"sneak_dice": "d6+20000"}, "attack.sneak_dice"),
        ("target", {"armor": [4]}, "target.armor should be a whole number"),
        ("target", {"armor": {"tail": 4}}, 'target.armor is "tail"'),
        ("target", {"armour": 4}, '"target.armour" is not a known key. Did you mean "armor"?'),
        ("target", {"layers": [{"DR": 4}]}, '"target.layers[0].DR" is not a known key. Did you mean "dr"?'),
        ("traget", {}, 'Did you mean "target"?'),
        ("attack", {"range": "\x1b[2J"}, r"\x1b[2J"),
    ],
)
def test_impossible_input_is_refused_by_file_and_key(odds, part, keys, said):
    result = odds("--json", **{part: keys})
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith("Error: shot.json: ")
    assert said in result.err


def test_other_files_are_refused(tangent, odds):
    assert "is not a scenario" in tangent("odds", case_path("soldier")).err
    assert "none.json: cannot be read" in tangent("odds", "none.json").err
    assert "attacker is missing; weapon is missing" in odds(base={}).err
