"""Opening someone's file, exporting and printing."""

import os
import shutil

import pypdfium2
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QLocale
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from tangent_builder.bundled import RESOURCES
from tangent_builder.exchange.character_file import write_character
from tangent_builder.exchange.readings import read_character
from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet
from tangent_builder.ui.kit.settings import usual_paper
from tangent_builder.ui.shared import printing
from tangent_builder.ui.shared.sheet_dialog import SheetDialog
from tests.support import case, case_path, plain
from tests.ui.player import in_library, pick_row


def test_a_players_file_is_judged_and_nothing_is_touched(start, home, tmp_path):
    path = shutil.copy(case_path("three-faults"), tmp_path / "theirs.json")
    player = start(path)
    report = player.screen.report
    assert report.verdict.text() == "✗ Illegal"
    assert report.summary.text() == "165 of 152 BP spent. 1 thing to fix, and 2 things for the GM to approve."
    assert not home.exists()
    player.click("Add to library")
    player.fill("Name", "Mended")
    assert [character.name for character in in_library()] == ["Mended"]
    assert path.read_bytes() == case_path("three-faults").read_bytes()


def test_a_sheet_opens_like_a_file(start, tmp_path):
    (tmp_path / "sheet.pdf").write_bytes(render_sheet(evaluate(case("soldier")), "a4"))
    player = start()
    player.press("Ctrl+O")
    player.choose_file(tmp_path / "sheet.pdf")
    assert player.screen.report.summary.text() == "152 of 152 BP spent. It breaks no rule."


def test_starting_on_a_broken_file_names_it_and_shows_the_library(start, tmp_path):
    (tmp_path / "cut.json").write_text('{"format": ')
    player = start(tmp_path / "cut.json")
    assert "cut.json: is not valid JSON: line 1" in player.read_message()
    assert player.screen is player.window.home


def test_the_preview_follows_what_is_wanted_and_the_answer_is_remembered(editing, start, tmp_path):
    player = editing(read_character(RESOURCES / "samples" / "2-adept.tangent.json"))
    player.press("Ctrl+E")
    (dialog,) = player.shown(SheetDialog)
    pick_row(dialog.layouts, 0)
    pick_row(dialog.papers, 1)
    player.click("Power cards")
    assert not player.shown(QWidget, "Companions and vehicles")
    dialog.worker.wait()
    assert dialog.status.text() == "3 pages: 2 leaves, two-sided."
    assert [round(each.height() / each.width(), 2) for each in dialog.pages.pictures] == [1.41] * 3
    player.choose_file(tmp_path / "first.pdf")
    player.window.close()

    player = start()
    player.press("Ctrl+E")
    pick_row(player.shown(SheetDialog)[0].layouts, 1)
    player.click("Cancel")
    player.press("Ctrl+E")
    player.choose_file(tmp_path / "again.pdf")
    pages = PdfReader(tmp_path / "again.pdf").pages
    assert (len(pages), round(pages[0].mediabox.width)) == (3, 595)
    assert (tmp_path / "again.pdf").read_bytes() == (tmp_path / "first.pdf").read_bytes()


def test_the_character_is_copied_as_text(editing):
    editing(plain(name="Io")).press("Ctrl+Shift+C")
    assert QApplication.clipboard().text().startswith("Tangent: Io · ")


@pytest.mark.parametrize(("locale", "paper"), [("en_US", "letter"), ("fr_CA", "letter"), ("en_GB", "a4")])
def test_the_first_paper_is_the_countrys(locale, paper):
    assert usual_paper(QLocale(locale)) == paper


def test_a_name_is_never_a_path(editing):
    player = editing(plain(name="../../Io"))
    player.press("Ctrl+Shift+E")
    (dialog,) = player.shown(QFileDialog)
    assert dialog.selectedFiles() == [dialog.directory().filePath("Io.tangent.json")]


def test_a_failed_export_says_so_and_leaves_the_old_file(editing, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "old.tangent.json"
    write_character(plain(name="New", health=1), path)
    before = path.read_bytes()
    player = editing(plain(name="New"))
    player.press("Ctrl+Shift+E")
    player.shown(QFileDialog)[0].setOption(QFileDialog.Option.DontConfirmOverwrite)
    monkeypatch.setattr(os, "fsync", full_disk)
    player.choose_file(path)
    assert "old.tangent.json: cannot be written: No space left on device" in player.read_message()
    assert path.read_bytes() == before


def test_printing_every_page_to_a_file_keeps_the_character(editing, tmp_path, monkeypatch):
    path = tmp_path / "printed.pdf"
    monkeypatch.setattr(
        QPrintDialog, "exec", lambda dialog: dialog.printer().setOutputFileName(str(path)) or 1
    )
    player = editing(case("soldier"))
    player.press("Ctrl+P")
    player.accept_sheet()
    assert read_character(path).name == "Sample Soldier"


def test_the_file_port_of_windows_is_not_taken_for_a_name(editing, monkeypatch):
    printed = []
    monkeypatch.setattr(QPrintDialog, "exec", lambda dialog: dialog.printer().setOutputFileName("FILE:") or 1)
    monkeypatch.setattr(printing, "print_pages", lambda pdf, printer: printed.append(pdf[:4]) or True)
    player = editing(plain())
    player.press("Ctrl+P")
    player.accept_sheet()
    assert printed == [b"%PDF"]


def test_a_dialog_that_needs_a_printer_and_has_none_is_explained(editing, monkeypatch):
    def refuse(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        return 0

    monkeypatch.setattr(QPrintDialog, "exec", refuse)
    monkeypatch.setattr(printing, "_DIALOG_NEEDS_PRINTER", True)
    player = editing(plain())
    player.press("Ctrl+P")
    player.accept_sheet()
    assert "No printer is set up" in player.read_message()


def test_printing_in_dark_mode_gives_the_chosen_page_dark_on_white(editing, tmp_path, monkeypatch):
    def print_to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setFromTo(1, 1)
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    monkeypatch.setattr(printing, "_PRINT_DPI", 100)
    player = editing(case("soldier"))
    player.command("Dark").trigger()
    player.press("Ctrl+P")
    player.accept_sheet()
    (page,) = pypdfium2.PdfDocument(tmp_path / "printed.pdf")
    grays = bytes(page.render(grayscale=True).buffer)
    assert 0.005 < sum(gray < 128 for gray in grays) / len(grays) < 0.2
