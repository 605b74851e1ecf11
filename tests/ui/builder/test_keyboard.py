"""In the library and the builder the focus can be seen, and goes where the next key is safe."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea

from tangent_builder.character import edits
from tangent_builder.character.model import Award
from tangent_builder.ui.builder.steps.background.page import PICKS, TRAITS
from tests.support import case, case_path, features, plain
from tests.ui.player import stock


def unknown(count):
    return features(*(f"gone-{number}" for number in range(count)))


def press_button(player, control):
    control.setFocus()
    player.press("Space")


def shows_focus(control, elsewhere):
    window = control.window()
    place = QRect(control.mapTo(window, QPoint()), control.size())
    elsewhere.setFocus()
    without = window.grab(place).toImage()
    control.setFocus()
    return control.hasFocus() and window.grab(place).toImage() != without


def test_what_is_only_to_be_read_shows_the_focus(start):
    player = start(case_path("three-faults"))
    report = player.screen.report
    assert shows_focus(report.findings.rows[0], report.ledger)


def test_entries_that_do_not_fit_show_the_focus(editing):
    unlisted = editing(plain(features=unknown(2))).step("features").unlisted
    QApplication.processEvents()
    assert shows_focus(unlisted.list, unlisted.remove)


def test_the_proposed_changes_show_the_focus(editing, qtbot):
    player = editing(plain())
    player.screen.offer_finish()
    (area,) = player.shown(QScrollArea, "Proposed changes")
    area.activateWindow()
    qtbot.waitUntil(area.isActiveWindow)
    assert shows_focus(area, player.shown(QAbstractButton, "Reroll")[0])


def test_entering_the_findings_from_behind_scrolls_to_the_last(editing, qtbot):
    player = editing(plain(features=unknown(12)))
    findings = player.screen.findings
    player.press("Ctrl+J", "Right")
    player.screen.header.library.setFocus()
    player.press("Shift+Tab")
    focused = QApplication.focusWidget()
    assert findings.rows[-1].isAncestorOf(focused)
    qtbot.waitUntil(lambda: not focused.visibleRegion().isEmpty())


def test_one_enter_too_many_applies_no_second_fix(editing):
    player = editing(plain(features=unknown(3)))
    player.screen.findings.rows[0].fixes[-1].setFocus()
    player.press("Return", "Return")
    assert len(player.screen.editor.character.features) == 2


def test_the_focus_stays_in_the_findings_when_the_last_one_goes(editing):
    player = editing(plain(features=unknown(1)))
    findings, editor = player.screen.findings, player.screen.editor
    findings.rows[-1].setFocus()
    editor.apply("Remove", edits.remove(("features", 0)))
    assert QApplication.focusWidget() is findings.rows[-1]


def test_a_choice_with_nothing_to_follow_returns_to_its_list(editing):
    player = editing(plain())
    page = player.step("faction")
    page.browser.select("syndicate")
    press_button(player, page.choose)
    assert page.browser.list.hasFocus()


def test_going_back_to_the_usual_size_returns_to_the_list(editing):
    player = editing(plain(size="large"))
    page = player.step("species")
    page.tabs.setCurrentIndex(page.tabs.count() - 1)
    page.extra.select("medium")
    press_button(player, page.extra.choose)
    assert page.extra.list.hasFocus()


def test_the_picks_open_on_a_field_and_keep_the_focus_when_made_anew(editing):
    player = editing(plain(species="kheen"))
    page = player.step("species")
    page.focus_search()
    page.tabs.setCurrentIndex(PICKS)
    assert QApplication.focusWidget() is next(iter(page.picks.fields.values()))
    player.screen.editor.apply("Change", edits.set_background("species", "alterian"))
    assert QApplication.focusWidget() in page.picks.fields.values()


def test_one_name_after_another_takes_each_entry(editing):
    player = editing(plain(origin="militaristic"))
    page = player.step("origin")
    page.tabs.setCurrentIndex(TRAITS)
    page.focus_search()
    for name, enters in (("combat trained", 2), ("loyal", 1), ("tough", 1)):
        player.type(name[0])
        player.type(name[1:])
        player.press(*["Return"] * enters)
    assert [trait.id for trait in player.screen.editor.character.traits] == [
        "combat-trained",
        "loyal",
        "tough",
    ]


@pytest.mark.parametrize("key", ["Down", "Return", "Tab"])
def test_the_technology_list_highlights_the_skill_that_space_picks(editing, key):
    player = editing(plain())
    page = player.step("technology")
    page.focus_search()
    player.press(key)
    (row,) = page.picks.list.selectedItems()
    player.press("Space")
    assert player.screen.editor.undo_stack.undoText() == f"Pick {row.text(0)}"


@pytest.mark.parametrize(
    ("step", "stops"),
    [
        ("abilities", ["Strength is", "Might bought", "Agility bought"]),
        ("vitality", ["Health", "Defense score", "Force field", "Torso", "Toughness", "Health", "Paces"]),
    ],
)
def test_tab_follows_the_page(editing, step, stops):
    player = editing(plain())
    player.step(step).focus_search()
    for name in stops:
        player.press("Tab")
        assert QApplication.focusWidget().accessibleName().startswith(name)


def test_removing_the_only_award_returns_to_the_ledger(editing):
    player = editing(plain().model_copy(update={"awards": (Award(points=5),)}))
    page = player.step("advancement")
    page.tabs.setCurrentIndex(1)
    page.ledger.highlight(1)
    (remove,) = player.shown(QAbstractButton, "Remove")
    remove.setFocus()
    remove.menu().actions()[-1].trigger()
    assert page.ledger.hasFocus()


def test_the_library_leads_back_to_its_cards(start):
    stock(case("soldier"))
    player = start()
    library = player.screen
    player.press("Ctrl+F", "Down")
    assert library.grid.hasFocus()
    press_button(player, player.shown(QAbstractButton, "Delete")[0])
    assert library.grid.hasFocus()


def test_a_missing_key_ability_has_the_mark_of_its_finding(editing):
    player = editing(plain())
    page = player.step("powers")
    page.disciplines.cards["energy"].awaken.click()
    assert "○ Pick a key ability" in [each.text() for each in player.shown(QLabel)]


def test_one_key_goes_to_the_findings(editing):
    player = editing(plain(features=unknown(1)))
    player.press("Ctrl+J", "Tab", "Return")
    assert player.screen.editor.character.features == ()


def test_enter_takes_the_entry_that_the_arrows_moved_to(editing):
    player = editing(plain())
    player.step("origin").browser.select("aquatic")
    player.press("Ctrl+F", "Up", "Return")
    assert player.screen.editor.character.origin == "agricultural"
