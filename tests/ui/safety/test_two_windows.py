"""Two windows on one library, and undo from one visit to the next."""

import shutil
import subprocess
import sys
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
    assert "They differ in: Player." in second.screen.notice.findChild(QLabel).text()
    assert (second.screen.header.saved.text(), in_library()[0].player) == ("✗ Not saved", "A")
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
    assert (second.screen.bar.round.text(), second.screen.notice.isHidden()) == ("Round 3", True)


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
    player.step("person")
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


def test_an_edit_that_an_older_file_is_synced_over_is_in_history(editing, home):
    player = editing(plain(id="ada", name="Ada"))
    older = (home / "library.sqlite").read_bytes()
    player.fill("Description", "A smuggler")
    (home / "library.sqlite").write_bytes(older)
    player.window.follow_library()
    assert "Your edits to Ada are in History" in player.toast().label.text()
    revisions = player.window.library.revisions
    assert [revisions.load("ada", each.number).description for each in revisions.of("ada")] == [
        "",
        "A smuggler",
    ]


def test_quitting_after_an_edit_prints_nothing():
    script = """
from PySide6.QtCore import QTimer
from tangent_builder.character.edits import put
from tangent_builder.ui import app

def open_and_edit(path, open_window=app.open_window):
    shell = open_window(path)

    def edit():
        shell.open("builder")
        shell.current.editor.apply("Name", put(("name",), "Ada"))
        shell.close()

    shell.first_painted.connect(lambda: QTimer.singleShot(1, edit))
    return shell

app.open_window = open_and_edit
app.run()
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True, timeout=60
    )
    assert ("Traceback" in done.stderr, in_library()[0].name) == (False, "Ada")
