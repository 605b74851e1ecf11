from contextlib import closing

from PySide6.QtWidgets import QDialog

from tangent_builder.library.backups import Backups
from tangent_builder.library.store import Library
from tangent_builder.ui.kit.messages import Toast
from tangent_builder.ui.shared.history import auto_backup
from tests.support import plain
from tests.ui.gm.gm import until
from tests.ui.player import in_library, stock


def back_up():
    with closing(Library.open()) as library:
        library.backups.make()


def open_dialog(player):
    player.command("Backups…").trigger()
    (dialog,) = player.shown(QDialog)
    return dialog


def restore(player, dialog):
    player.answer_next_question("Restore")
    dialog.restore.click()
    player.settle()


def names():
    return [each.name for each in in_library()]


def test_the_window_backs_up_by_itself(start, home, monkeypatch):
    monkeypatch.setattr(auto_backup, "FIRST_MS", 1)
    stock(plain(name="<b>Ada"))
    player = start()
    until(player, Backups(home / "library.sqlite").listed)
    assert open_dialog(player).contents.toPlainText() == "1 character, 0 campaigns, 0 packs\n\n<b>Ada"


def test_a_restore_from_the_builder_can_be_taken_back(editing):
    player = editing(plain(name="Ada"))
    back_up()
    player.fill("Name", "Bo")
    restore(player, open_dialog(player))
    assert (names(), player.screen.grid.card.name) == (["Ada"], "Ada")
    restore(player, open_dialog(player))
    assert names() == ["Bo"]
    player.click("Open")
    player.fill("Name", "Cy")
    assert names() == ["Cy"]


def test_a_library_that_cannot_be_opened_is_restored_and_kept(start, home):
    stock(plain(name="Ada"))
    back_up()
    (home / "library.sqlite").write_bytes(b"ruin" * 999)
    player = start()
    assert "File > Backups" in player.read_message()
    restore(player, open_dialog(player))
    assert player.screen.grid.card.name == "Ada"
    assert [path.read_bytes() for path in home.glob("backups/*-replaced.sqlite")] == [b"ruin" * 999]
    dialog = open_dialog(player)
    assert "is damaged" in dialog.contents.toPlainText()
    assert not dialog.restore.isEnabled()


def test_with_no_backup_a_ruined_library_can_be_set_aside(start, home):
    home.mkdir()
    (home / "library.sqlite").write_bytes(b"ruin" * 999)
    player = start()
    player.read_message()
    open_dialog(player)
    player.answer_next_question("Start empty")
    player.click("Start an empty library…")
    assert (names(), len(list(home.glob("backups/*-replaced.sqlite")))) == ([], 1)


def test_a_library_that_has_gone_missing_brings_an_offer_of_the_backups(start, home, monkeypatch):
    monkeypatch.setattr(auto_backup, "FIRST_MS", 1)
    stock(plain(name="Ada"))
    back_up()
    (home / "library.sqlite").unlink()
    player = start()
    until(player, lambda: player.shown(Toast))
    player.toast().offer.click()
    restore(player, *player.shown(QDialog))
    assert names() == ["Ada"]
