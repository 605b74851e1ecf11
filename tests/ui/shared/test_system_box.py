"""Choosing the sheet's damage system, as a player and as a GM."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support import plain
from tests.ui.player import in_library


def test_a_player_chooses_in_the_review_and_no_award_pays_for_it(editing):
    player = editing(plain(awards=[{"points": 5}]))
    page = player.step("review")
    QTest.keyClick(page.system, Qt.Key.Key_Down)
    (saved,) = in_library()
    assert (saved.damage_system, saved.awards) == ("force-blocked", plain(awards=[{"points": 5}]).awards)
    player.press("Ctrl+Z")
    assert (in_library()[0].damage_system, page.system.value()) == (None, "tangent")


def test_the_gm_chooses_for_the_campaign(start):
    player = start()
    player.click("New campaign")
    editor = player.screen
    QTest.keyClick(editor.limits.system, Qt.Key.Key_End)
    assert player.window.library.campaigns.load(editor.document.campaign.id).damage_system == "action"
