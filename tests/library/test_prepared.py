"""NPCs and encounters in the library, in its backups, and nowhere else."""

from contextlib import closing
from dataclasses import replace

import pytest
from pypdf import PdfReader

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.npc import Npc
from tangent_builder.cli.commands import run
from tangent_builder.exchange.campaign_file import dump_campaign
from tangent_builder.exchange.encounter_file import dump_encounter
from tangent_builder.exchange.readings import read_character
from tangent_builder.library.backup_import import merge_backup
from tangent_builder.library.damage import Damage
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.campaign_work import delete_campaign
from tangent_builder.library.gm.desk import DeskNotes
from tangent_builder.library.gm.replies import write_reply
from tangent_builder.library.gm.submission_queue import SubmissionQueue
from tangent_builder.library.gm.submissions import Submissions
from tangent_builder.library.handouts import handout
from tangent_builder.library.play_format import dump_state
from tangent_builder.library.prepared.party import entrant_for, recruits, up_to_date
from tangent_builder.library.prepared.store import ENCOUNTERS, NPCS, Prepared
from tangent_builder.library.store import Library
from tangent_builder.play.encounter.edits import add_entrants
from tangent_builder.play.encounter.model import Encounter, Entrant, SavedFight
from tangent_builder.play.state import PlayState
from tangent_builder.sheet.render import render_sheet
from tests.support import plain
from tests.ui.encounters.preparing import ambush

VEX = Npc(id="vex", name="Vex", tier=6, role="sniper", overrides={"dr": 20}, story={"fear": "Heights"})
BEGUN = ambush(
    fight={"round": 3, "initiative": {"1": [12], "2": [9]}, "states": {"2.4": {"vitality_lost": 7}}}
)


def tangent(*arguments):
    with pytest.raises(SystemExit) as ended:
        run(list(arguments))
    assert not ended.value.code


def npcs(library):
    return Prepared(library.database, NPCS)


def encounters(library):
    return Prepared(library.database, ENCOUNTERS)


@pytest.fixture
def rim(library):
    library.campaigns.save(replace(core_campaign(), id="rim", name="The Rim"))
    npcs(library).add(VEX, "rim")
    encounters(library).add(BEGUN, "rim")
    return library


def test_each_campaign_has_its_own_and_they_outlast_it(rim):
    npcs(rim).add(Npc(id="bo", name="Bo"), "")
    assert (npcs(rim).all("rim"), list(npcs(rim).all(""))) == ({"vex": VEX}, ["bo"])
    delete_campaign(rim.database, "rim")
    assert (set(npcs(rim).all("")), encounters(rim).all("")) == ({"bo", "vex"}, {"ambush": BEGUN})
    npcs(rim).save({"late": Npc(id="late")}, "rim")
    assert npcs(rim).campaign_of("late") == ""


def test_the_first_campaign_that_the_desk_makes_takes_them_along(library):
    npcs(library).add(VEX, "")
    SubmissionQueue(library, replace(core_campaign(), id="made"), draft=True).establish()
    assert npcs(library).campaign_of("vex") == "made"


def test_adding_overwrites_nothing(rim):
    again = npcs(rim).add(VEX, "rim")
    assert again.id != "vex" and sorted(npcs(rim).names("rim").values()) == ["Vex", "Vex (2)"]


@pytest.mark.parametrize("mine", [BEGUN.changed(notes="Mine"), None])
def test_what_another_window_saved_meanwhile_is_kept(rim, other_window, mine):
    here, there = encounters(rim), encounters(other_window)
    assert here.load("ambush") == there.load("ambush")
    assert there.save({"ambush": BEGUN.changed(notes="Theirs")}, "rim") == []
    assert here.save({"ambush": mine}, "rim") == ["Ambush (changed elsewhere)"]
    found = {each.name: each.notes for each in encounters(rim).all("rim").values()}
    assert found == {"Ambush (changed elsewhere)": "Theirs"} | ({"Ambush": "Mine"} if mine else {})


def test_what_could_not_be_read_back_is_not_saved(rim):
    with pytest.raises(LibraryError, match="The NPC was not saved"):
        npcs(rim).save({"vex": VEX.model_copy(update={"tier": 99}), "bo": Npc(id="bo")}, "rim")
    assert npcs(rim).all("rim") == {"vex": VEX}


def test_a_damaged_one_is_passed_over_and_listed(rim, sql):
    for table in ("npcs", "encounters"):
        sql(f"UPDATE {table} SET document = x'7b'")
    assert npcs(rim).all("rim") == {} and not encounters(rim).is_sound("ambush")
    assert rim.passed_over == {"The NPC Vex", "The encounter Ambush"}
    assert [each.name for each in Damage(rim).find()] == ["NPC: Vex", "Encounter: Ambush"]


def test_they_travel_in_a_backup_and_a_second_import_adds_nothing(rim, tmp_path, capsys):
    path = tmp_path / "all.tangent-backup"
    tangent("backup", "-o", str(path))
    assert "1 NPC, 1 encounter" in capsys.readouterr().out
    with closing(Library.open(tmp_path / "new")) as new:
        assert +merge_backup(new.database, path).added == {"campaign": 1, "NPC": 1, "encounter": 1}
        assert (npcs(new).all("rim"), encounters(new).all("rim")) == ({"vex": VEX}, {"ambush": BEGUN})
        again = merge_backup(new.database, path)
        assert not (+again.added or again.differing)


@pytest.mark.parametrize(
    ("update", "rounds"),
    [
        (False, {"Ambush": 4, "Ambush (from the backup)": 3}),
        (True, {"Ambush": 3, "Ambush (before the import)": 4}),
    ],
)
def test_a_backup_and_a_fight_that_went_on_are_both_kept(rim, tmp_path, update, rounds):
    rim.export_everything(path := tmp_path / "backup")
    (store := encounters(rim)).load("ambush")
    store.save({"ambush": BEGUN.changed(fight=SavedFight(round=4))}, "rim")
    for _ in range(2):
        merge_backup(rim.database, path, update=update)
    assert {each.name: each.fight.round for each in store.all("rim").values()} == rounds


def test_a_library_with_only_an_npc_is_backed_up(library):
    npcs(library).add(VEX, "")
    assert library.backups.contents(library.backups.make().path).npcs == 1


def test_an_encounter_file_is_imported_once_and_never_over_another_version(library, tmp_path, capsys):
    for encounter in (BEGUN, BEGUN, ambush(), ambush(), ambush(id="", name=""), ambush(id="", name="")):
        (path := tmp_path / "Dock.encounter.json").write_bytes(dump_encounter(encounter))
        tangent("import", str(path))
    assert capsys.readouterr().out.count("is in the library already") == 3
    found = {each.name: bool(each.fight) for each in encounters(library).all("").values()}
    assert found == {"Ambush": True, "Ambush (2)": False, "Dock": False}


def test_nothing_that_a_player_is_handed_has_a_trace_of_them(rim, tmp_path):
    ada = rim.add(plain(id="ada", name="Ada"), "rim")
    secret = Npc(id="xyzzy-id", name="Xyzzy", notes="Xyzzy's plan")
    npcs(rim).add(secret, "rim")
    (recruit,) = recruits(rim, "rim")
    staged = add_entrants(
        Encounter(name="Xyzzy strikes"), 0, [entrant_for(rim, recruit), Entrant(npc=secret)]
    )
    encounters(rim).add(staged, "rim")
    campaign = rim.campaigns.load("rim")
    file = tmp_path / "ada.tangent.json"
    tangent("export", "ada", "-o", str(file))
    (sheet := tmp_path / "ada.pdf").write_bytes(render_sheet(rim.evaluation("ada")))
    handed = [
        dump_campaign(handout(campaign)),
        write_reply(ada, campaign, DeskNotes(rim.database).load("rim"), tmp_path).read_bytes(),
        file.read_bytes(),
        "".join(page.extract_text() for page in PdfReader(sheet).pages).encode(),
        read_character(sheet).model_dump_json().encode(),
    ]
    assert all(b"Ada" in each or b"The Rim" in each for each in handed)
    assert not any(
        word in each.lower() for each in handed for word in (b"xyzzy", b"vex", b"ambush", b"pirate")
    )


def seat(library, *characters):
    notes = DeskNotes(library.database).load("rim")
    for character in characters:
        Submissions(library.database).keep("rim", character.id, character, "a file")
        notes.party.add(character.id)
    DeskNotes(library.database).save("rim", notes)


def test_the_party_has_everybody_once(rim):
    for key in ("own", "both", "binned"):
        rim.add(plain(id=key, name=key), "rim")
    rim.add(plain(id="stranger", name="stranger"))
    rim.trash("binned")
    rim.variants.branch("own")
    seat(rim, plain(id="both", name="both"), plain(id="sent", name="sent"))
    Submissions(rim.database).keep("rim", "unseated", plain(id="unseated", name="unseated"), "a file")
    assert [(each.name, each.source, each.in_party) for each in recruits(rim, "rim")] == [
        ("both", "desk", True),
        ("own", "library", True),
        ("sent", "desk", True),
        ("both", "library", False),
        ("own (variant)", "library", False),
        ("unseated", "desk", False),
    ]


def test_copies_follow_their_characters_and_wounds_until_the_fight_begins(rim):
    def who(encounter):
        return [(each.character.name, each.state.vitality_lost) for _, each in encounter.entrants()]

    ada = rim.add(plain(id="ada", name="Ada"), "rim")
    seat(rim, plain(id="bo", name="Bo"), plain(id="cy", name="Cy"))
    staged = add_entrants(Encounter(), 0, [entrant_for(rim, each) for each in recruits(rim, "rim")])
    stored = encounters(rim).load(encounters(rim).add(staged, "rim").id)
    assert up_to_date(rim, recruits(rim, "rim"), stored) is stored
    rim.save(ada.model_copy(update={"name": "Ada II"}))
    rim.play.save("ada", dump_state(PlayState(vitality_lost=9)))
    seat(rim, plain(id="bo", name="Bo II"))
    Submissions(rim.database).forget("rim", "cy")
    assert who(up_to_date(rim, recruits(rim, "rim"), stored)) == [("Ada II", 9), ("Bo II", 0), ("Cy", 0)]
    begun = stored.changed(fight=SavedFight())
    assert who(up_to_date(rim, recruits(rim, "rim"), begun)) == [("Ada", 0), ("Bo", 0), ("Cy", 0)]
