"""What the window leaves undone in order to be quick, and that nothing on screen is stale for it."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from tangent_builder.character import edits
from tangent_builder.exchange.samples import ready_made
from tangent_builder.ui.builder.steps.background.page import TRAITS
from tangent_builder.ui.shared.findings_list import MOST_SHOWN
from tests.support import plain


class PaintCounter(QObject):
    paints = 0

    def eventFilter(self, watched, event):
        self.paints += event.type() == QEvent.Type.Paint
        return False


def on_screen(window):
    """What was last painted. `grab` would paint it anew."""
    return window.screen().grabWindow(window.winId()).toImage()


def drain():
    for _ in range(MOST_SHOWN + 8):  # Findings out of sight take a round each.
        QApplication.processEvents()


def test_an_edit_paints_the_skill_table_once(editing):
    player, counter = editing(ready_made()[0]), PaintCounter()
    table = player.step("skills").table
    drain()
    table.viewport().installEventFilter(counter)
    player.screen.editor.apply("Raise", edits.set_ranks("bp", "acrobatics", 9))
    drain()
    assert counter.paints == 1


def test_the_rail_paints_a_figure_that_changes(editing):
    player, counter = editing(ready_made()[0]), PaintCounter()
    drain()
    player.screen.rail.steps.viewport().installEventFilter(counter)
    player.screen.editor.apply("Raise", edits.put(("health",), 9))
    drain()
    assert counter.paints


def test_a_tab_that_was_out_of_sight_shows_the_present_character(editing):
    player = editing(ready_made()[1])
    page = player.step("occupation")
    page.tabs.setCurrentIndex(TRAITS)
    assert "adept/mastery-of-a-discipline" in page.traits.offers
    page.tabs.setCurrentIndex(0)
    player.screen.editor.apply("Change", edits.set_background("occupation", "soldier"))
    page.tabs.setCurrentIndex(TRAITS)
    assert {offer.source for offer in page.traits.offers.values()} == {"soldier"}


@pytest.mark.parametrize("step", ["species", "disadvantages", "features", "augmentations"])
def test_a_list_that_paints_only_what_changed_looks_as_if_painted_whole(editing, step):
    player = editing(ready_made()[1])
    page = player.step(step)
    browser = page.browser if step == "species" else page.picker.browser
    seen = []
    for row in list(browser.shown().values())[:3]:
        browser.select(row.key)
        drain()
        (page.choose if step == "species" else page.picker.take).click()
        drain()
        partly = on_screen(player.window)
        browser.list.viewport().repaint()
        assert partly == on_screen(player.window)
        assert partly not in seen
        seen.append(partly)


def test_the_bar_of_all_nodes_shows_each_small_step(editing):
    player = editing(plain())
    page = player.step("augmentations")
    fitted = [row for row in page.picker.browser.shown().values() if row.entry.nodes]
    for row in fitted[:8]:
        page.picker.browser.select(row.key)
        page.picker.take.click()
        drain()
        partly = on_screen(player.window)
        page.repaint()
        assert partly == on_screen(player.window)


def test_a_previewed_edit_is_not_taken_for_another(editing):
    editor = editing(plain()).screen.editor
    foreseen = editor.preview(edits.set_ability("agility", 1)).after
    editor.apply("Raise", edits.set_ability("agility", 2))
    assert editor.evaluation.stat("ability.agility").value == foreseen.stat("ability.agility").value + 1
