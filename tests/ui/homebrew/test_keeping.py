"""Nothing that a GM has made is lost or broken."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tangent_builder.exchange.pack_file import read_pack
from tangent_builder.library.errors import LibraryError
from tangent_builder.rulebook.packs import core_rulebook


def test_an_id_comes_from_the_first_name_and_never_collides(gm):
    for name in ("剣の舞", "盾の舞", "Dodge", "Dodge", "Élan"):
        gm.new("Feature", name)
    gm.fill("Name", "Verve <b>&")
    made = gm.stored().features
    assert [each.id for each in made[2:]] == ["dodge-2", "dodge-3", "elan"]
    assert made[0].id != made[1].id
    assert made[4].name == "Verve <b>&"
    assert "Verve <b>&" in gm.preview()


def test_what_the_form_does_not_show_survives_an_edit(gm):
    source = next(each for each in core_rulebook().features.values() if each.rank_names)
    gm.new("Feature", "Mine", source.name)
    gm.fill("Cost in BP", "9")
    (made,) = gm.stored().features
    assert (made.bp, made.rank_names, made.effects) == (9, source.rank_names, source.effects)


def test_an_unfinished_edit_says_why_and_is_kept_out_of_the_pack(gm):
    gm.new("Feature", "Other")
    gm.new("Feature", "Knack")
    gm.click("Effects: add")
    gm.fill("Effects 1: Bonus", "3")
    assert "Effects 1: Applies to: This is needed." in gm.status()
    assert gm.stored().features[1].effects == ()
    gm.open("Other")
    gm.player.answer_next_question("Cancel")
    assert not gm.player.window.go_home()
    gm.player.settle()
    gm.open("✗ Knack")
    gm.pick("Effects 1: Applies to", "Karma")
    assert [(each.to, each.add) for each in gm.stored().features[1].effects] == [("karma", 3)]


def test_a_circle_of_prerequisites_and_a_missing_choice_are_explained(gm):
    gm.new("Feature", "Loop Knack")
    gm.click("Prerequisites: add")
    gm.pick("Prerequisites 1: Kind", "A feature or trait")
    gm.pick("Prerequisites 1: Has", "Loop Knack")
    assert "Loop Knack → Loop Knack" in gm.status()
    gm.click("Prerequisites 1: remove")
    gm.click("Effects: add")
    gm.pick("Effects 1: Applies to", "The chosen skill")
    assert "makes no choice" in gm.status()


def test_a_rule_of_the_pack_is_told_with_the_labels_of_the_form(gm):
    gm.new("Feature", "Giant")
    gm.fill("Or sizes larger", "99")
    assert "Or sizes larger: This should be from -10 to 10." in gm.status()
    assert gm.stored().features[0].size_steps == 9
    gm.fill("Or sizes larger", "1")
    gm.click("Effects: add")
    gm.pick("Effects 1: Applies to", "Karma")
    gm.fill("Effects 1: Bonus", "1000")
    assert "Effects 1: Bonus: This should be from -999 to 999." in gm.status()


def test_a_run_of_typing_is_one_step_to_undo(gm, qtbot):
    gm.new("Feature", "Knack")
    with qtbot.waitSignal(gm.player.window.campaigns_changed):
        gm.fill("Cost in BP", "12")
    gm.player.press("Ctrl+Z")
    assert gm.stored().features[0].bp is None
    assert gm.control("Cost in BP").text() == ""
    assert gm.control("Cost in BP").hasFocus()
    gm.player.press("Ctrl+Y")
    assert gm.stored().features[0].bp == 12


def test_an_edit_that_the_library_refuses_is_saved_with_the_next(gm, monkeypatch):
    def refuse(*_versions):
        raise LibraryError("The disk is full.")

    gm.new("Feature", "Knack")
    monkeypatch.setattr(gm.player.window.library.packs, "save", refuse)
    gm.fill("Cost in BP", "7")
    assert "Not saved" in gm.status()
    monkeypatch.undo()
    gm.fill("Description", "x")
    assert gm.player.window.library.packs.all()[0].features[0].bp == 7


def test_deleting_names_what_refers_to_the_entry_and_can_be_undone(gm):
    gm.new("Feature", "Drill")
    gm.new("Faction", "Rim Guard")
    gm.pick("Recommended features", "Drill")
    gm.open("Drill")
    gm.click("Delete entry")
    assert "used by Rim Guard" in gm.player.read_message()
    gm.click("Duplicate")
    gm.click("Delete entry")
    assert [each.name for each in gm.stored().features] == ["Drill"]
    gm.player.press("Ctrl+Z")
    gm.fill("Search entries", "copy")
    assert gm.listed() == ["FEATURES", "Drill copy"]


def test_a_pack_is_renamed_exported_deleted_and_imported(gm, tmp_path):
    gm.new("Origin", "Drifter", "Urban")
    gm.click("Rename pack")
    gm.answer("Rename pack", "Far Rim")
    before = gm.stored()
    assert before.name == "Far Rim"
    gm.click("Export pack")
    gm.player.choose_file(tmp_path / "rim.json")
    gm.player.answer_next_question("Delete")
    gm.click("Delete pack")
    assert gm.packs() == []
    (tmp_path / "bad.json").write_text("{")
    gm.click("Import pack")
    gm.player.choose_file(tmp_path / "bad.json")
    assert "bad.json" in gm.player.read_message()
    gm.click("Import pack")
    gm.player.choose_file(tmp_path / "rim.json")
    assert gm.stored() == before
    assert gm.listed() == ["ORIGINS", "Drifter"]


def test_a_choice_goes_when_the_entry_that_it_was_for_is_swapped(gm):
    gm.new("Feature", "Plain")
    gm.new("Feature", "Knack")
    gm.click("The player makes a choice")
    gm.new("Species", "Moth Folk")
    gm.click("Born with: add")
    gm.pick("Born with 1: Gives", "Knack")
    gm.pick("Born with 1: For which skill", "Survival")
    assert gm.stored().species[0].grants[0].choice == "survival"
    gm.pick("Born with 1: Gives", "Plain")
    assert gm.stored().species[0].grants[0].choice == ""


def test_a_new_row_is_filled_in_by_keyboard_alone(gm):
    gm.new("Feature", "Knack")
    gm.click("Effects: add")
    gm.player.type("flex ch")
    popup = QApplication.activePopupWidget()
    QTest.keyClick(popup, Qt.Key.Key_Down)
    QTest.keyClick(popup, Qt.Key.Key_Return)
    gm.player.settle()
    gm.player.press("Tab")
    gm.player.type("2")
    assert "+2 to Reflex" in gm.preview()


def test_a_pack_that_is_not_saved_is_not_forgotten_behind_another(gm, monkeypatch, tmp_path):
    def refuse(*_versions):
        raise LibraryError("The disk is full.")

    gm.new_pack("Core Worlds")
    monkeypatch.setattr(gm.player.window.library.packs, "save", refuse)
    gm.new("Feature", "Knack")
    gm.pick("Pack", "Rim Worlds")
    gm.player.answer_next_question("Cancel")
    assert not gm.player.window.go_home()
    gm.player.click("Export pack…")
    gm.player.choose_file(tmp_path / "rescued.json")
    assert read_pack(tmp_path / "rescued.json").features[0].name == "Knack"
