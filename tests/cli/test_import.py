"""A character keeps its identity, and a whole library moves in one file."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tangent_builder.campaign.campaign import Decision, core_campaign
from tangent_builder.character.edits import put
from tangent_builder.exchange.pack_file import read_pack
from tangent_builder.library.gm.desk import DeskNotes
from tangent_builder.library.gm.submissions import Submissions
from tangent_builder.library.preferences import make_usual
from tangent_builder.library.store import Library
from tests.support import FAULTS, RELEASED, everything_in, install_released, plain

CY = "11111111-1111-4111-8111-111111111111"
RIM = "117a304d-0b24-4e16-a48e-688582f36c8a"
FIRST, SECOND = FAULTS / "cy-id.tangent.json", FAULTS / "cy-v2.tangent.json"


@pytest.fixture
def library():
    with closing(Library.open()) as opened:
        yield opened


@pytest.fixture
def cy(tangent, library):
    assert tangent("import", FIRST, FAULTS / "handout.campaign.json").code == 0
    library.play.save(CY, '{"health_lost":7}')


def listed(tangent):
    return sorted((each["name"], each["verdict"]) for each in tangent("list", "--json").json)


@pytest.mark.parametrize("trashed", [False, True])
def test_an_update_keeps_approvals_wounds_and_history(tangent, library, cy, trashed):
    if trashed:
        library.trash(CY)
    assert tangent("import", "--update", SECOND).code == 0
    assert tangent("list", "--json").json == [{"id": CY, "name": "Cy", "verdict": "legal"}]
    assert library.play.load(CY) == '{"health_lost":7}'
    notes = [library.revisions.load(CY, each.number).notes for each in library.revisions.of(CY)]
    assert notes == ["edited on the laptop", ""]


def test_without_update_both_are_kept_once(tangent, library, cy):
    assert "--update" in tangent("import", SECOND).out
    tangent("import", SECOND)
    assert listed(tangent) == [("Cy", "legal"), ("Cy (2)", "needs-approval")]
    assert library.look_at(CY).notes == ""


@pytest.mark.parametrize("flags", [(), ("--update",)])
def test_the_same_file_again_changes_nothing(tangent, home, cy, write, flags):
    tangent("import", write("no-id", name="Cy"))
    before = (home / "library.sqlite").read_bytes()
    assert tangent("import", *flags, FIRST, "no-id", FAULTS / "handout.campaign.json").code == 0
    assert (home / "library.sqlite").read_bytes() == before


def test_an_older_file_is_called_so(tangent, cy):
    assert "looks older" not in tangent("import", "--update", SECOND).out
    assert "looks older" in tangent("import", "--update", FIRST).out


def test_an_import_joins_the_campaign_that_is_chosen(tangent, library, write):
    library.campaigns.save(replace(core_campaign(), id="rim, the", name="Rim", budget=175))
    make_usual("rim, the")
    tangent("import", write("ada", id="ada"))
    assert library.evaluation("ada").ledger.budget == 175


def test_a_file_names_its_campaign_and_joins_it_when_that_comes(tangent, cy, monkeypatch, tmp_path):
    tangent("export", "Cy", "-o", "cy.json")
    assert json.loads(Path("cy.json").read_text("utf-8"))["campaign"]["name"] == "My campaign"
    assert "other-campaign" in [
        each["code"] for each in tangent("check", "cy.json", "--json").json[0]["findings"]
    ]
    judged = tangent("check", "cy.json", "--campaign", FAULTS / "handout.campaign.json")
    assert (judged.code, "was built for" in judged.out) == (0, False)

    monkeypatch.setenv("TANGENT_HOME", str(tmp_path / "new machine"))
    tangent("import", RELEASED / "handout.campaign.json")
    assert "My campaign, which is not in your library" in tangent("import", "cy.json").out
    assert listed(tangent) == [("Cy", "needs-approval")]
    tangent("import", FAULTS / "handout.campaign.json")
    assert listed(tangent) == [("Cy", "legal")]
    assert "already" in tangent("import", "cy.json").out


def test_a_pack_that_would_redefine_an_entry_is_refused(tangent, library):
    tangent("import", FAULTS / "ash.tangent-pack.json")
    refused = tangent("import", FAULTS / "aardvark.tangent-pack.json")
    assert (refused.code, '"Ash Pack" already has Void Knack' in refused.err) == (2, True)
    assert library.rules(None).book.find("feature.void-knack").bp == 3


@pytest.mark.parametrize("name", ["gm.sqlite", "player.sqlite"])
def test_a_backup_carries_everything_to_a_new_machine(tangent, home, tmp_path, monkeypatch, name):
    install_released(name, home)
    with closing(Library.open()) as old:
        old.trash(old.add(plain(name="Binned", portrait="QUJD")).id)
        bo = old.add(plain(name="Bo", portrait="QUJD"))
        old.update(put(("portrait",), "")(bo))
    assert tangent("backup", "-o", "all").code == 0
    monkeypatch.setenv("TANGENT_HOME", str(tmp_path / "new"))
    assert tangent("import", "all").code == 0
    assert everything_in(tmp_path / "new") == everything_in(home)
    assert "already has all" in tangent("import", "all").out


def test_our_own_backups_and_released_libraries_import_and_are_not_changed(tangent, library, tmp_path):
    library.add(plain(name="Ada"))
    routine = library.backups.make().path
    library.backups.set_aside()
    copy = shutil.copyfile(RELEASED / "player.sqlite", tmp_path / "player.sqlite")
    assert tangent("import", routine, copy).code == 0
    assert [name for name, _ in listed(tangent)] == ["Ada", "Pip Quillfeather"]
    assert copy.read_bytes() == (RELEASED / "player.sqlite").read_bytes()
    assert sorted(each.name for each in tmp_path.iterdir()) == ["home", "player.sqlite"]


@pytest.fixture
def diverged(tangent, library, cy, home):
    """The backup has Cy with notes, other wounds and a richer campaign. The library has gone another way."""
    before = (home / "library.sqlite").read_bytes()
    (campaign,) = library.campaigns.all()
    tangent("import", "--update", SECOND)
    library.play.save(CY, '{"health_lost":9}')
    library.campaigns.change(campaign.id, lambda now: replace(now, budget=175))
    tangent("backup", "-o", "laptop")
    (home / "library.sqlite").write_bytes(before)
    library.save(put(("health",), 2)(library.load(CY)))


def standing(library):
    people = {
        each.name: (library.look_at(each.id).notes, library.play.load(each.id))
        for each in library.summaries()
    }
    return people, {each.name: each.budget for each in library.campaigns.all()}


def test_a_backup_overwrites_nothing_and_keeps_its_own_versions_once(tangent, library, diverged):
    wounds = library.play.load(CY)
    assert '"health_lost":7' in wounds
    for _ in range(2):
        assert tangent("import", "laptop").code == 0
        assert standing(library) == (
            {"Cy": ("", wounds), "Cy (2)": ("edited on the laptop", '{"health_lost":9}')},
            {"My campaign": 150, "My campaign (from the backup)": 175},
        )


def test_with_update_the_backups_versions_are_used_and_ours_are_kept(tangent, library, diverged):
    tangent("import", "--update", "laptop")
    assert standing(library) == (
        {"Cy": ("edited on the laptop", '{"health_lost":9}')},
        {"My campaign": 175, "My campaign (before the import)": 150},
    )
    assert library.revisions.load(CY, library.revisions.of(CY)[1].number).health == 2


def test_an_old_backup_rolls_no_character_back(tangent, library, cy):
    tangent("backup", "-o", "old")
    tangent("import", "--update", SECOND)
    tangent("import", "--update", "old")
    assert [library.look_at(each.id).notes for each in library.summaries()] == ["edited on the laptop"]


def test_a_gm_who_imported_the_handout_first_gets_the_comments_and_the_desk(tangent, library):
    tangent("import", RELEASED / "handout.campaign.json")
    tangent("import", RELEASED / "gm.sqlite")
    (rim,) = library.campaigns.all()
    assert "Fine, she is a thief" in [each.comment for each in rim.decisions]
    assert (
        DeskNotes(library.database).load(RIM).party
        == set(Submissions(library.database).holders(RIM))
        != set()
    )


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer version"),
        ("DROP TABLE alembic_version", "other program's database"),
        ("CREATE VIEW endless AS SELECT 1", "other program's database"),
        ("DROP TABLE packs", "damaged"),
        ("", "damaged or cut short"),
    ],
)
def test_a_backup_that_cannot_be_used_is_named_and_changes_nothing(tangent, statement, cause):
    path = shutil.copyfile(RELEASED / "gm.sqlite", Path("bad"))
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)
    if not statement:
        path.write_bytes(path.read_bytes()[:50_000])
    result = tangent("import", "bad")
    assert (result.code, "bad: " in result.err, cause in result.err, listed(tangent)) == (2, True, True, [])


def played(*titles, **state):
    return json.dumps({**state, "log": [{"title": title} for title in titles]})


@pytest.fixture
def laptop(tangent, library, cy, home, tmp_path):
    """Another library that starts as a copy. `laptop.send(...)` imports its backup here."""
    library.play.save(CY, played("Hit", health_lost=1))
    shutil.copytree(home, tmp_path / "laptop")
    with closing(Library.open(tmp_path / "laptop")) as other:
        other.play.load(CY)

        def send(*flags):
            other.export_everything(Path("sent"))
            return tangent("import", *flags, "sent").out

        other.send = send
        yield other


def test_wounds_from_there_join_an_edit_made_here(library, laptop):
    laptop.play.save(CY, later := played("Hit", "Hit again", health_lost=12))
    library.save(put(("notes",), "mine")(library.load(CY)))
    assert "Cy: updated" in laptop.send("--update")
    assert (library.play.load(CY), library.look_at(CY).notes, library.summaries(True)) == (later, "mine", [])


def test_earlier_wounds_never_replace_later_ones(library, laptop):
    library.play.save(CY, later := played("Hit", "Hit again", health_lost=12))
    assert "already has all" in laptop.send("--update")
    assert library.play.load(CY) == later


def test_wounds_that_an_update_replaces_are_in_the_trash(library, laptop):
    library.play.save(CY, mine := played("Hit", "Revived", owed=5))
    laptop.play.save(CY, theirs := played("Hit", "Rested"))
    laptop.send("--update")
    assert [library.play.load(each) for each in (CY, library.summaries(True)[0].id)] == [theirs, mine]


def test_an_update_still_works_after_both_were_kept_and_for_an_edit_that_goes_back(library, laptop):
    laptop.save(put(("notes",), "theirs")(laptop.load(CY)))
    laptop.send()
    laptop.send("--update")
    assert library.look_at(CY).notes == "theirs"
    laptop.save(put(("notes",), "")(laptop.load(CY)))
    laptop.send("--update")
    assert library.look_at(CY).notes == ""


def test_an_update_joins_the_decisions_of_two_computers(library, laptop):
    (campaign_id,) = library.campaigns.names()
    for side, seal in ((library, "here"), (laptop, "there")):
        decision = Decision(character=CY, seal=seal, approved=True)
        side.campaigns.change(campaign_id, lambda now, decision=decision: now.deciding(decision))
    laptop.send("--update")
    (campaign,) = library.campaigns.all()
    assert {"here", "there"} <= campaign.decisions_for(CY).keys()


def test_a_pack_from_a_backup_redefines_nothing_and_the_clash_is_said(tangent, library, laptop):
    tangent("import", FAULTS / "ash.tangent-pack.json")
    laptop.packs.save(read_pack(FAULTS / "aardvark.tangent-pack.json"))
    assert "Ash Pack and Aardvark Pack both have Void Knack" in laptop.send()
    assert library.rules(None).book.find("feature.void-knack").bp == 3


def test_one_name_from_two_players_is_two_characters(tangent, write):
    tangent("import", "--update", *(write(player, name="Kira", player=player) for player in ("Ann", "Bob")))
    assert [name for name, _ in listed(tangent)] == ["Kira", "Kira (2)"]
