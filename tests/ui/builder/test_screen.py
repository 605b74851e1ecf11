import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QToolTip, QWidget

from tangent_builder.exchange.readings import read_character
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.store import Library
from tangent_builder.ui.builder.step_list import ROWS
from tests.support import case, features, plain
from tests.ui.player import in_library


def test_a_new_character_enters_the_library_with_its_first_edit(start):
    player = start()
    player.press("Ctrl+N")
    assert in_library() == []
    player.type("Io")
    assert [character.name for character in in_library()] == ["Io"]
    assert player.screen.header.saved.text() == "✓ Saved"
    assert player.window.windowTitle() == "Io — Tangent Builder"


def test_rail_side_bar_and_review_show_one_ledger(editing):
    player = editing(case("soldier"))
    figures = {step: player.screen.rail.steps.figure(row) for step, row in ROWS.items()}
    # Thirteen ability points and three check points; ten steps of Vitality and Health; 53 ranks.
    expected = {"species": "10", "abilities": "68", "vitality": "10", "skills": "53", "disadvantages": "+2"}
    assert {step: figures[step] for step in expected} == expected
    assert sum(int(figure) for figure in figures.values() if figure.isdigit()) == 152
    assert player.screen.side.spent.text() == "152 of 152 spent"
    player.step("review").tabs.setCurrentIndex(1)
    ledger = player.screen.page.report.ledger
    assert ledger.findItems("Spent", Qt.MatchFlag.MatchExactly)[0].text(2) == "152"


def test_overspending_is_said_in_words(editing):
    side = editing(case("one-over-budget")).screen.side
    assert (side.left.text(), side.verdict.text()) == ("1", "✗ Illegal")
    assert "BP over" in [label.text() for label in side.findChildren(QLabel)]


def test_lowering_an_ability_lowers_what_rests_on_it(editing):
    player = editing(plain(abilities={"agility": 3}))
    reflex = player.screen.side.tiles["check.reflex"]
    assert reflex.value.text() == "8"
    player.step("abilities")
    player.click("Lower Agility bought")
    player.click("Lower Agility bought")
    assert reflex.value.text() == "4"


def test_undo_is_not_tied_to_the_step_on_screen(editing):
    player = editing(plain(name="Io"))
    first = player.screen.editor.character
    player.fill("Name", "Europa")
    player.press("Ctrl+PgDown")
    player.type("Dwerg")
    player.press("Return")
    last = player.screen.editor.character
    assert (last.name, last.species) == ("Europa", "dwerg")
    player.step("skills")
    player.press("Ctrl+Z", "Ctrl+Z")
    assert in_library() == [first]
    player.press("Ctrl+Shift+Z", "Ctrl+Y")
    assert in_library() == [last]


def test_undo_in_a_text_field_is_the_characters_undo(editing):
    player = editing(plain(name="Io"))
    player.fill("Name", "Europa")
    player.fill("Player", "Sam")
    player.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (player.screen.page.name.text(), player.screen.page.player.text()) == ("Io", "")
    assert player.screen.editor.undo_stack.count() == 2


def test_a_number_still_being_typed_is_saved_on_closing(editing):
    player = editing(plain())
    player.step("abilities")
    player.fill("Strength bought", "3")
    player.window.close()
    assert in_library()[0].abilities == {"strength": 3}


def test_a_finding_marks_its_step_and_leads_to_its_control(editing):
    player = editing(case("ability-5"))
    assert player.screen.rail.steps.mark(ROWS["abilities"]) == ("▲", "warn")
    QTest.mouseClick(player.screen.findings.rows[0], Qt.MouseButton.LeftButton)
    assert QApplication.focusWidget().accessibleName() == "Strength bought"
    player.type("4")
    player.press("Return")
    assert player.screen.side.verdict.text() == "✓ Legal"


def test_a_fix_is_one_click_and_can_be_undone(editing):
    player = editing(plain(features=features("no-such-feature")))
    player.click("Remove it")
    assert in_library()[0].features == ()
    player.press("Ctrl+Z")
    assert in_library()[0].features[0].id == "no-such-feature"


def test_tab_goes_from_the_steps_through_the_page_to_the_stats_and_findings(editing):
    player = editing(case("ability-5"))
    builder = player.screen
    builder.rail.steps.setFocus()
    parts = {
        "rail": builder.rail,
        "page": builder.page,
        "guide": builder.guide.switch,
        "findings": builder.findings,
        "stats": builder.side,
    }
    visited = []
    while not builder.header.library.hasFocus() and len(visited) < 100:
        focus = QApplication.focusWidget()
        visited.append(next(name for name, part in parts.items() if part.isAncestorOf(focus)))
        player.press("Tab")
    assert visited == sorted(visited, key=["rail", "page", "guide", "stats", "findings"].index)
    assert set(visited) == set(parts)


def test_a_stat_explains_itself_to_the_keyboard(editing):
    player = editing(plain(abilities={"agility": 3}, checks={"reflex": 1}))
    player.screen.side.tiles["check.might"].setFocus()
    player.press("Tab")
    assert "Reflex 9 = 2 base + 6 (2 × Agility 3) + 1 bought" in QToolTip.text()


def fail(library, character, campaign_id):
    raise LibraryError("The disk is full.")


@pytest.fixture
def full_disk(monkeypatch):
    monkeypatch.setattr(Library, "save", fail)


def test_a_failed_save_is_shown_and_the_work_can_be_exported(editing, full_disk, tmp_path):
    player = editing(plain(name="Io"))
    player.fill("Name", "Europa")
    assert player.screen.header.saved.text() == "✗ Not saved"
    assert any("The disk is full." in label.text() for label in player.shown(QLabel))
    player.click("Export character…")
    player.choose_file(tmp_path / "rescued")
    assert read_character(tmp_path / "rescued.tangent.json").name == "Europa"


def test_unsaved_work_is_left_only_on_purpose(editing, full_disk):
    player = editing(plain(name="Io"))
    player.fill("Name", "Europa")
    player.answer_next_question("Cancel")
    assert not player.window.close()
    player.answer_next_question("Discard changes")
    player.click("Library")
    assert [card.name for card in player.screen.grid.cards] == ["Io"]


def test_a_failed_save_can_be_tried_again(editing, monkeypatch):
    player = editing(plain(name="Io"))
    with monkeypatch.context() as patch:
        patch.setattr(Library, "save", fail)
        player.fill("Name", "Europa")
    player.click("Try again")
    assert in_library()[0].name == "Europa"
    assert player.screen.notice.isHidden()


@pytest.mark.trial
def test_every_step_fits_a_small_screen_and_names_its_controls(editing):
    player = editing(case("three-faults").model_copy(update={"name": "W" * 1000}))
    for step in ROWS:
        page = player.step(step)
        assert player.window.size().toTuple() == (1280, 720), step
        assert page.width() >= 780
        stops = [each for each in player.shown(QWidget) if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        assert [each for each in stops if not (each.accessibleName() or each.focusProxy())] == [], step
