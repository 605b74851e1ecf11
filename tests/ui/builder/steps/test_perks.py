import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tangent_builder.character import edits
from tangent_builder.planning.shelves import FIRST_SHELF
from tangent_builder.ui.builder.steps.background.page import TRAITS
from tests.support import case, codes, features
from tests.ui.builder.steps.driving import click, find, open_taken, pick, taken, type_over


def test_list_preview_and_ledger_agree_on_each_price(open_step):
    page = open_step("features", occupation="soldier", faction="military")
    picker, prices = page.picker, set()
    pick(page.filter, "recommended")
    for key in [row.key for row in picker.browser.shown().values()][:6]:
        picker.browser.select(key)
        listed, offered = picker.browser.current.look.price, picker.take.text()
        before = page.editor.evaluation.ledger.left
        click(picker.take)
        paid = before - page.editor.evaluation.ledger.left
        prices.add(paid)
        assert listed.endswith(f"{paid} BP" if paid else "Free")
        assert offered.endswith(f"{paid} BP" if paid else "Free")
    assert len(prices) > 1


def test_only_rows_in_sight_are_priced(open_step):
    browser = open_step("features").picker.browser
    browser.grab()
    assert 0 < sum("look" in vars(row) for row in browser.shown().values()) < 20


def test_a_feature_that_is_out_of_reach_says_why_and_can_still_be_taken(open_step):
    page = open_step("features")
    row = next(
        row for row in page.picker.browser.shown().values() if row.look.dimmed and not row.entry.choice
    )
    page.picker.browser.select(row.key)
    assert row.look.remark.startswith("✗ Needs")
    click(page.picker.take)
    assert "prerequisite" in codes(page.editor.evaluation)
    assert taken(page.picker)[0][0] == f"✗ {row.entry.name}"


def test_an_edit_keeps_scroll_highlight_focus_and_widgets(open_step):
    page = open_step("features")
    browser = page.picker.browser
    pick(page.filter, "available")
    rows = [row for row in browser.shown().values() if not row.entry.choice]
    browser.select(rows[-1].key)
    browser.list.setFocus()
    QApplication.processEvents()
    before = (browser.list.verticalScrollBar().value(), page.findChildren(QWidget))
    QTest.keyClick(browser.list, Qt.Key.Key_Return)
    QApplication.processEvents()
    assert page.editor.character.features[0].id == browser.current.entry.id == rows[-1].entry.id
    assert (browser.list.verticalScrollBar().value(), page.findChildren(QWidget)) == before
    assert browser.list.hasFocus()


def test_two_skills_are_picked_and_then_changed(open_step):
    page = open_step("features")
    picker = page.picker
    find(picker.browser, "Aptitude")
    for field, skill in zip(picker.form.choice.fields, ("force", "chaos"), strict=True):
        pick(field, skill)
    click(picker.take)
    click(picker.change)
    pick(picker.form.choice.fields[1], "shadow")
    click(picker.take)
    assert [feature.choice for feature in page.editor.character.features] == [("force", "shadow")]


def test_a_specialization_is_the_last_item_of_its_choice(open_step):
    page = open_step("features")
    find(page.picker.browser, "Skill Specialization")
    skill, field = page.picker.form.choice.fields
    pick(skill, "athletics")
    type_over(field.lineEdit(), "Low gravity")
    click(page.picker.take)
    assert page.editor.character.features[0].choice == ("athletics", "Low gravity")


def test_typed_text_is_shown_as_typed(open_step):
    picker = open_step("features").picker
    find(picker.browser, "Weapon Focus")
    type_over(picker.form.choice.fields[0].lineEdit(), "Salt & Iron <b>x")
    click(picker.take)
    open_taken(picker, 0)
    assert "(Salt & Iron <b>x)" in taken(picker)[0][0]
    assert "(Salt & Iron <b>x)" in picker.browser.details.toPlainText()
    assert "&lt;b&gt;" in picker.taken.topLevelItem(0).toolTip(0)


def test_ranks_are_added_and_removed_one_at_a_time(open_step):
    page = open_step("features", features=features(("energy-resistance", "Cold")))
    open_taken(page.picker, 0)
    click(page.picker.take)
    assert "(Cold) ×2" in taken(page.picker)[0][0]
    click(page.picker.remove)
    assert [feature.choice for feature in page.editor.character.features] == ["Cold"]


@pytest.mark.parametrize("step", ["features", "disadvantages"])
def test_undo_brings_back_the_entry_its_choice_and_its_bp(open_step, step):
    page = open_step(step, case("soldier"))
    rows, left = taken(page.picker), page.editor.evaluation.ledger.left
    open_taken(page.picker, 0, column=3)
    assert page.editor.character != case("soldier")
    page.editor.undo_stack.undo()
    assert page.editor.character == case("soldier")
    assert (taken(page.picker), page.editor.evaluation.ledger.left) == (rows, left)


def test_what_is_inborn_is_marked_and_stays(open_step):
    page = open_step("features", species="alterian")
    open_taken(page.picker, 0)
    QTest.keyClick(page.picker.taken, Qt.Key.Key_Delete)
    assert taken(page.picker)[0][1] == "Inborn"
    assert not page.picker.remove.isVisible()
    assert page.editor.undo_stack.count() == 0


def test_a_disadvantage_takes_a_value_within_its_level(open_step):
    page = open_step("disadvantages")
    find(page.picker.browser, "Adversary")
    pick(page.picker.form.level_box, "Individual, superior")
    click(page.picker.form.value.more)
    assert page.picker.take.text() == "Take · +4 BP"
    click(page.picker.take)
    assert page.editor.evaluation.ledger.budget == 154


def test_levels_of_equal_value_are_told_apart(open_step):
    page = open_step("disadvantages", disadvantages=[{"id": "lost-sense", "bp": 9}])
    open_taken(page.picker, 0)
    pick(page.picker.form.level_box, "Hearing")
    click(page.picker.take)
    assert [(each.bp, each.level) for each in page.editor.character.disadvantages] == [(6, "Hearing")]


@pytest.mark.parametrize("step", ["features", "disadvantages"])
@pytest.mark.trial
def test_every_entry_can_be_shown_at_its_listed_price(open_step, step):
    picker = open_step(step).picker
    for row in picker.browser.shown().values():
        assert picker.browser.details.toPlainText().startswith(row.entry.name)
        assert row.look.price.endswith(picker.take.text().partition(" · ")[2])
        QTest.keyClick(picker.browser.list, Qt.Key.Key_Down)


def test_a_feature_with_a_choice_is_taken_by_keys_alone(open_step):
    page = open_step("features")
    page.focus_search()
    for text in ("weapon focus", "Rifle"):
        QTest.keyClicks(QApplication.focusWidget(), text)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert [(each.id, each.choice) for each in page.editor.character.features] == [("weapon-focus", "Rifle")]


def test_enter_in_an_empty_search_takes_nothing(open_step):
    page = open_step("features")
    QTest.keyClick(page.picker.browser.search, Qt.Key.Key_Return)
    assert page.editor.undo_stack.count() == 0


def test_a_purchase_is_brought_into_view_in_a_long_list(open_step):
    picker = open_step("features", case("soldier")).picker
    find(picker.browser, "Superb Reflexes")
    click(picker.take)
    row = [cells[0].lstrip("✗▲ ") for cells in taken(picker)].index(picker.offer.entry.name)
    assert (
        picker.taken.viewport().rect().contains(picker.taken.visualRect(picker.taken.model().index(row, 0)))
    )


def test_an_empty_list_does_not_blame_the_search(open_step):
    page = open_step("species", species="praeti")
    page.tabs.setCurrentIndex(TRAITS)
    assert page.traits.browser.details.toPlainText() == "No traits to choose from"
    features_list = open_step("features").picker.browser
    type_over(features_list.search, "zzzz")
    assert features_list.details.toPlainText().startswith("No features match")


def test_features_open_on_what_is_recommended_and_show_their_chains(open_step):
    picker = open_step("features", occupation="soldier").picker
    browser = picker.browser
    assert browser.current.look.price.startswith("★") and not browser.current.look.dimmed
    rows = [(row.entry.name, row.depth) for row in browser.shown().values()]
    assert rows[rows.index(("Great Fortitude", 0)) + 1] == ("Incredible Fortitude", 1)
    find(browser, "Great Fortitude")
    assert "LEADS TO\nIncredible Fortitude" in browser.details.toPlainText()
    word = browser.details.document().find("Incredible")
    browser.details.setTextCursor(word)
    spot = browser.details.cursorRect(word).center() - QPoint(12, 0)
    QTest.mouseClick(browser.details.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    assert browser.current.entry.name == "Incredible Fortitude"


def test_what_is_held_has_a_whole_column(open_step):
    page = open_step("features")
    picker = page.picker
    click(picker.take)
    assert picker.held.tabs.tabText(1).startswith("Yours (") and not picker.taken.isVisible()
    open_taken(picker, 0)
    assert picker.taken.isVisible() and not picker.browser.list.isVisible()
    page.focus_search()
    assert picker.browser.search.hasFocus() and picker.browser.list.isVisible()
    page.window().resize(1100, 560)
    assert picker.taken.isVisible() and picker.browser.list.isVisible()


def test_a_weapon_is_picked_from_a_list_that_starts_on_the_best_one_carried(open_step):
    page = open_step(
        "features", skills={"bp": {"ballistic": 3}}, items=[{"id": "knife"}, {"id": "medium-rifle"}]
    )
    find(page.picker.browser, "Weapon Focus")
    (field,) = page.picker.form.choice.fields
    assert [field.itemText(row) for row in (1, 2)] == ["Medium Rifle", "Knife"]
    assert field.findText("Sword") > 2
    click(page.picker.take)
    assert page.editor.character.features[0].choice == "Medium Rifle"


def test_a_highlight_that_nobody_chose_does_not_outlast_the_order(open_step):
    page = open_step("features", species=None, faction=None, occupation=None)
    browser = page.picker.browser
    first = browser.current.key
    page.hide()
    page.editor.apply("Choose", edits.put(("species",), "human"))
    page.show()
    shown = browser.shown()
    assert browser.current is shown[min(shown)] and browser.current.key != first
    assert "Soar" not in [row.entry.name for row in shown.values() if row.group == FIRST_SHELF]
