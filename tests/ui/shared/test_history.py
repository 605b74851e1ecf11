import sqlite3
from contextlib import closing
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QPushButton

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character.model import Award
from tangent_builder.exchange.readings import read_character
from tangent_builder.library.store import Library
from tangent_builder.ui.shared.history.dialog import HistoryDialog
from tests.support import plain
from tests.ui.player import in_library

AWARD = Award.model_validate({"points": 5, "spent": {"health": 1}})
FIRST = plain(id="ada", name="Ada", health=2, awards=[AWARD])
SECOND = FIRST.model_copy(update={"name": "<b>Bo", "vitality": 5})


def stock_two_versions():

    with closing(Library.open()) as library:
        library.add(FIRST)
        library.save(SECOND)


def history(player, row):
    player.command("History…").trigger()
    (dialog,) = player.shown(HistoryDialog)
    player.click_row(dialog.list, row)
    return dialog


def spoil(home, table):
    with closing(sqlite3.connect(home / "library.sqlite")) as connection, connection:
        connection.execute(f"UPDATE {table} SET document = x'7b'")


def test_a_revision_is_read_exported_and_copied_with_its_awards(start, tmp_path):
    stock_two_versions()
    player = start()
    dialog = history(player, 0)
    assert "<b>Bo" in dialog.changes.toPlainText()
    assert "of 155 BP" in dialog.list.item(0).data(Qt.ItemDataRole.AccessibleTextRole)
    player.click_row(dialog.list, 1)
    (export,) = [each for each in player.shown(QPushButton, "Export character…") if dialog.isAncestorOf(each)]
    export.click()
    player.choose_file(tmp_path / "old.tangent.json")
    assert read_character(tmp_path / "old.tangent.json") == FIRST
    player.click("Copy as a new character")
    copy, original = in_library()
    assert (copy.name, copy.health, copy.awards, original) == ("Ada (copy)", 2, (AWARD,), SECOND)


def test_a_restore_reaches_the_open_builder_and_can_be_undone(start):
    stock_two_versions()
    player = start()
    player.click("Open")
    player.step("abilities")
    step = player.screen.rail.steps.currentRow()
    history(player, 1)
    player.click("Restore this version")
    assert [player.screen.subject().record] == in_library() == [FIRST]
    assert player.screen.rail.steps.currentRow() == step
    player.toast().offer.click()
    assert [player.screen.subject().record] == in_library() == [SECOND]


def test_a_damaged_character_is_restored_from_its_history(start, home):
    stock_two_versions()
    spoil(home, "characters")
    player = start()
    dialog = history(player, 0)
    assert "not valid JSON" in dialog.changes.toPlainText()
    player.click_row(dialog.list, 1)
    player.click("Restore this version")
    assert in_library() == [FIRST]


def test_a_damaged_campaign_blocks_no_character_and_is_exported_and_removed(start, home, tmp_path):
    with closing(Library.open()) as library:
        library.campaigns.save(replace(core_campaign(), id="rim", name="Rim", budget=175))
        library.add(plain(name="Ada"), "rim")
    spoil(home, "campaigns")
    player = start()
    assert player.toast().label.text() == "The campaign Rim is damaged."
    player.click("Open")
    assert player.screen.editor.evaluation.ledger.budget == 175
    player.command("Damaged items…").trigger()
    player.click("Export as it is…")
    player.choose_file(tmp_path / "rim.json")
    assert (tmp_path / "rim.json").read_bytes() == b"{"
    player.answer_next_question("Remove for good")
    player.click("Remove")
    assert player.screen.editor.evaluation.ledger.budget == 150


def test_enter_presses_the_focused_button_and_nothing_from_the_list(start):
    stock_two_versions()
    player = start()
    dialog = history(player, 1)
    QTest.keyClick(dialog.list, Qt.Key.Key_Return)
    assert player.shown(QDialog) == [dialog]
    (copy,) = player.shown(QPushButton, "Copy as a new character")
    QTest.keyClick(copy, Qt.Key.Key_Return)
    assert len(in_library()) == 2
