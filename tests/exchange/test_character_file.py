import json
from io import BytesIO

import pytest
from pypdf import PdfWriter

from tangent_builder.exchange.character_file import ATTACHMENT_NAME, dump_character, parse_character
from tangent_builder.exchange.files import MAX_FILE_BYTES, FileProblem
from tangent_builder.exchange.readings import read_character
from tests.support import case, plain

HEAD = '{"format": "tangent-character", "version": 1'


def with_keys(text):
    return f"{HEAD}, {text}}}".encode()


def pdf(attachment=None):
    writer, buffer = PdfWriter(), BytesIO()
    writer.add_blank_page(100, 100)
    if attachment:
        writer.add_attachment(ATTACHMENT_NAME, attachment)
    writer.write(buffer)
    return buffer.getvalue()


REFUSED = {
    "is empty": b" \n",
    "line 1, column 45: the file stops short": HEAD.encode(),
    "cut off": with_keys('"name": "Ad'),
    "remove the comma before }|trailing comma": with_keys('"name": "Ada",'),
    "no comments": b"// mine\n" + with_keys('"name": "Ada"'),
    "starts with '```json": b"```json\n" + with_keys('"name": "Ada"'),
    "not UTF-8": b"\x89PNG\r\n\x1a\n",
    "save it as UTF-8": with_keys('"name": "Zoë"').decode().encode("cp1252"),
    "UTF-8 text": with_keys(r'"name": "\ud83d"'),
    "one JSON table": b"[1]",
    'lacks "format"': b'{"name": "left-pad"}',
    'format is "tangent-campaign"': b'{"format": "tangent-campaign", "version": 1}',
    "whole-number version": b'{"format": "tangent-character", "version": true}',
    "version 2 .* Upgrade": b'{"format": "tangent-character", "version": 2, "abilities": []}',
    '"health" stands twice': with_keys('"health": 1, "health": 9'),
    "NaN is not a number": with_keys('"health": NaN'),
    "infinity is not a number": with_keys('"mine": 1e999'),
    "more than 20 levels": with_keys('"mine": ' + "[" * 20 + "]" * 20),
    "nested more than": with_keys('"mine": ' + "[" * 100_000),
    "abilities.agility should be a whole number": with_keys('"abilities": {"agility": 1.5}'),
    "health should be a whole number, not true": with_keys('"health": true'),
    "health should be less than or equal to 9999": with_keys('"health": 10000'),
    r"features\[1\].id is missing": with_keys('"features": [{"id": "quick"}, {}]'),
    r"features\[0\].choice should be text": with_keys('"features": [{"id": "quick", "choice": 3}]'),
    "no character attached": pdf(),
    "damaged or locked PDF": pdf(with_keys('"name": "Ada"'))[:200],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, cause):
    path = tmp_path / "ada.tangent.json"
    path.write_bytes(REFUSED[cause])
    with pytest.raises(FileProblem, match=rf"ada\.tangent\.json: .*({cause})"):
        read_character(path)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(FileProblem, match="32 MB"):
        read_character(tmp_path / "big")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_from_windows_editors_are_read(encoding):
    data = f'{HEAD},\r\n"name": "Zoë"}}\r\n'.encode(encoding)
    assert parse_character(data, "file").name == "Zoë"


@pytest.mark.parametrize("one", [1, 1.0, "1"])
def test_a_whole_number_may_be_spelt_three_ways(one):
    data = json.dumps({"format": "tangent-character", "version": one, "health": one}).encode()
    assert parse_character(data, "file").health == 1


def test_a_sheet_is_known_by_its_content_not_its_name(tmp_path):
    (tmp_path / "download").write_bytes(pdf(dump_character(case("soldier"))))
    assert read_character(tmp_path / "download") == case("soldier")


def test_unknown_keys_survive_a_round_trip_at_every_level():
    data = with_keys(
        '"pet": {"legs": [4, null]}, "skills": {"homework": {"a": 1}}, "picks": {"species": {"hue": ""}},'
        '"features": [{"id": "quick", "why": 0}]'
    )
    assert json.loads(dump_character(parse_character(data, "file"))) == json.loads(data)


def test_the_order_of_edits_does_not_show_in_the_file():
    one, other = plain(abilities={"wisdom": 1, "agility": 2}), plain(abilities={"agility": 2, "wisdom": 1})
    assert dump_character(one) == dump_character(other)
