"""The help window and the words that explain themselves, in the real window."""

from contextlib import closing
from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QTextBrowser, QToolTip

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.library.store import Library
from tangent_builder.reports.glossary import step_guide
from tangent_builder.ui.builder.search_palette import SearchPalette
from tangent_builder.ui.builder.step_list import STEPS
from tangent_builder.ui.help.screen_text import plain as unmarked
from tangent_builder.ui.help.window import HelpWindow
from tangent_builder.ui.kit.settings import STEP_GUIDES
from tests.support import features, plain


def hover(widget, spot=None):
    """The tooltip after the pointer has come to rest there."""
    spot, top = spot or widget.rect().center(), widget.window()
    QTest.mouseMove(top.windowHandle(), widget.mapTo(top, spot))
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, spot, widget.mapToGlobal(spot)))
    return unmarked(QToolTip.text())


def test_the_help_opens_beside_the_work_and_is_searched(start):
    player = start()
    player.press("F1")
    (shown,) = player.shown(HelpWindow)
    assert not QApplication.activeModalWidget() and "You have 150 BP" in shown.text.toPlainText()
    shown.tabs.setCurrentIndex(3)
    assert "C8 Rank cap\n11 at creation" in shown.text.toPlainText()
    assert not set("`|") & set(shown.text.toPlainText()) and "](" not in shown.text.toPlainText()
    player.press("Ctrl+K")
    QTest.keyClicks(shown.search, "challenge rating")
    assert shown.listed[0].name == "CR\nGlossary"
    shown.search.setText("<b>[(")
    assert shown.text.toPlainText().startswith("Nothing matches")


def test_search_everything_leads_to_a_term_and_the_screen_is_explained(editing):
    player = editing(plain())
    player.press("Ctrl+K")
    (palette,) = player.shown(SearchPalette)
    QTest.keyClicks(palette.search, "nodes")
    QTest.keyClick(palette.search, Qt.Key.Key_Return)
    (shown,) = player.shown(HelpWindow)
    player.settle()
    meaning = shown.text.document().find("Room for augmentations. The head has 10")
    assert shown.text.viewport().rect().contains(shown.text.cursorRect(meaning))
    shown.close()
    player.settle()
    player.step("vitality").focus_search()
    player.press("Shift+F1")
    assert [each.name for each in shown.listed[:2]] == ["How to choose", "Vitality"]
    assert {"Toughness", "Pace", "Subtle work", "BP"} <= {each.name for each in shown.listed}


def test_words_explain_themselves_wherever_they_stand(editing):
    player = editing(plain(features=features("greater-disarm")))
    book = player.screen.editor.evaluation.book
    page = player.step("vitality")
    tile = hover(page.tiles["toughness"].value)
    assert "Toughness 0" in tile and "Taken off every hit" in tile
    assert "How hard you push" in hover(page.paces.header().viewport(), QPoint(8, 8))
    finding = next(each for each in player.shown(QLabel) if "Greater Disarm" in each.text())
    assert book.features["greater-disarm"].summary in hover(finding)
    player.step("technology")
    (details,) = player.shown(QTextBrowser)
    word = details.document().find("Tech Level")
    word.setPosition(word.selectionStart() + 2)
    assert "How advanced your world is" in hover(details.viewport(), details.cursorRect(word).center())
    player.command("Explain words on hover").trigger()
    assert hover(player.step("vitality").tiles["toughness"].value).startswith("Toughness 0")
    assert "Taken off every hit" not in QToolTip.text()


def test_each_step_has_a_guide_that_can_be_put_away_and_spares_a_low_window(editing):
    player = editing(plain())
    book, guide = player.screen.editor.evaluation.book, player.screen.guide
    assert [step.id for step in STEPS if not step_guide(book, step.id)] == []
    player.window.resize(1280, 800)
    player.step("abilities")
    assert guide.isVisible() and "A point costs 5 BP" in guide.text.text()
    player.window.resize(1024, 600)
    player.settle()
    assert player.window.height() == 600 and not guide.isVisible()
    player.click("How to choose")
    (shown,) = player.shown(HelpWindow)
    assert shown.listed[0].text == guide.text.text()
    player.window.resize(1280, 800)
    player.settle()
    player.click("Hide the guide")
    assert not guide.isVisible() and STEP_GUIDES.get() == "off"


def test_the_guides_and_the_help_give_the_campaigns_budget_and_limits(start):
    core = core_campaign()
    limits = core.limits.model_copy(update={"ability": 6, "disadvantages": 25, "rank": 8})
    with closing(Library.open()) as library:
        rim = library.campaigns.save(replace(core, name="Rim", budget=160, limits=limits))
        library.add(plain(), rim.id)
    player = start()
    player.click("Open")
    for step, words in (
        ("concept", "You have 160 BP"),
        ("abilities", "up to 6,"),
        ("disadvantages", "up to 25 BP"),
    ):
        player.step(step)
        assert words in player.screen.guide.text.text()
    player.press("F1")
    (shown,) = player.shown(HelpWindow)
    assert "You have 160 BP" in shown.text.toPlainText()
    shown.tabs.setCurrentIndex(2)
    said = ("A new one has 160,", "Past 25 BP", "more than 6 needs", "stops at 8 at creation")
    assert [words for words in said if words not in shown.text.toPlainText()] == []
    assert core.book.numbers.budget == 150


def test_open_help_follows_the_step(editing):
    player = editing(plain())
    player.press("Shift+F1")
    (shown,) = player.shown(HelpWindow)
    player.step("powers")
    assert shown.listed[0].text == step_guide(player.screen.editor.evaluation.book, "powers")
