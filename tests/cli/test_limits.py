"""Past a limit, the command refuses with the cause, in a process that has 1 GiB of memory."""

import json
import subprocess
import sys
import zlib
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject

from tangent_builder.exchange.character_file import ATTACHMENT_NAME

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")

CAPS = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
"""
HEAD = b'{"format": "tangent-character", "version": 1, '


def capped(script, *arguments):
    command = [sys.executable, "-c", CAPS + script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def capped_command(*arguments):
    return capped("from tangent_builder.cli import main; main()", *arguments)


def pdf_with(*contents, packed=False):
    writer, output = PdfWriter(), BytesIO()
    writer.add_blank_page(100, 100)
    for content in contents:
        added = writer.add_attachment(ATTACHMENT_NAME, content)
        if packed:
            added.pdf_object["/EF"]["/F"][NameObject("/Filter")] = NameObject("/FlateDecode")
    writer.write(output)
    return output.getvalue()


def zeros_packed(megabytes):
    packer = zlib.compressobj()
    first, further = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + further * (megabytes - 1)


def long_career():
    body = {"features": [{"id": "quick"}] * 400, "awards": [{"points": 1}] * 500}
    return HEAD + json.dumps(body).encode()[1:]


PAST = {
    "size": (lambda: HEAD + b" " * 2**25, "limit of 32 MB"),
    "tiny lists": (lambda: HEAD + b'"x": [' + b"[]," * 11_000_000 + b"0]}", "250,000 values"),
    "tiny texts": (lambda: HEAD + b'"items": [' + b'"",' * 11_000_000 + b"0]}", "250,000 values"),
    "nesting": (lambda: HEAD + b'"x": ' + b"[" * 100_000 + b"]" * 100_000 + b"}", "20 levels"),
    "list": (lambda: HEAD + b'"items": [' + b"{}," * 100_000 + b"{}]}", "at most 2000"),
    "portrait": (lambda: HEAD + b'"portrait": "' + b"A" * 30_000_000 + b'"}', "at most 2000000"),
    "all text": (
        lambda: HEAD + json.dumps({"items": [{"notes": "a" * 200_000}] * 16}).encode()[1:],
        "in all",
    ),
    "awards with long lists": (long_career, "come to 200,400"),
    "compression bomb": (lambda: pdf_with(zeros_packed(2_000), packed=True), "MB unpacked"),
    "many bombs": (lambda: pdf_with(*[zeros_packed(30)] * 90, packed=True), "MB unpacked"),
    "many attachments": (lambda: pdf_with(*[b"{}"] * 101), "100 attachments"),
}


@pytest.mark.parametrize("kind", PAST)
@pytest.mark.trial
def test_a_file_past_a_limit_is_refused_with_the_cause(tmp_path, kind):
    make, cause = PAST[kind]
    (path := tmp_path / "big").write_bytes(make())
    done = capped_command("show", path)
    path.unlink()
    assert done.returncode == 2
    assert cause in done.stderr


def test_commas_and_brackets_in_a_text_are_not_values(tangent, write):
    text = '\\",[{' * 39_000
    assert tangent("show", write("a.json", notes=text, bonds=text, flaws=text), "--json").code == 0


def test_a_pixel_bomb_is_left_out_of_the_sheet_and_the_window(tmp_path, write):
    picture = BytesIO()
    Image.new("1", (8_000, 8_000)).save(picture, "PNG")
    (tmp_path / "bomb.png").write_bytes(picture.getvalue())
    file = write("a.json", portrait=b64encode(picture.getvalue()).decode())
    assert capped_command("sheet", tmp_path / file, "-o", tmp_path / "a.pdf").returncode == 0
    assert "too large" in " ".join(
        " ".join(p.extract_text() for p in PdfReader(tmp_path / "a.pdf").pages).split()
    )
    script = """
import base64, pathlib, sys
from tangent_builder.ui.kit.portraits import PortraitError, picture_of, portrait_from_file
path = pathlib.Path(sys.argv[1])
for read, given in ((portrait_from_file, path), (picture_of, base64.b64encode(path.read_bytes()))):
    try:
        read(given)
    except PortraitError as error:
        print(error)
"""
    assert capped(script, tmp_path / "bomb.png").stdout.count("8,000 × 8,000 pixels") == 2


@pytest.mark.parametrize("system", ["force-blocked", "zones-and-stress"])
def test_every_system_reads_a_number_however_it_is_written(tangent, tmp_path, system):
    def odds(number):
        attack = {"penetration" if system == "force-blocked" else "bonus": number, "damage": number}
        (tmp_path / "a.json").write_text(json.dumps({"system": system, "attack": attack}))
        return tangent("odds", "a.json", "--json")

    assert odds(4).json == odds(4.0).json == odds("4").json
    assert "whole number" in odds(True).err
    assert ".." not in odds("n/a").err


VETERAN = {"character": {"format": "tangent-character", "version": 1, "awards": [{"points": 1}] * 500}}


@pytest.mark.parametrize(
    ("sides", "cause"),
    [
        ([[{"npc": {}, "count": 201}], []], "the limit is 200"),
        ([[]] * 9, "sides should have at most 8 items, not 9."),
        ([[]], "sides should have at least 2 items, not 1."),
        ([[VETERAN] * 5, []], "2,500 awards in all"),
        ([[{"character": VETERAN["character"] | {"items": [{}] * 390}}] * 3, []], "limit is 500,000"),
        ([[{"npc": {"tier": "high"}}], []], "tier should be a whole number.\n"),
    ],
)
def test_an_encounter_past_a_limit_is_refused_with_the_cause(tangent, write, sides, cause):
    result = tangent("encounter", write("a.json", "encounter", sides=[{"fighters": each} for each in sides]))
    assert (result.code, cause in result.err) == (2, True)
