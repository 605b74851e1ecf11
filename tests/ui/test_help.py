"""The help window and the words that explain themselves, in the real window."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QTextBrowser, QToolTip

from tangent_builder.ui.builder.search_palette import SearchPalette
from tangent_builder.ui.help.screen_text import plain as unmarked
from tangent_builder.ui.help.window import HelpWindow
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
    top = shown.text.cursorForPosition(shown.text.rect().topLeft()).position()
    assert 0 < top < shown.text.toPlainText().index("Room for augmentations. The head has 10")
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
