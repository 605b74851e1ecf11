import pytest
from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrintDialog

from tangent_builder.ui.shared import printing
from tests.support import plain
from tests.ui.gm.gm import drop, finish, sit_down, submit
from tests.ui.player import stock


def show_party(gm):
    gm.screen.tabs.setCurrentIndex(1)
    gm.settle()
    return gm.screen.party


def members(tab):
    return [tab.table.topLevelItem(row).text(0) for row in range(tab.table.topLevelItemCount())]


@pytest.fixture
def gm(start, tmp_path):
    stock(plain(name="Doc", skills={"bp": {"medicine": 3}}))
    gm = sit_down(start())
    drop(gm, submit(tmp_path, "ada", vitality=2), submit(tmp_path, "bo", name="שרה"))
    show_party(gm)
    return gm


def test_the_party_is_chosen_by_keyboard_and_remembered(gm, start):
    tab = gm.screen.party
    assert members(tab) == ["Ada", "שרה"]
    assert "40★" in [
        tab.table.topLevelItem(0).child(0).text(column) for column in range(tab.table.columnCount())
    ]
    assert "Medicine" in tab.missing.text()
    tab.roster.setFocus()
    gm.press("Home", "Space", "End", "Space")
    assert "Medicine" not in tab.missing.text()
    gm.window.close()
    assert members(show_party(sit_down(start()))) == ["שרה", "Doc"]


def test_the_page_and_all_sheets_are_exported(gm, tmp_path):
    gm.click("Export party page…")
    gm.choose_file(tmp_path / "party")
    (page,) = PdfReader(tmp_path / "party.pdf").pages
    assert "Ada" in page.extract_text()
    gm.click("Export all sheets…")
    gm.choose_file(tmp_path / "sheets")
    finish(gm)
    assert [mark.title for mark in PdfReader(tmp_path / "sheets.pdf").outline] == ["Ada", "שרה"]


def test_all_sheets_are_printed_as_one_job(gm, tmp_path, monkeypatch):
    def print_to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    monkeypatch.setattr(printing, "_PRINT_DPI", 20)
    gm.click("Print all sheets…")
    finish(gm)
    assert len(PdfReader(tmp_path / "printed.pdf").pages) >= 2 * 3
