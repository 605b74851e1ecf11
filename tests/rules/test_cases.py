"""Worked characters, with answers from a separate model-made reference program."""

import json

import pytest

from tangent_builder.exchange.samples import ready_made
from tangent_builder.rules import evaluate
from tests.support import CASES, case, codes

EXPECTED = json.loads((CASES / "characters.expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_worked_character(name):
    expected, evaluation = EXPECTED[name], evaluate(case(name))
    found = {
        "verdict": evaluation.verdict,
        "codes": codes(evaluation),
        "budget": evaluation.ledger.budget,
        "spent": evaluation.ledger.spent,
        "stats": {key: evaluation.stats[key].value for key in expected.get("stats", ())},
    }
    assert {key: found[key] for key in expected} == expected


def test_soldier_costs_by_category():
    assert evaluate(case("soldier")).ledger.costs == {
        "species": 10,
        "traits": 2,
        "technology": 0,
        "augmentations": 0,
        "powers": 0,
        "abilities": 65,
        "checks": 3,
        "vitality": 4,
        "health": 6,
        "features": 9,
        "skills": 53,
    }


def test_a_stat_explains_itself():
    reflex = evaluate(case("soldier")).stat("check.reflex").explain().splitlines()
    assert reflex == [
        "Reflex 15 = 2 base + 8 (2 × Agility 4) + 1 bought + 4 Lightning Reflexes ×2",
        "-2 (the day after a nightmare) from Nightmares",
    ]


def test_six_ready_made_characters_are_legal_finished_and_different():
    samples = ready_made()
    for evaluation in map(evaluate, samples):
        assert [f.message for f in evaluation.findings if f.code != "high-rank"] == []
    for kind in ("species", "origin", "faction", "occupation"):
        assert len({sample.background(kind) for sample in samples}) == 6
