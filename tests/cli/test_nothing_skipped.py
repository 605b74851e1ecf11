"""Every character in a folder, zip or joined PDF gets a verdict, and the rest is named."""

import shutil
import subprocess
import zipfile
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfWriter

from tangent_builder.exchange import zip_file
from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet
from tests.support import RELEASED, case, case_path, needs_tool

SOLDIER = case_path("soldier").read_bytes()
OVER = case_path("one-over-budget").read_bytes()
JOINERS = {
    "pdfunite": "pdfunite a.pdf b.pdf both.pdf",
    "qpdf": "qpdf --warning-exit-0 --empty --pages a.pdf b.pdf -- both.pdf",
    "gs": "gs -q -sDEVICE=pdfwrite -o both.pdf a.pdf b.pdf",
}


@cache
def sheet(name):
    return (RELEASED / "sheet.pdf").read_bytes() if name == "released" else render_sheet(evaluate(case(name)))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def lay_out(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def verdicts(result):
    return {Path(each["file"]).as_posix(): each["verdict"] for each in result.json}


def test_a_folder_is_read_by_what_its_files_hold(tangent):
    lay_out(
        {
            "in/oto.json": OVER.decode().encode("utf-16"),
            "in/oto.tangent.json.txt": OVER,
            "in/Dr. Oto": sheet("one-over-budget"),
            "in/party.zip": zipped({"x/a.json": SOLDIER, "__MACOSX/x/._a.json": b"?", "map.png": b"\x89PNG"}),
            "in/cut.json": OVER[:20],
            "in/party.7z": b"7z\xbc\xaf\x27\x1c",
            "in/letter.docx": zipped({"[Content_Types].xml": b""}),
            "in/rim.json": (RELEASED / "handout.campaign.json").read_bytes(),
            "in/.old/oto.json": OVER,
            "in/.DS_Store": b"?",
        }
    )
    result = tangent("check", "in", "--json")
    assert verdicts(result) == {
        "in/Dr. Oto": "illegal",
        "in/cut.json": "unreadable",
        "in/oto.json": "illegal",
        "in/oto.tangent.json.txt": "illegal",
        "in/party.7z": "unreadable",
        "in/party.zip/x/a.json": "legal",
    }
    assert [line.split("  ", 1)[1].strip().replace("\\", "/") for line in result.err.splitlines()] == [
        "in/.old: is hidden.",
        "in/letter.docx: is not a Tangent file.",
        "in/party.zip/map.png: is not a Tangent file.",
        "in/rim.json: is a campaign file.",
    ]


def test_what_is_no_character_is_listed_and_fails_nothing(tangent):
    lay_out({"in/a.json": SOLDIER, "in/notes.txt": b"Bring dice."})
    result = tangent("check", "in")
    assert (result.code, "notes.txt: is not a Tangent file." in result.out) == (0, True)
    assert "1 file: 1 legal. 1 more not looked at." in result.out


def test_a_zip_in_a_zip_is_judged_and_imported(tangent):
    lay_out({"all.zip": zipped({"a.pdf": sheet("soldier"), "late.zip": zipped({"b.json": OVER})})})
    assert verdicts(tangent("check", "all.zip", "--json")) == {
        "all.zip/a.pdf": "legal",
        "all.zip/late.zip/b.json": "illegal",
    }
    assert "holds 2 characters" in tangent("show", "all.zip").err
    tangent("import", "all.zip")
    assert len(tangent("list", "--json").json) == 2


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"a.json": SOLDIER})[:-30], "damaged or cut short"),
        (lambda: zipped({"map.png": b"?"}), "no character files"),
        (lambda: zipped({"a.json": SOLDIER}, zipfile.ZIP_BZIP2), "unusual method"),
        (lambda: zipped({"a.json": bytes(33 * 2**20)}), "larger than the limit of 32 MB"),
        (lambda: zipped(dict.fromkeys("abcdefghi", bytes(30 * 2**20))), "256 MB unpacked"),
        (lambda: zipped(dict.fromkeys(map(str, range(zip_file.MAX_MEMBERS + 1)), b"")), "2,000 files"),
        (lambda: zipped({"1": zipped({"2": zipped({"3": zipped({"a.json": SOLDIER})})})}), "3 levels deep"),
    ],
)
def test_a_zip_that_cannot_be_read_is_no_pass(tangent, make, cause):
    lay_out({"party.zip": make()})
    result = tangent("check", "party.zip")
    assert (result.code, cause in result.out) == (2, True)


@pytest.mark.parametrize("tool", JOINERS)
def test_each_of_two_joined_sheets_is_judged(tangent, tool):
    needs_tool(tool)
    lay_out({"a.pdf": sheet("soldier"), "b.pdf": sheet("one-over-budget")})
    subprocess.run(JOINERS[tool].split(), check=True)
    result = tangent("check", "both.pdf", "--json")
    found = (result.code, *verdicts(result).values())
    # Ghostscript drops the second file where both have the same object number.
    assert found == (1, "legal", "illegal") or (tool, *found) == ("gs", 2, "legal", "unreadable")


@pytest.mark.parametrize("tool", JOINERS)
def test_a_released_sheet_whose_file_was_lost_in_the_joining_is_named(tangent, tool):
    needs_tool(tool)
    lay_out({"a.pdf": sheet("released"), "b.pdf": sheet("released")})
    subprocess.run(JOINERS[tool].split(), check=True)
    result = tangent("check", "both.pdf")
    assert (result.code, "pages 6-10: the sheet of Mara Voss has no character" in result.out) == (2, True)


def test_pages_that_are_no_sheet_are_named(tangent):
    writer = PdfWriter(clone_from=BytesIO(sheet("soldier")))
    writer.add_blank_page()
    writer.write("more.pdf")
    result = tangent("check", "more.pdf")
    assert (result.code, f"page {len(writer.pages)}: not part of a Tangent sheet" in result.out) == (0, True)


@pytest.mark.parametrize("name", ["soldier", "released"])
def test_a_sheet_is_read_after_a_blank_line_or_with_restrictions_and_no_password(tangent, name):
    lay_out({"plain.pdf": sheet(name), "blank line.pdf": b"\r\n" + sheet(name)})
    for file, password in (("restricted.pdf", ""), ("locked.pdf", "sesame")):
        writer = PdfWriter(clone_from="plain.pdf")
        writer.encrypt(password, "owner", algorithm="AES-256")
        writer.write(file)
    plain, *others, locked = tangent(
        "check", "plain.pdf", "blank line.pdf", "restricted.pdf", "locked.pdf", "--json"
    ).json
    assert [each["spent"] for each in others] == [plain["spent"]] * 2 != [None] * 2
    assert "needs a password" in locked["findings"][0]["message"]


def test_two_names_under_one_id_are_pointed_out(tangent):
    approved = shutil.copyfile(RELEASED / "approved.tangent.json", Path("dan.json"))
    Path("eve.json").write_text(approved.read_text("utf-8").replace("Shell Game", "Copy Cat"), "utf-8")
    result = tangent("check", ".", "--campaign", RELEASED / "handout.campaign.json")
    assert "dan.json and eve.json have one id under different names" in result.err


def test_pdfs_that_are_run_end_to_end_are_each_judged(tangent):
    lay_out({"both.pdf": sheet("one-over-budget") + sheet("soldier")})
    assert list(verdicts(tangent("check", "both.pdf", "--json")).values()) == ["illegal", "legal"]


def test_one_characters_last_page_does_not_vouch_for_the_pages_of_another(tangent):
    writer = PdfWriter()
    writer.append(BytesIO(sheet("one-over-budget")), pages=(0, 3))
    writer.append(BytesIO(sheet("soldier")), pages=[4])
    writer.write("mixed.pdf")
    result = tangent("check", "mixed.pdf")
    assert (result.code, "pages 1-3: the sheet of One Over has no character" in result.out) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_in_a_zip_is_read_though_its_encoding_is_not_marked(tangent, encoding):
    name = "Zoë.json".encode(encoding)
    blank = "?" * len(name)
    lay_out({"party.zip": zipped({blank: SOLDIER}).replace(blank.encode(), name)})
    assert verdicts(tangent("check", "party.zip", "--json")) == {"party.zip/Zoë.json": "legal"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *(
            (name, "part of a split zip")
            for name in ("party.zip", "PARTY.Z02", "party.z100", "party.zip.002")
        ),
        ("oto.pdf", "is not one"),
    ],
)
def test_the_tail_of_a_zip_or_pdf_is_not_taken_for_text(tangent, name, cause):
    lay_out({name: zipped({"oto.pdf": sheet("soldier")})[-3000:]})
    for path in (name, "."):
        result = tangent("check", path)
        assert cause in result.out + result.err


def test_the_first_part_of_a_split_zip_is_not_taken_for_the_sheet_in_it(tangent):
    lay_out({"party.z01": b"PK\7\x08" + zipped({"oto.pdf": sheet("soldier")}, zipfile.ZIP_STORED)[:20_000]})
    result = tangent("check", "party.z01")
    assert "part of a split zip" in result.out + result.err
