"""The Play screen: saving, exporting, and the ways in and out."""

from io import BytesIO

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QToolButton,
)

from tangent_builder.character import edits
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.play import PlayStates
from tangent_builder.library.store import Library
from tangent_builder.ui.builder.screen import Builder
from tests.support import plain
from tests.ui.play.controls import (
    afflict,
    choose,
    guard,
    hit,
    pick,
    pool,
    ready,
    rolls,
    sample,
)
from tests.ui.player import in_library, stock


def stored_play(character_id, text=None):
    library = Library.open()
    if text:
        library.play.save(character_id, text)
    found = library.play.load(character_id)
    library.close()
    return found


def test_undo_and_redo_are_saved_too(playing):
    player = playing(guard())
    hit(player, 12)
    player.press("Ctrl+Z")
    assert pool(player, "health") == "30 / 30"
    assert stored_play(in_library()[0].id) == "{}"
    player.press("Ctrl+Y", "Ctrl+L", "Ctrl+R")
    assert pool(player, "health") == "20 / 30"


def test_a_failed_save_is_shown_and_loses_nothing(playing, monkeypatch):
    def fail(*_):
        if full:
            raise LibraryError("The disk is full.")
        save(*_)

    full, save = True, PlayStates.save
    monkeypatch.setattr(PlayStates, "save", fail)
    player = playing(guard())
    hit(player, 12)
    screen = player.screen
    assert screen.notice.isVisible()
    assert "The disk is full." in screen.notice.cause.text()
    player.answer_next_question("Cancel")
    player.click("Library")
    assert player.screen is screen
    full = False
    player.click("Try again")
    assert not screen.notice.isVisible()
    player.press("Ctrl+L", "Ctrl+R")
    assert pool(player, "health") == "20 / 30"


@pytest.mark.parametrize("text", ["{broken", '{"health_lost": -4}', '{"from_the_future": 1}'])
def test_unreadable_play_is_kept_until_the_player_replaces_it(playing, text):
    (character,) = stock(guard())
    stored_play(character.id, text)
    player = playing()
    assert player.screen.notice.isVisible()
    hit(player, 12)
    assert stored_play(character.id) == text
    player.answer_next_question("Replace it")
    player.click("Replace it…")
    player.press("Ctrl+L", "Ctrl+R")
    assert (pool(player, "health"), player.screen.notice.isVisible()) == ("20 / 30", False)


def test_the_sheet_is_exported_as_it_stands_or_fresh(playing, tmp_path):
    player = playing(guard())
    afflict(player, "Sickened")
    for command, marked in (("Export PDF as it stands", True), ("Export a fresh PDF", False)):
        choose(player, "Sheet", command)
        player.choose_file(path := tmp_path / f"{marked}.pdf")
        assert ("Sickened" in PdfReader(BytesIO(path.read_bytes())).pages[0].extract_text()) is marked


def test_the_file_menu_exports_the_sheet_that_is_on_screen(playing, tmp_path):
    player = playing(guard())
    afflict(player, "Sickened")
    for marked in (True, False):
        player.press("Ctrl+E")
        player.choose_file(path := tmp_path / f"{marked}.pdf")
        assert ("Sickened" in PdfReader(path).pages[0].extract_text()) is marked
        player.press("Ctrl+L")


def test_play_and_combat_lead_to_each_other_and_keep_the_way_to_the_builder(editing):
    player = editing(guard())
    player.screen.editor.apply("Set Agility", edits.set_ability("agility", 2))
    player.press("Ctrl+T", "Ctrl+R")
    assert player.window.windowTitle().startswith("Playing Guard")
    player.press("Ctrl+T")
    assert not player.command("Delete").isEnabled()
    player.click("Swap")
    player.press("Ctrl+R")
    assert player.window.windowTitle().startswith("Playing Guard")
    player.click("Back to the builder")
    assert player.screen.history().undoText() == "Set Agility"


def test_a_fighter_from_outside_the_library_cannot_be_played(playing):
    player = playing(guard())
    player.press("Ctrl+T")
    for attacker, playable in (("Security guard (stock)", False), ("Guard", True)):
        pick(player, "Attacker", attacker)
        assert player.command("Play").isEnabled() is playable


def test_the_builder_leads_to_play_and_back(editing):
    player = editing(guard())
    player.click("Play")
    assert player.window.windowTitle().startswith("Playing Guard")
    player.click("Back to the builder")
    assert isinstance(player.screen, Builder)


@pytest.mark.parametrize("character", [sample("2-adept"), plain(species="nobody", non_abilities=["agility"])])
def test_every_control_has_a_name_and_the_screen_fits(playing, character):
    player = playing(character)
    for name in rolls(player):
        ready(player, name)
        assert player.screen.trays.tray.title.text()
    for kind in (QAbstractButton, QComboBox, QAbstractSpinBox, QLineEdit):
        for control in player.screen.findChildren(kind):
            inner = isinstance(control, QToolButton) or isinstance(
                control.parent(), QAbstractSpinBox | QComboBox
            )
            assert inner or control.accessibleName()
    least = player.window.minimumSizeHint()
    assert least.width() <= 1280
    assert least.height() <= 680
