from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support import case_path, link


@pytest.mark.parametrize(("options", "width"), [([], 612), (["--paper", "A4"], 595)])
def test_a_sheet_stands_in_for_its_character(tangent, options, width):
    assert tangent("sheet", case_path("soldier"), "-o", "out.pdf", *options).code == 0
    assert round(PdfReader("out.pdf").pages[0].mediabox.width) == width
    [report] = tangent("check", ".", "--json").json
    assert (report["file"], report["name"], report["spent"]) == ("out.pdf", "Sample Soldier", 152)


@pytest.mark.parametrize("output", ["ada", "link.pdf", "rim", "bo.tangent.json"])
def test_a_sheet_never_replaces_its_input_or_a_character_file(tangent, write, output):
    files = [write("ada"), write("rim", "campaign"), write("bo.tangent.json")]
    if output == "link.pdf":
        link(output, "ada")
    assert tangent("sheet", "ada", "--campaign", "rim", "-o", output).code == 2
    assert all(Path(file).read_text("utf-8").startswith("{") for file in files)
