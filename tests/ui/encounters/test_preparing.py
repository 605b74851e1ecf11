"""A GM makes NPCs and prepares a fight."""

from contextlib import closing
from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QSpinBox

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.exchange.encounter_file import dump_encounter
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm.campaign_work import delete_campaign
from tangent_builder.library.play_format import dump_state
from tangent_builder.library.prepared.store import ENCOUNTERS, NPCS, Prepared
from tangent_builder.library.store import Library
from tangent_builder.play.state import PlayState
from tests.rules.companions.owners import HOUND
from tests.support import plain
from tests.ui.encounters.preparing import add, ambush, choose, enter, on_disk, pick, samples, sides, turn_to
from tests.ui.gm.gm import let_go
from tests.ui.player import stock


def one_more(player, name):
    player.shown(QSpinBox, f"How many of {name}")[0].setFocus()
    player.press("Up")


@pytest.fixture
def library():
    """As another window has it."""
    with closing(Library.open()) as opened:
        yield opened


@pytest.fixture
def ambushed(start, library):
    Prepared(library.database, ENCOUNTERS).add(ambush(), "")
    return enter(start())


def test_pirates_a_boss_and_a_robot_face_five_in_nine_clicks_and_are_there_next_time(start, tmp_path):
    party = sorted(each.name for each in stock(*samples()))
    player = enter(start())  # The first click. Each `add` is one more, and two with a count.
    assert on_disk() == []
    player.click("Add the party")
    add(player, "pirate", 6)
    add(player, "pirate boss")
    add(player, "guard robot")
    wanted = [[(name, 1) for name in party], [("Pirate", 6), ("Pirate boss", 1), ("Guard robot", 1)]]
    assert sides(player) == wanted
    assert not player.shown(QAbstractButton, "Add the party")
    player.press("Ctrl+L", "Ctrl+Shift+G")
    assert sides(player) == wanted
    for entry, words in (("Cards for this encounter…", "Guard robot"), ("The GM's screen…", "Edge")):
        choose(player, "Export PDF", entry)
        player.choose_file(path := tmp_path / f"{words}.pdf")
        assert words.casefold() in PdfReader(path).pages[0].extract_text().casefold()
    player.press("Ctrl+E")
    player.choose_file(path := tmp_path / "sheet.pdf")
    assert party[0] in PdfReader(path).pages[0].extract_text()


def test_a_squad_grows_moves_and_stops_at_the_limit(ambushed):
    player = ambushed
    one_more(player, "Pirate")
    player.fill("How many of Pirate", "200")
    player.press("Return")
    assert "201 fighters, and the limit is 200" in player.read_message()
    assert sides(player) == [[("Ada", 1)], [("Pirate", 7)]]
    player.click("Add a side")
    player.type("Navy")
    choose(player, "More for Pirate", "Move to Navy")
    add(player, "soldier")
    add(player, "soldier", 2)
    assert sides(player) == [[("Ada", 1)], [("Soldier", 3)], [("Pirate", 7)]]
    player.click("Remove side 3")
    assert on_disk()[0].headcount == 4
    player.press("Ctrl+Z")
    assert on_disk()[0].headcount == 11


def test_characters_come_with_wounds_and_companions_and_are_brought_up_to_date(start, library):
    ada = library.add(plain(id="ada", name="Ada", companions=[{"name": "Rex", "build": HOUND}]))
    library.play.save("ada", dump_state(PlayState(vitality_lost=9)))
    player = enter(start())
    player.screen.page._companions.click()
    player.click("Add the party")
    assert sides(player)[0] == [("Ada", 1), ("Rex", 1)]
    assert any(each.text().startswith("Vitality 21/30") for each in player.shown(QLabel))
    choose(player, "More for Rex", "Remove")
    choose(player, "More for Ada", "Add Rex")
    add(player, "Ada")
    assert "already" in player.toast().label.text()
    player.press("Ctrl+L")
    library.save(ada.model_copy(update={"name": "Adah"}))
    player.press("Ctrl+Shift+G")
    assert sides(player)[0] == [("Adah", 1), ("Rex", 1)]


def test_an_npc_is_made_armed_overridden_and_set_back(start):
    player = enter(start())
    turn_to(player, "NPCs")
    player.click("New NPC")
    player.type("Vex Orr")
    for name, text in (
        ("Tier", "5"),
        ("Role", "Sniper"),
        ("Grade", "Boss"),
        ("Species, beast or robot", "Human"),
    ):
        pick(player, name, text)
    # (30 + 25) x 2, and the tier's DR.
    assert (player.cell("Vitality").figure, player.cell("DR").figure) == ("110", "12")
    player.click("DR")
    player.type("20")
    player.press("Return")
    assert (player.cell("DR").figure, on_disk(NPCS)[0].overrides) == ("20", {"dr": 20})
    player.click("Set DR back")
    assert (player.cell("DR").figure, on_disk(NPCS)[0].overrides) == ("12", {})
    pick(player, "Add gear", "Club · weapon")
    pick(player, "Override a number", "Attacks: Club damage")
    player.type("lots")
    player.press("Return")
    assert any(each.text().startswith("✗ Club damage") for each in player.shown(QLabel))
    player.click("Back to fitting gear")
    player.click("Roll a story")
    player.fill("Notes", "Owes Ada")
    (vex,) = on_disk(NPCS)
    assert (vex.name, vex.items, vex.notes, bool(vex.story)) == ("Vex Orr", None, "Owes Ada", True)
    choose(player, "This NPC", "Delete")
    assert on_disk(NPCS) == []
    player.press("Ctrl+Z")
    assert on_disk(NPCS) == [vex] and player.screen.page.npc == vex


def test_an_encounters_npc_is_a_copy_that_can_go_to_and_from_the_roster(start):
    player = enter(start())
    page = turn_to(player, "NPCs")
    player.fill("Search NPCs", "guard robot")
    player.click("Copy to the roster")
    player.click("Add to the encounter")
    pick(player, "Tier", "9")
    assert page.npc.tier == 9 != on_disk()[0].entrant("1").npc.tier
    turn_to(player, "Prepare")
    choose(player, "More for Guard robot", "Use the roster's version")
    assert on_disk()[0].entrant("1").npc.tier == 9
    player.shown(QAbstractButton, "New NPC…")[0].click()
    player.shown(QAbstractButton, "Roll a name")[0].click()
    player.click("Save to the roster and close")
    assert {each.name for each in on_disk(NPCS)} == {name for name, _ in sides(player)[1]}


def test_encounters_are_renamed_copied_moved_deleted_and_brought_back(ambushed, library):
    player = ambushed
    library.campaigns.save(replace(core_campaign(), id="rim", name="The Rim"))
    player.window.follow_library()
    choose(player, "Manage", "Duplicate")
    choose(player, "Manage", "Rename")
    player.type("Second try")
    assert [each.name for each in on_disk()] == ["Ambush", "Second try"]
    choose(player, "Manage", "The Rim")
    assert player.screen.campaigns.currentText() == "The Rim"
    (moved,) = on_disk(campaign_id="rim")
    for undo in (lambda: player.press("Ctrl+Z"), lambda: player.click("Undo")):
        choose(player, "Manage", "Delete")
        assert on_disk(campaign_id="rim") == [] and sides(player) == [[], []]
        undo()
        assert on_disk(campaign_id="rim") == [moved] and sides(player)[1] == [("Pirate", 6)]
    delete_campaign(library.database, "rim")
    player.window.follow_library()
    assert list(player.screen.choice.options.values()) == ["Ambush", "Second try"]


def test_an_exported_encounter_comes_back_by_a_drop_on_any_screen(ambushed, tmp_path):
    player = ambushed
    choose(player, "Manage", "Export this encounter…")
    player.choose_file(path := tmp_path / "Ambush.encounter.json")
    choose(player, "Manage", "Delete")
    player.press("Ctrl+L")
    let_go(player, path)
    assert on_disk() == [ambush()] and sides(player) == [[("Ada", 1)], [("Pirate", 6)]]


def test_another_windows_change_is_shown_or_else_kept(ambushed, library):
    player, theirs = ambushed, Prepared(library.database, ENCOUNTERS)
    theirs.save({"ambush": theirs.load("ambush").changed(notes="Fog")}, "")
    player.window.follow_library()
    assert player.screen.page.notes.value() == "Fog"
    theirs.save({"ambush": ambush(notes="Rain")}, "")
    one_more(player, "Pirate")
    assert "Ambush (changed elsewhere)" in player.read_message()
    assert [(each.notes, each.headcount) for each in on_disk()] == [("Fog", 8), ("Rain", 7)]


def test_a_step_that_cannot_be_saved_is_held_until_it_can(ambushed, monkeypatch):
    def refuse():
        raise LibraryError("The disk is full.")

    player = ambushed
    with monkeypatch.context() as patched:
        patched.setattr(player.window.library.database, "writing", refuse)
        one_more(player, "Pirate")
        assert "The disk is full." in player.screen.notice.cause.text()
        player.answer_next_question("Cancel")
        player.click("New encounter")
    player.click("Try again")
    assert player.screen.notice.isHidden() and on_disk()[0].headcount == 8


@pytest.mark.parametrize(
    ("typed", "added"),
    [("6 pirates", ("Pirate", 6)), ("2x pirate bosses", ("Pirate boss", 2)), ("boss", ("Pirate boss", 1))],
)
def test_the_search_takes_a_number_and_a_plural(start, typed, added):
    player = enter(start())
    player.fill("Search fighters", "9 robots")
    add(player, typed)
    assert sides(player)[1] == [added]


def test_a_foe_shows_its_numbers_before_it_is_added_and_grenades_have_a_quantity(start):
    player = enter(start())
    player.fill("Search fighters", "pirate")
    tip = player.screen.page.picker.list.currentIndex().data(Qt.ItemDataRole.ToolTipRole)
    assert "Health 45" in tip and "Medium Rifle +9 / +4" in tip
    turn_to(player, "NPCs")
    player.click("New NPC")
    pick(player, "Add gear", "Fragmentation Grenade · weapon")
    player.fill("Quantity of Fragmentation Grenade", "12")
    player.press("Return", "Up")
    assert on_disk(NPCS)[0].items[-1].quantity == 13


def test_open_takes_an_encounter_file(start, tmp_path):
    (path := tmp_path / "ambush.json").write_bytes(dump_encounter(ambush()))
    player = start()
    player.press("Ctrl+O")
    player.choose_file(path)
    assert sides(player) == [[("Ada", 1)], [("Pirate", 6)]]
