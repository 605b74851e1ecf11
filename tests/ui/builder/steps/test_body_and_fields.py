"""Sizes, second origins, paces, Structure and specializations."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tangent_builder.ui.builder.steps.background.page import EXTRA, TRAITS
from tangent_builder.ui.builder.steps.skills.model import TOTAL
from tests.support import codes, features, plain
from tests.ui.builder.steps.driving import click, find, type_over


def test_a_size_is_previewed_chosen_and_given_up(open_step):
    page = open_step("species")
    page.tabs.setCurrentIndex(EXTRA)
    assert len(page.extra.shown()) == 14
    find(page.extra, "Large")
    assert "Strength 0 2" in " ".join(page.extra.details.toPlainText().split())
    click(page.extra.choose)
    assert (page.editor.character.size, page.tabs.tabText(EXTRA)) == ("large", "Size · Large")
    find(page.extra, "Medium")
    click(page.extra.choose)
    assert page.editor.character.size is None


def test_a_second_origin_widens_the_traits_until_it_is_given_up(open_step):
    page = open_step("origin")
    page.tabs.setCurrentIndex(EXTRA)
    second = next(row.entry for row in page.extra.shown().values() if row.key != "urban")
    find(page.extra, second.name)
    assert second.traits[0].name in page.extra.details.toPlainText()
    for offered in (True, False):
        page.tabs.setCurrentIndex(EXTRA)
        click(page.extra.choose)
        page.tabs.setCurrentIndex(TRAITS)
        groups = {row.group for row in page.traits.browser.shown().values()}
        assert (f"Second origin: {second.name}" in groups) == offered


def test_a_flyer_sees_its_paces_and_none_that_it_lacks(open_step):
    table = open_step("vitality", species="ila").paces
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    rows = {item.text(0).strip(): [item.text(column) for column in range(1, 5)] for item in items}
    assert rows["Dive"] == ["480", "-4", "Acrobatics 15", "8 × Fly 60"]
    assert "Sprint" not in rows


def test_structure_and_a_non_ability_reach_the_side_bar(editing):
    player = editing(plain(species="android"))
    tiles = player.screen.side.tiles
    assert [tiles[key].isVisible() for key in ("structure", "health", "essence")] == [True, False, False]
    before = int(tiles["structure"].value.text())
    player.step("vitality")
    player.click("Raise Health")
    assert int(tiles["structure"].value.text()) == before + 5
    box = player.step("abilities").lacks["strength"]
    box.setFocus()
    player.press("Space")
    assert tiles["ability.strength"].value.text() == tiles["check.might"].value.text() == "—"


def test_the_side_bar_follows_flight_armor_and_essence(editing):
    vest = {"name": "Vest", "custom": {"kind": "armor", "dr": 4}}
    tiles = editing(plain(species="ila", items=[vest], features=features("awakened"))).screen.side.tiles
    shown = {key: tile.value.text() for key, tile in tiles.items() if tile.isVisible()}
    assert shown["speed.fly"] == "60" and int(shown["armor.torso"]) >= 4
    assert "essence" in shown and "speed.walk" not in shown


def test_a_specialization_is_taken_raised_and_removed(open_step):
    page = open_step("skills", skills={"bp": {"melee": 6}})
    before, fields = page.editor.character, page.fields
    type_over(page.search, "Melee")
    assert fields.field.findText("Swords") >= 0
    fields.field.setFocus()
    QTest.keyClick(fields.field, Qt.Key.Key_Down)
    click(fields.take)
    QTest.keyClicks(page.table, "+++")
    assert page.editor.character.specializations == {"melee": {"Knives": 3}}
    assert page.table.currentIndex().siblingAtColumn(TOTAL).data() == "+9"
    click(fields.remove)
    assert page.editor.character == before


def test_levels_that_no_feature_opens_are_shown_and_removable(open_step):
    opened = features(("skill-specialization", ["melee", "Knives"]))
    levels = {"melee": {"Knives": 1, "Swords": 2}}
    page = open_step("skills", skills={"bp": {"melee": 6}}, features=opened, specializations=levels)
    assert [page.model.index(row, 0).data() for row in (2, 3)] == ["Knives", "✗ Swords"]
    for _ in range(2):
        QTest.keyClick(page.table, Qt.Key.Key_Down)
    click(page.fields.remove)
    assert page.editor.character.specializations == {"melee": {"Knives": 1}}
    assert "prerequisite" not in codes(page.editor.evaluation)


def test_the_sum_and_summary_of_a_skill_need_no_scrolling(open_step):
    page = open_step("skills")
    type_over(page.search, "Melee")
    document = page.details.document()
    summary = document.findBlockByNumber(1)
    assert summary.text() == page.editor.evaluation.book.skills["melee"].summary
    assert document.documentLayout().blockBoundingRect(summary).bottom() <= page.details.viewport().height()


def test_every_step_fits_the_rail_of_a_short_window(editing):
    player = editing(plain())
    player.window.resize(1024, 600)
    player.settle()
    steps = player.screen.rail.steps
    assert player.window.height() == 600 and steps.verticalScrollBar().maximum() == 0
