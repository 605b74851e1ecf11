from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tangent_builder.ui.builder.steps.skills.model import PAYERS, RANK, TOTAL
from tangent_builder.ui.builder.steps.skills.payers import PayersDialog
from tests.support import codes
from tests.ui.builder.steps.driving import click, pick, type_over

HUMAN_SOLDIER = {"occupation": "soldier", "origin": None, "faction": None}


def cell(page, skill, column=RANK):
    return page.model.index(next(row for row, item in page.shown().items() if item.id == skill), column)


def press(page, skill, side):
    index = cell(page, skill)
    page.table.scrollTo(index)
    where = page.table.visualRect(index).center() + QPoint(28 * side, 0)
    QTest.mouseClick(page.table.viewport(), Qt.MouseButton.LeftButton, pos=where)


def test_the_mouse_spends_and_takes_back_pool_points(open_step):
    page = open_step("skills", **HUMAN_SOLDIER, abilities={"agility": 2})
    for side in (-1, 1, 1, 1, -1):
        press(page, "ballistic", side)
    assert page.editor.character.skills.occupation == {"ballistic": 2}
    assert page.points.text() == "Free points left: Human 10 · Soldier 18"
    assert [cell(page, "ballistic", column).data() for column in (PAYERS, TOTAL)] == ["2 Soldier", "+4"]


def test_keys_step_and_typed_digits_are_kept(open_step):
    page = open_step("skills")
    type_over(page.search, "stealth", enter=True)
    QTest.keyClicks(page.table, "+++-")
    assert page.editor.evaluation.build.ranks == {"stealth": 2}
    QTest.keyClicks(page.table, "4")
    QTest.keyClicks(QApplication.focusWidget(), "0")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    QApplication.processEvents()
    assert page.editor.evaluation.build.ranks == {"stealth": 40}
    assert "rank-cap" in codes(page.editor.evaluation)
    assert page.table.hasFocus()


def test_ranks_from_a_pool_that_does_not_list_the_skill_are_marked(open_step):
    page = open_step("skills", skills={"occupation": {"ballistic": 1}})
    assert cell(page, "ballistic", PAYERS).data() == "✗ 1 Merchant"


def test_the_trained_come_first_and_no_edit_moves_a_row(open_step):
    page = open_step("skills", skills={"bp": {"stealth": 1}})
    rows = list(page.model.items)
    assert (rows[0], rows[1].id) == ("Trained", "stealth")
    press(page, "stealth", -1)
    press(page, "melee", 1)
    assert page.model.items == rows
    pick(page.pool, "origin")
    assert page.model.items[1].id == "melee"
    listed = page.editor.evaluation.pools["origin"].shares[0].skills
    assert {skill.id for skill in page.shown().values()} == listed


def test_the_player_chooses_who_pays_and_it_holds(open_step):
    page = open_step("skills", **HUMAN_SOLDIER, skills={"occupation": {"ballistic": 2}})
    click(page.payers)
    dialog = page.findChild(PayersDialog)
    click(dialog.steppers["occupation"].less)
    assert dialog.outcome.text().startswith("This costs 1 BP more.")
    click(dialog.save)
    press(page, "melee", 1)
    assert cell(page, "ballistic", PAYERS).data() == "Chosen: 1 Soldier + 1 BP"
