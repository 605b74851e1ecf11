"""The borrowed damage systems in `tangent odds`, in the files and on the sheet."""

import json
from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium
import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.damage_systems import BORROWED, borrowed
from tangent_builder.exchange.campaign_file import dump_campaign, parse_campaign
from tangent_builder.rulebook.damage_system_names import OWN, SYSTEMS
from tangent_builder.rules import evaluate
from tests.sheet.reading import pages
from tests.support import CASES, plain
from tests.support import case as known_case

PIERCED = {
    "system": "force-blocked",
    "attack": {"damage": 5, "penetration": 4, "weak_point": False},
    "target": {"natural_pfb": 0, "armor": {"pfb": 6, "soak": 3}},
}
WARNING = "not a Tangent rule"


@pytest.fixture
def odds(tangent):
    def call(scenario, *flags):
        Path("hit.json").write_text(json.dumps(scenario))
        return tangent("odds", "hit.json", *flags)

    return call


def test_the_files_know_every_system():
    assert (OWN, *BORROWED) == SYSTEMS


def test_a_hit_with_no_dice_is_certain_and_is_accounted_for(odds):
    found = odds(PIERCED, "--json").json
    assert (found["system"], found["hit"], found["mean"]) == ("force-blocked", 1, 3)
    assert found["damage"] == {"0": 0, "3": 1} and "events" in found
    said = odds(PIERCED).out
    assert WARNING in said and "less 4 penetration, stops 2 -> 3" in said and "Mean" not in said


def test_tangent_is_the_default(odds):
    shot = json.loads((CASES / "attacks.json").read_text("utf-8"))[0]["scenario"]
    found = odds(shot, "--json").json
    assert found["system"] == "tangent" and found == odds(shot | {"system": "tangent"}, "--json").json


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"system": "force-block"}, 'Did you mean "force-blocked"?'),
        ({"system": 7}, "The systems are tangent, force-blocked"),
        ({"attack": {"damge": 5}}, '"attack.damge" is not a known key. Did you mean "damage"?'),
    ],
)
def test_a_mistake_in_a_scenario_gets_the_nearest_name(odds, change, words):
    result = odds(PIERCED | change)
    assert result.code == 2 and "hit.json" in result.err and words in result.err


@pytest.mark.parametrize("system", [*SYSTEMS, "acton"])
def test_a_choice_changes_no_cost_or_verdict(system):
    def judged(character, campaign=None):
        found = evaluate(character, campaign)
        return found.ledger.lines, found.ledger.left, found.verdict, found.faults, found.stats

    ruled = replace(core_campaign(), damage_system=system)
    for character in (known_case("soldier"), plain(abilities={"agility": 9}), plain(awards=[{"points": 5}])):
        choosing = character.model_copy(update={"damage_system": system})
        assert judged(character) == judged(choosing) == judged(character, ruled)


def test_an_unknown_name_is_a_note_for_a_character_and_stops_a_campaign(tangent, write):
    (note,) = (
        each for each in evaluate(plain(damage_system="acton")).findings if each.path == "damage_system"
    )
    assert note.severity == "note" and 'Did you mean "action"?' in note.message
    result = tangent(
        "check", write("a.json"), "--campaign", write("c.json", "campaign", damage_system="acton")
    )
    assert result.code == 2 and 'damage_system: "acton"' in result.err
    saved = dump_campaign(replace(core_campaign(), damage_system="action"))
    assert parse_campaign(saved, "saved").damage_system == "action"


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_each_system_adds_one_page_with_all_its_tables(paper):
    usual = len(pages(plain(), paper))
    for system in BORROWED:
        printed = pages(plain(damage_system=system), paper)
        (page,) = (each for each in printed if WARNING in each)
        assert len(printed) == usual + 1 and "WORKSHEET" in page
        assert all(table.title.upper() in page for table in borrowed(system).tables())


def test_the_campaign_goes_before_the_flag_and_the_flag_before_the_character(tangent, write):
    def printed(*flags):
        said = tangent("sheet", write("a.json", damage_system="action"), "-o", "a.pdf", *flags).out
        text = "".join(
            p.get_textpage().get_text_range() for p in pdfium.PdfDocument(Path("a.pdf").read_bytes())
        )
        return [
            each for each in BORROWED if f"SYSTEM: {borrowed(each).name.upper()}" in text
        ], "not followed" in said

    flag = ("--system", "force-blocked")
    assert printed() == (["action"], False)
    assert printed(*flag) == (["force-blocked"], False)
    assert printed(*flag, "--campaign", write("c.json", "campaign", damage_system="tangent")) == ([], True)
    assert 'Did you mean "action"?' in tangent("sheet", "a.json", "-o", "a.pdf", "--system", "acton").err
