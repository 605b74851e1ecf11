from pathlib import Path

import pypdfium2 as pdfium
import pytest

from tangent_builder.exchange.readings import read_character

PLAIN = {"species": "human", "origin": "urban", "faction": "planetary", "occupation": "merchant"}
AWARDS = [
    {"points": 5, "date": "2027-01-31", "reason": "The <b>heist", "spent": {"abilities": {"agility": 1}}},
    {"points": 2, "spent": {"vitality": 2}},
    {"points": 1},
]


@pytest.fixture
def ada(write):
    return write("ada.tangent.json", **PLAIN, awards=AWARDS)


def test_check_audits_every_stage(tangent, ada):
    [report] = tangent("check", ada, "--json").json
    assert (report["verdict"], report["budget"], report["spent"]) == ("illegal", 158, 17)
    assert report["findings"][0]["message"].startswith("At award 2: Vitality rises by 2")


def test_show_goes_back_to_any_award(tangent, ada):
    shown = [tangent("show", ada, "--json", "--as-of", number).json for number in (0, 1)]
    assert [(each["budget"], each["spent"], each["verdict"]) for each in shown] == [
        (150, 10, "legal"),
        (155, 15, "needs-approval"),
    ]
    assert "Agility +1 (5)" in tangent("show", ada).out
    refused = tangent("show", ada, "--as-of", 4)
    assert (refused.code, "from 0 to 3" in refused.err) == (2, True)


def test_a_sheet_as_of_an_award_prints_and_carries_that_much(tangent, ada):
    tangent("sheet", ada, "--as-of", 1, "-o", "ada.pdf")
    text = " ".join(page.get_textpage().get_text_range() for page in pdfium.PdfDocument("ada.pdf"))
    assert all(
        words in text for words in ("As of award 1 of 3, 2027-01-31", "The <b>heist", "Agility +1 (5)")
    )
    assert "Award 2" not in text
    whole = read_character(Path(ada))
    assert read_character(Path("ada.pdf")) == whole.model_copy(update={"awards": whole.awards[:1]})


def test_finish_and_diff_keep_the_awards(tangent, ada):
    tangent("finish", ada, "-o", "done.tangent.json")
    changes = tangent("diff", ada, "done.tangent.json", "--json").json["changes"]
    assert {change["section"] for change in changes} == {"Award 3"}


def test_a_pack_pasted_into_a_campaign_may_name_its_schema(tangent, write):
    pack = {"$schema": "pack.schema.json", "format": "tangent-pack", "version": 1, "id": "rim", "name": "Rim"}
    assert (
        tangent("check", write("bo", **PLAIN), "--campaign", write("c", "campaign", packs=[pack])).code == 0
    )
