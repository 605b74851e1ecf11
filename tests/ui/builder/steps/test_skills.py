from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support import codes
from tests.ui.builder.steps.driving import pick, type_over

FACTION, OCCUPATION, BP, TOTAL = 3, 4, 5, 9


def cell(page, skill, column):
    return page.model.index(next(row for row, item in page.shown().items() if item.id == skill), column)


def press(page, index, side):
    page.table.scrollTo(index)
    where = page.table.visualRect(index).center() + QPoint(28 * side, 0)
    QTest.mouseClick(page.table.viewport(), Qt.MouseButton.LeftButton, pos=where)


def test_the_mouse_spends_and_takes_back_pool_points(open_step):
    page = open_step("skills", occupation="soldier", abilities={"agility": 2})
    index = cell(page, "ballistic", OCCUPATION)
    for side in (-1, 1, 1, 1, -1):
        press(page, index, side)
    assert page.editor.character.skills.occupation == {"ballistic": 2}
    assert page.model.headerData(OCCUPATION, Qt.Orientation.Horizontal) == "Occupation\n18 left"
    assert cell(page, "ballistic", TOTAL).data() == "+4"


def test_keys_step_and_typed_digits_are_kept(open_step):
    page = open_step("skills")
    type_over(page.search, "stealth", enter=True)
    QTest.keyClicks(page.table, "+++-")
    assert page.editor.character.skills.bp == {"stealth": 2}
    QTest.keyClicks(page.table, "4")
    QTest.keyClicks(QApplication.focusWidget(), "0")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    QApplication.processEvents()
    assert page.editor.character.skills.bp == {"stealth": 40}
    assert "rank-cap" in codes(page.editor.evaluation)
    assert page.table.hasFocus()


def test_a_rank_uses_an_open_pick(open_step):
    page = open_step("skills", faction="alien")
    press(page, cell(page, "stealth", FACTION), 1)
    assert page.editor.character.picks.faction.skills == ("stealth",)
    assert "pool-skill" not in codes(page.editor.evaluation)


def test_a_skill_off_the_list_can_be_raised_and_is_marked(open_step):
    page = open_step("skills")
    index = cell(page, "ballistic", OCCUPATION)
    press(page, index, 1)
    assert index.data() == "✗ 1"


def test_filters_keep_the_row_that_is_being_edited(open_step):
    page = open_step("skills", skills={"bp": {"stealth": 1}})
    QTest.keyClick(page.trained, Qt.Key.Key_Space)
    press(page, cell(page, "stealth", BP), -1)
    assert [skill.id for skill in page.shown().values()] == ["stealth"]
    QTest.keyClick(page.trained, Qt.Key.Key_Space)
    pick(page.pool, "origin")
    listed = page.editor.evaluation.pools["origin"].shares[0].skills
    assert {skill.id for skill in page.shown().values()} == listed
