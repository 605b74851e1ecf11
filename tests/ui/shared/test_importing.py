"""Import and export in the window: nothing is replaced unasked, and everything moves."""

import json

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from tangent_builder.exchange.readings import read_character
from tangent_builder.rules import evaluate
from tangent_builder.ui.builder.steps.skills.model import RANK
from tangent_builder.ui.kit.list_dialog import ListDialog
from tests.support import FAULTS, everything_in, install_released, plain
from tests.ui.gm.gm import choose, copied_reply, rows, sit_down
from tests.ui.player import in_library

FIRST, SECOND = FAULTS / "cy-id.tangent.json", FAULTS / "cy-v2.tangent.json"


def bring(player, *paths):
    for path in paths:
        player.press("Ctrl+I")
        player.choose_file(path)


@pytest.mark.parametrize(
    ("answer", "notes"),
    [("Update", ["edited on the laptop"]), ("Keep both", ["edited on the laptop", ""]), ("Cancel", [""])],
)
def test_a_newer_copy_asks(start, answer, notes):
    player = start()
    bring(player, FAULTS / "handout.campaign.json", FIRST, SECOND)
    (question,) = player.shown(ListDialog)
    assert question.sections == {"The person": ["+ Notes: edited on the laptop"]}
    player.click(answer)
    assert [each.notes for each in in_library()] == notes
    assert player.window.library.evaluation(read_character(FIRST).id).verdict == "legal"


def test_enter_does_not_take_an_older_copy(start):
    player = start()
    bring(player, FIRST, SECOND)
    player.click("Update")
    bring(player, FIRST)
    assert player.shown(ListDialog)[0].focusWidget().text() == "Cancel"


def test_add_to_library_from_a_file_asks_in_the_same_way(start):
    bring(start(), FIRST)
    player = start(SECOND)
    player.click("Add to library")
    player.click("Update")
    assert player.screen.editor.record == read_character(SECOND) == in_library()[0]


def test_a_pack_that_would_redefine_an_entry_is_refused(start):
    player = start()
    bring(player, FAULTS / "ash.tangent-pack.json", FAULTS / "aardvark.tangent-pack.json")
    assert '"Ash Pack" already has Void Knack' in player.read_message()
    assert [pack.id for pack in player.window.library.packs.all()] == ["ash"]


@pytest.mark.parametrize("name", ["player.sqlite", "gm.sqlite"])
def test_a_whole_library_is_carried_to_a_new_machine(start, home, tmp_path, monkeypatch, name):
    install_released(name, home)
    old = start()
    old.command("Export everything…").trigger()
    old.choose_file(tmp_path / "Moving to St. Anne")
    cards = [(card.name, card.evaluation.verdict) for card in old.screen.grid.cards]
    old.window.close()

    monkeypatch.setenv("TANGENT_HOME", str(tmp_path / "new"))
    new = start()
    bring(new, tmp_path / "Moving to St. Anne.tangent-backup")
    assert [(card.name, card.evaluation.verdict) for card in new.screen.grid.cards] == cards
    assert new.screen.campaign_picker.currentText() == "The Rim"
    assert everything_in(tmp_path / "new") == everything_in(home)
    if name == "gm.sqlite":
        assert len(rows(sit_down(new))) == 5
        choose(new, "Pip Quillfeather")
        assert "GM: Fine, she is a thief" in copied_reply(new)


@pytest.mark.parametrize(("keys", "suffix"), [("Ctrl+E", ".pdf"), ("Ctrl+Shift+E", ".tangent.json")])
def test_a_name_with_a_dot_gets_its_suffix_and_asks_before_replacing(editing, tmp_path, keys, suffix):
    player = editing(plain(name="Dr. Oto"))
    player.press(keys)
    player.choose_file(tmp_path / "Dr. Oto")
    assert read_character(path := tmp_path / f"Dr. Oto{suffix}").name == "Dr. Oto"
    player.fill("Player", "Ann")
    player.press(keys)
    if suffix == ".pdf":
        player.accept_sheet()
    player.answer_next_question("Cancel")
    player.choose_file(tmp_path / "Dr. Oto")
    assert read_character(path).player == ""


def test_a_rank_that_is_typed_and_not_entered_is_exported(editing, tmp_path):
    player = editing(plain())
    table = player.step("skills").table
    row = next(row for row, item in enumerate(table.skills.items) if not isinstance(item, str))
    skill = table.skills.skill_at(table.skills.index(row, 0))
    table.setCurrentIndex(table.skills.index(row, RANK))
    table.setFocus()
    player.type("4")
    player.press("Ctrl+E")
    player.choose_file(tmp_path / "out.pdf")
    assert evaluate(read_character(tmp_path / "out.pdf")).build.ranks == {skill.id: 4}


def test_a_number_that_is_typed_counts_when_a_button_is_clicked(editing):
    player = editing(plain())
    player.step("abilities")
    player.screen.page.focus_search()
    QApplication.focusWidget().selectAll()
    player.type("3")
    player.click("Finish my build")
    assert list(in_library()[0].abilities.values()) == [3]


def test_handing_out_never_replaces_the_library(start, home):
    install_released("player.sqlite", home)
    player = sit_down(start())
    player.click("Hand out…")
    player.shown(QFileDialog)[0].setOption(QFileDialog.Option.DontConfirmOverwrite)
    player.choose_file(home / "library.sqlite")
    assert "is your library" in player.read_message()
    assert len(in_library()) == 1


def test_delete_for_good_says_that_backups_still_hold_it(editing, monkeypatch):
    asked = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: asked.append(box.text()))
    player = editing(plain(name="Ada"))
    player.command("Delete").trigger()
    player.shelf(2)
    player.click("Delete for good")
    assert "Backups that were made earlier still hold it" in asked[0]


def test_a_folio_export_lands_on_what_is_left_to_choose(start, tmp_path):
    export = {"char-name": "Cy", "char-species": "Human", "char-origin": "Urban", "char-occu": "Solider"}
    (tmp_path / "Cy_Persona.json").write_text(json.dumps(export | {"ownerUid": "x"}))
    player = start()
    bring(player, tmp_path / "Cy_Persona.json")
    (dialog,) = player.shown(ListDialog)
    assert dialog.sections["To choose"][0] == "Choose your faction"
    assert dialog.sections["To check"] == ['Guessed that the occupation "Solider" is Soldier.']
    player.click("Show 2 changes")
    assert "Left out: account data." in player.shown(ListDialog)[0].sections["What the import changed"]
    player.click("Open the character")
    assert player.screen.editor.record.occupation == "soldier"
