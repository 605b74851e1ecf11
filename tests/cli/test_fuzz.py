"""Good files, damaged at random, are worked out or refused: never a traceback.

TANGENT_FUZZ is the number of files of each kind.
"""

import json
import os
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tangent_builder.bundled import RESOURCES
from tangent_builder.dice.dice import Dice
from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.readings import read_character
from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet
from tests.brews import EXAMPLE
from tests.support import case

ROUNDS = int(os.environ.get("TANGENT_FUZZ", "12"))
ODD_VALUES = [
    *(None, True, 0, 1, -1, 20, 999, 9_999, -9_999, 2.5, 10**30, "", " ", "٣", "²", "0d0", "40d100", "1/0"),
    *("<b>&", "\x00\x1b[2J", "../x", "שָׁלוֹם", "น้ำ", "\u0301", "\u202e", "🧑‍🚀", "W" * 1_000, "a\nb"),
    *([], {}, [[]], [{}], [""], {"": 1}, {"id": ""}),
]
PACK = json.loads(EXAMPLE.read_bytes())
TABLES = {key: value for key, value in PACK.items() if isinstance(value, list)}
BREWED = {"species": "drifter", "items": [{"id": "hull-cutter"}]}
SPENT = {"skills": {"bp": {"melee": 1}}, "features": [{"id": "void-sense"}], "removed": {"items": []}}
CAREER = {"homebrew": TABLES, "awards": [{"points": 5, "date": "2027-01-31", "spent": SPENT}]}
SAMPLES = [json.loads(path.read_bytes()) for path in sorted((RESOURCES / "samples").glob("*.json"))]
CAMPAIGN = {"format": "tangent-campaign", "version": 1, "budget": 175, "limits": {"rank": 11}}
SHOT = {
    "attacker": {"ability": 2, "rank": 6, "bonus": 0, "size": "large"},
    "weapon": {"dice": "2d8+1", "type": "piercing", "kind": "ballistic", "penetration": 1},
    "attack": {"action": 1, "range": "short", "burst": 3, "aim": 0, "sneak_dice": "2d6", "called": "head"},
    "target": {"defense": 5, "armor": {"head": 4}, "toughness": 1, "field": {"dr": 2, "ap": 50}},
}
BLOW = {"damage": "2d6+3", "type": "cold"}
GOOD = {
    "character": [sample | more for sample in SAMPLES for more in ({}, CAREER)],
    "folio": [
        {"char-name": "Ada", "char-species": "Human", "starting-cp": 150, "attr-agility": 2, "health": 35}
        | {"features": [{"name": "Quick", "cp": 3}], "skill-combat-melee-rank": 3}
        | {"attacks": [{"name": "Knife", "damage": "1d4"}], "gear": [{"name": "Rope", "qty": 2}]}
    ],
    "campaign": [CAMPAIGN | {"banned": ["feature.quick"], "packs": [TABLES]}],
    "pack": [PACK],
    "scenario": [
        SHOT,
        {"system": "force-blocked", "attack": {"damage": 5}, "target": {"armor": {"pfb": 6, "soak": 3}}},
        {"system": "zones-and-stress", "attack": BLOW, "target": {"defense": 13, "typed_dr": {"cold": 2}}},
        {"system": "action", "attack": BLOW, "target": {"toughness": 7, "resistances": {"disruption": 2}}},
    ],
}


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def damaged(kind, seed):
    dice = Random(f"{kind} {seed}")
    document = deepcopy(dice.choice(GOOD[kind]))
    for _ in range(dice.randint(1, 3)):
        every = list(slots(document))
        node, key = dice.choice(every)
        pool = dice.choice([ODD_VALUES, [other[at] for other, at in every]])
        # A value of the same type gets past the schema, and so reaches further.
        alike = [value for value in pool if type(value) is type(node[key])]
        if dice.random() < 0.1 and len(document) > 1:
            del node[key]
        else:
            node[key] = deepcopy(dice.choice(alike if alike and dice.random() < 0.85 else pool))
    return json.dumps(document)


@pytest.mark.parametrize("kind", GOOD)
def test_a_damaged_file_is_worked_out_or_refused(tangent, write, tmp_path, kind):
    path, brewed = tmp_path / "fuzzed.json", write("brewed.json", **BREWED)
    command = {
        "campaign": ("show", brewed, "--campaign"),
        "pack": ("pack", "check"),
        "scenario": ("odds",),
    }.get(kind, ("show",))
    for seed in range(ROUNDS):
        path.write_text(damaged(kind, seed))
        result = tangent(*command, path)
        assert result.code == 0 or path.name in result.out + result.err, seed
        assert not any(sign in result.out + result.err for sign in ("met a fault", "\x00", "\x1b[2J")), seed
        if command == ("show",) and result.code == 0 and seed % 4 == 0:
            assert render_sheet(evaluate(read_character(path))).startswith(b"%PDF"), seed


def test_a_damaged_sheet_gives_a_character_or_is_refused(tmp_path):
    good, path = render_sheet(evaluate(case("soldier"))), tmp_path / "sheet.pdf"
    for seed in range(ROUNDS):
        dice = Random(seed)
        at = len(good) - dice.randrange(dice.choice([200, 20_000, len(good)]))
        path.write_bytes(good[:at] + dice.randbytes(dice.randrange(9)) + good[at + dice.randrange(99) :])
        with suppress(FileProblem):
            assert evaluate(read_character(path)).verdict


@settings(max_examples=10 * ROUNDS)
@given(st.text("0123456789dD+- \t٣²İx", max_size=12) | st.text())
def test_dice_are_refused_in_our_words_or_read_back_the_same(text):
    try:
        dice = Dice.parse(text)
    except ValueError as error:
        assert str(error).startswith((repr(text), "Dice are written"))
    else:
        assert dice.flat < 0 or Dice.parse(str(dice)) == dice
