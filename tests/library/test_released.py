"""What commit 3bea7ea stored opens whole. The expected values were read from the files with plain SQL."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tangent_builder.exchange.campaign_file import read_campaign
from tangent_builder.exchange.character_file import dump_character
from tangent_builder.exchange.readings import read_character
from tangent_builder.library.damage import Damage
from tangent_builder.library.gm.desk import DeskNotes
from tangent_builder.library.gm.submissions import Submissions
from tangent_builder.library.store import Library
from tangent_builder.rules import evaluate
from tests.support import RELEASED, install_released

RIM = "117a304d-0b24-4e16-a48e-688582f36c8a"
PIP = "4ffbeb15-e7b7-50c5-bd58-74a9edb9d041"


def stored(name, query, folder):
    with closing(sqlite3.connect(shutil.copyfile(RELEASED / name, folder / name))) as connection:
        return connection.execute(query).fetchall()


def as_json(character):
    return json.loads(dump_character(character))


def decided(evaluation):
    return {each.path: each.approved for each in evaluation.findings if each.approved is not None}


@pytest.fixture
def gm(home):
    install_released("gm.sqlite", home)
    with closing(Library.open()) as library:
        yield library


@pytest.mark.parametrize(("name", "count"), [("gm.sqlite", 8), ("player.sqlite", 1)])
def test_every_character_opens_as_it_was_written(home, tmp_path, name, count):
    rows = stored(name, "SELECT id, campaign, document FROM characters", tmp_path)
    install_released(name, home)
    with closing(Library.open()) as library:
        assert {(each.id, each.campaign) for each in library.summaries()} == {row[:2] for row in rows}
        assert [as_json(library.load(row[0])) for row in rows] == [json.loads(row[2]) for row in rows]
        assert Damage(library).find() == []
    assert len(rows) == count


def test_the_gms_campaign_keeps_its_rules_homebrew_and_comments(gm):
    rim = gm.campaigns.load(RIM)
    assert (rim.name, rim.budget, rim.limits.disadvantages) == ("The Rim", 160, 10)
    assert rim.banned == {"faction.mekan", "item.heavy-sniper-rifle", "species.mekan"}
    assert [(each.name, each.approved, each.comment) for each in rim.decisions] == [
        ("Pip Quillfeather", True, "Fine, she is a thief"),
        ("Pip Quillfeather", False, "2d6 and I will allow it"),
        ("Shell Game", True, ""),
    ]
    assert [pack.items[0].weapon.dice for pack in (*rim.packs, *gm.packs.all())] == ["2d10", "3d10"]


def test_every_submission_is_there_and_the_decisions_still_bind(gm, tmp_path):
    holders = Submissions(gm.database).holders(RIM)
    versions = [Submissions(gm.database).versions(RIM, key) for key in holders]
    assert [len(each) for each in versions] == [3, 2, 2, 4, 2]
    for key, found in zip(holders, versions, strict=True):
        query = f"SELECT label, document FROM submissions WHERE holder = '{key}' ORDER BY number"
        rows = [(label, json.loads(document)) for label, document in stored("gm.sqlite", query, tmp_path)]
        assert [(each.label, as_json(each.character)) for each in found] == rows
    assert DeskNotes(gm.database).load(RIM).party == set(holders)

    rim, (first_pip, last_pip), dan = gm.campaigns.load(RIM), versions[2], versions[3][-1]
    assert decided(evaluate(first_pip.character, rim)) == {"abilities.agility": True, "items[8]": False}
    assert decided(evaluate(last_pip.character, rim)) == {"abilities.agility": True}
    assert decided(evaluate(dan.character, rim)) == {"awards[0]": True}


def test_the_players_history_and_the_gms_decisions_are_there(home, tmp_path):
    ((earlier,),) = stored("player.sqlite", "SELECT document FROM revisions", tmp_path)
    install_released("player.sqlite", home)
    with closing(Library.open()) as library:
        assert [each.number for each in library.revisions.of(PIP)] == [None, 1]
        assert as_json(library.revisions.load(PIP, 1)) == json.loads(earlier)
        assert decided(library.evaluation(PIP)) == {"abilities.agility": True, "items[7]": False}


def test_the_handout_still_confirms_the_award():
    handout = read_campaign(RELEASED / "handout.campaign.json")
    judged = evaluate(read_character(RELEASED / "approved.tangent.json"), handout)
    assert decided(judged) == {"awards[0]": True}
    assert (judged.ledger.spent, judged.ledger.budget) == (159, 167)


def test_the_sheet_still_gives_its_character():
    mara = read_character(RELEASED / "sheet.pdf")
    assert (mara.id, mara.name, mara.player) == ("c740a453-9b91-56b6-98f5-d0993197a484", "Mara Voss", "Ann")
    judged = evaluate(mara, read_campaign(RELEASED / "handout.campaign.json"))
    assert (judged.verdict, judged.ledger.spent, judged.ledger.budget) == ("legal", 155, 162)
