"""The form in MuPDF, which runs its script, and in poppler, which draws for Evince and runs none."""

import json
import subprocess

import pytest

from tangent_builder.exchange.files import FileProblem
from tangent_builder.exchange.readings import read_character
from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet
from tests.sheet.characters import SOLDIER
from tests.sheet.scripting import typed_without_scripts
from tests.support import needs_tool

NOTICE = "This viewer cannot calculate"
# It opens and edits a file as mupdf-gl does, which sets a list to a line's label.
MUPDF = """
var sheet = new PDFDocument("sheet.pdf");
sheet.enableJS();
sheet.enableJournal();
var page = sheet.loadPage(sheet.countPages() - 1), widgets = {};
page.getWidgets().forEach(function (widget) { widgets[widget.getLabel()] = widget; });
JSON.parse(scriptArgs[0]).forEach(function (edit) {
  var widget = widgets[edit[0]];
  if (edit[1] === true) widget.toggle();
  else if (edit[1] === null) widget.eventUp();
  else widget.setTextValue(edit[1]);
  page.update();
});
sheet.save("saved.pdf", "incremental=no");
"""


@pytest.fixture(scope="module")
def pdf():
    return render_sheet(evaluate(SOLDIER))


def run(folder, *command):
    needs_tool(command[0])
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, encoding="utf-8").stdout


def shown(folder, name):
    return run(folder, "pdftotext", name, "-")


def in_mupdf(folder, pdf, edits):
    """By each box's tooltip: text to type, True to tick, or None to press."""
    (folder / "sheet.pdf").write_bytes(pdf)
    (folder / "edit.js").write_text(MUPDF)
    run(folder, "mutool", "run", "edit.js", json.dumps(list(edits.items())))
    return shown(folder, "saved.pdf")


def test_mupdf_calculates_and_its_saved_copy_keeps_the_character(tmp_path, pdf):
    # +15, -5 for range, +2 for flanking, -4 at the head: 20 beats 14. Then 10 + 14, less 5, 6 - 1 and 1.
    edits = {"Range": "Medium", "Called shot": "Head", "Flanking": True, "Armor DR": "6"}
    edits |= {"Strike die": "12", "Target die": "9", "Weapon dice": "10", "Copy After to Now": None}
    text = in_mupdf(tmp_path, pdf, edits)
    assert "Hit, Head: 13 damage" in text and "61%" in text and "Type the damage of the next blow." in text
    assert NOTICE not in text
    assert read_character(tmp_path / "saved.pdf") == SOLDIER


def test_mupdf_opens_a_stale_sheet_and_mends_it_at_the_first_edit(tmp_path, pdf):
    # 45 less the field's 10 and the torso's 20.
    text = in_mupdf(tmp_path, typed_without_scripts(pdf, blow_amount="45"), {"Armor DR": "6"})
    assert "15 damage. Standing" in text and NOTICE not in text


def test_without_scripts_each_answer_has_a_notice_that_is_not_printed(tmp_path, pdf):
    (tmp_path / "sheet.pdf").write_bytes(pdf)
    assert shown(tmp_path, "sheet.pdf").count(NOTICE) == 2
    run(tmp_path, "pdftocairo", "-pdf", "sheet.pdf", "printed.pdf")
    printed = shown(tmp_path, "printed.pdf")
    assert "10 damage. Standing" in printed and NOTICE not in printed
    with pytest.raises(FileProblem, match="Printing to PDF drops it"):
        read_character(tmp_path / "printed.pdf")
