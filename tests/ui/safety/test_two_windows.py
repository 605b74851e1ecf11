"""Two windows on one library, and undo from one visit to the next."""

import shutil
from contextlib import closing

import pytest
from PySide6.QtWidgets import QLabel

from tangent_builder.library.store import Library
from tangent_builder.ui.shared.history.dialog import HistoryDialog
from tests.support import plain
from tests.ui.homebrew.conftest import Author
from tests.ui.player import in_library, stock


@pytest.fixture
def both(editing, start):
    first = editing(plain(id="ada", name="Ada"))
    second = start()
    second.click("Open")
    first.settle()
    return first, second


def type_unnoticed(player, field, text):
    """Before the window has looked at the library again."""
    player.qtbot.keyClicks(getattr(player.screen.page, field).input, text)


def test_the_other_window_shows_an_edit_before_anything_is_typed_in_it(both):
    first, second = both
    first.fill("Description", "A smuggler")
    second.settle()
    assert second.screen.page.description.text() == "A smuggler"
    second.fill("Player", "B")
    assert [(each.id, each.description, each.player) for each in in_library()] == [("ada", "A smuggler", "B")]


def test_edits_that_cross_are_joined_and_undo_takes_back_only_ones_own(both):
    first, second = both
    first.fill("Description", "A smuggler")
    type_unnoticed(second, "player", "B")
    assert second.screen.page.description.text() == "A smuggler"
    second.screen.history().undo()
    assert [(each.description, each.player) for each in in_library()] == [("A smuggler", "")]


@pytest.mark.parametrize(
    ("answer", "kept", "other"), [("Keep this version", "B", "A"), ("Take the other", "A", "B")]
)
def test_a_true_clash_is_put_to_the_player(both, answer, kept, other):
    first, second = both
    first.fill("Player", "A")
    type_unnoticed(second, "player", "B")
    second.settle()
    assert "They differ in: Player." in second.screen.alarm.findChild(QLabel).text()
    assert (second.screen.rail.saved.text(), in_library()[0].player) == ("✗ Not saved", "A")
    second.click(answer)
    assert (second.screen.page.player.text(), [each.player for each in in_library()]) == (kept, [kept])
    revisions = second.window.library.revisions
    assert revisions.load("ada", revisions.of("ada")[1].number).player == other


def test_play_follows_the_other_window(playing):
    first, second = playing(plain(id="ada")), playing()
    first.settle()
    first.click("Next round")
    second.settle()
    second.click("Next round")
    assert (second.screen.bar.round.text(), second.screen.alarm.isHidden()) == ("Round 3", True)


def test_a_library_that_is_synced_in_shows_at_once_and_is_not_rolled_back(editing, home, tmp_path):
    player = editing(plain(id="ada", name="Ada"))
    shutil.copytree(home, tmp_path / "laptop")
    with closing(Library.open(tmp_path / "laptop")) as laptop:
        laptop.save(laptop.load("ada").model_copy(update={"description": "From the laptop"}))
        laptop.add(plain(name="Bo"))
    shutil.copyfile(tmp_path / "laptop" / "library.sqlite", home / "library.sqlite")
    player.window.follow_library()
    assert player.screen.page.description.text() == "From the laptop"
    player.fill("Player", "Ann")
    assert [(each.name, each.description) for each in in_library()] == [
        ("Ada", "From the laptop"),
        ("Bo", ""),
    ]


def test_wiped_text_can_be_undone_after_another_character_and_is_in_history(editing):
    story = "Born on a mining barge, and sold at nine."
    stock(plain(id="bo", name="Bo"))
    player = editing(plain(id="ada", name="Ada"))
    player.step("person").tabs.setCurrentIndex(1)
    player.fill("Backstory", story)
    player.fill("Backstory", "x")
    for character_id in ("bo", "ada"):
        player.window.open("builder", character_id)
    player.press("Ctrl+Shift+Y")
    (dialog,) = player.shown(HistoryDialog)
    dialog.list.setCurrentRow(1)
    assert story in dialog.effect.toPlainText()
    dialog.reject()
    player.settle()
    player.press("Ctrl+Z")
    assert player.screen.editor.record.backstory == in_library()[0].backstory == story


def test_undo_lasts_in_play_and_in_homebrew(playing):
    player = playing(plain(id="ada"))
    player.click("Next round")
    gm = Author(player)
    gm.new_pack("Rim")
    gm.new("Feature", "Knack")
    player.press("Ctrl+L", "Ctrl+R", "Ctrl+Z")
    assert player.screen.bar.round.text() == "Round 1"
    player.press("Ctrl+Shift+H", "Ctrl+Z")
    assert gm.stored().features == ()
