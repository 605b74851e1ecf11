"""The search palette and the fix buttons, in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tangent_builder.rulebook.packs import core_rulebook
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.builder.search_palette import SearchPalette
from tangent_builder.ui.builder.steps.review import ReviewPage
from tests.support import features, plain


def open_palette(player, text):
    QTest.keyClick(player.window.windowHandle(), Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    (palette,) = player.shown(SearchPalette)
    QTest.keyClicks(palette.search, text)
    return palette


def go_to(player, name, kind):
    palette = open_palette(player, name)
    for _ in range([(topic.entry.name, topic.kind) for topic in palette.topics].index((name, kind))):
        QTest.keyClick(palette.search, Qt.Key.Key_Down)
    QTest.keyClick(palette.search, Qt.Key.Key_Return)
    player.settle()


def highlighted(player):
    (browser,) = [each for each in player.shown(Browser) if each.list.hasFocus()]
    return browser.current.entry.name


@pytest.mark.trial
def test_enter_lands_on_the_entry_in_every_list(editing):
    book = core_rulebook()
    species = next(species for species in book.species.values() if species.optional_traits)
    player = editing(plain(species=species.id))
    tables = {
        "Species": book.species,
        "Origin": book.origins,
        "Faction": book.factions,
        "Occupation": book.occupations,
        "Occupation trait": book.common_traits,
        "Feature": book.features,
        "Disadvantage": book.disadvantages,
        "Augmentation": book.augmentations,
        "Invocation": book.invocations,
    }
    wanted = {kind: list(table.values())[-1].name for kind, table in tables.items()}
    wanted |= {item.kind.capitalize(): item.name for item in book.items.values() if not item.innate}
    wanted["Species trait"] = book.species_traits[species.optional_traits[-1]].name
    wanted["Urban trait"] = book.origins["urban"].traits[-1].name
    for kind, name in wanted.items():
        go_to(player, name, kind)
        assert highlighted(player) == name, kind
        if kind == "Origin":
            assert player.screen.page.browser.list.hasFocus()
    assert player.screen.editor.undo_stack.count() == 0


def test_enter_lands_on_a_skill_a_check_and_a_step(editing):
    player = editing(plain())
    go_to(player, "Stealth", "Skill")
    page = player.screen.page
    assert page.model.skill_at(page.table.currentIndex()).id == "stealth" and page.table.hasFocus()
    go_to(player, "Reflex", "Check")
    assert "Reflex" in QApplication.focusWidget().accessibleName()
    go_to(player, "Review", "Step")
    assert isinstance(player.screen.page, ReviewPage)


def test_a_trait_of_another_occupation_leads_to_that_occupation(editing):
    player = editing(plain())
    go_to(player, "Physical Fitness", "Scout trait")
    assert highlighted(player) == "Scout"


@pytest.mark.parametrize(("key", "stays"), [(Qt.Key.Key_Return, True), (Qt.Key.Key_Escape, False)])
def test_with_no_match_only_escape_closes_it(editing, key, stays):
    player = editing(plain())
    palette = open_palette(player, "<b>[(")
    assert palette.status.text().startswith("Nothing matches")
    QTest.keyClick(palette.search, key)
    assert palette.isVisible() is stays


def test_taking_what_it_needs_shows_the_price_and_is_one_undo_step(editing):
    player = editing(plain(features=features("greater-disarm")))
    editor = player.screen.editor
    before = editor.evaluation
    player.click("Take what it needs (16 BP)")  # Intellect 2, Combat Expertise and Improved Disarm.
    assert editor.evaluation.faults == [] and editor.evaluation.ledger.left == before.ledger.left - 16
    player.press("Ctrl+Z")
    assert editor.character == before.character


def many_faults(editing):
    return editing(plain(features=features(*(f"gone-{number}" for number in range(12)))))


def held(player):
    return [feature.id for feature in player.screen.editor.character.features]


def test_a_fix_far_down_the_list_is_for_what_stands_there_after_an_edit(editing):
    player = many_faults(editing)
    player.press("Ctrl+J", "Right")
    for row in (1, 10):
        player.screen.findings.rows[row].fixes[-1].click()
    assert held(player) == [f"gone-{number}" for number in (*range(1, 10), 11)]
