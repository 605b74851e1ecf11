from io import BytesIO

import pytest
from pypdf import PdfReader

from tangent_builder.reports.party import Party
from tangent_builder.sheet.party import render_party
from tangent_builder.sheet.party_sheets import render_sheets
from tests.support import judged


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


@pytest.mark.parametrize(("paper", "width"), [("letter", 612), ("a4", 595)])
def test_eight_with_long_names_and_every_skill_missing_fit_one_page(paper, width):
    keys = {
        "abilities": {"agility": 9, "stamina": 9, "wisdom": 9},
        "companions": [{"name": "Rex the long-named " * 4}] * 3,
        "skills": {
            "bp": dict.fromkeys(
                ("acrobatics", "heavy-weapons", "alertness", "stealth", "ballistic", "defense"), 5
            )
        },
    }
    party = [
        judged(name="Wolfeschlegel " * 6, player="Somebody " * 9, species="android", **keys) for _ in range(7)
    ]
    pdf = render_party(Party([*party, judged(**keys)]), "Salt & Iron <b>x", paper)
    (text,) = pages(pdf)
    assert "Salt & Iron <b>x" in text
    assert "Piloting" in text.partition("SKILLS THAT NOBODY HAS")[2]
    assert round(PdfReader(BytesIO(pdf)).pages[0].mediabox.width) == width


def test_a_row_holds_the_members_numbers():
    member = judged(name="Ada", vitality=2, health=1, skills={"bp": {"medicine": 4}})
    (text,) = pages(render_party(Party([member]), "Us"))
    assert " 40 35 " in text  # 30 + two steps of 5, and 30 + one.
    assert "Best skills Medicine +4" in text


def test_a_large_party_flows_on_under_its_column_titles():
    texts = pages(render_party(Party([judged(name=f"No{n}x") for n in range(30)]), "Crowd"))
    assert all(" ".join(texts).count(f"No{n}x") == 1 for n in range(30))
    assert all("Reflex" in text for text in texts if "Best skills" in text)
    assert len(texts) > 1


def test_all_sheets_are_one_pdf_with_no_form_and_a_bookmark_each():
    pdf = render_sheets([judged(name="Ada"), judged(name="Bo 😀")], "Sheets", "a4")
    reader, texts = PdfReader(BytesIO(pdf)), pages(pdf)
    assert [mark.title for mark in reader.outline] == ["Ada", "Bo 😀"]
    second = reader.get_destination_page_number(reader.outline[1])
    assert all("Ada" in text for text in texts[:second])
    assert all("Bo 😀" in text for text in texts[second:])
    assert not reader.get_fields()
    assert not reader.attachments
    assert not any(page.get("/Annots") for page in reader.pages)


def test_lines_for_notes_fill_the_last_page_and_never_start_one():
    members = [judged(name=f"No{n}x") for n in range(16)]
    assert pages(render_party(Party(members[:2]), "Us"))[0].count("NOTES") == 1
    for paper in ("letter", "a4"):
        for count in range(9, 17):
            assert "NOBODY HAS" in pages(render_party(Party(members[:count]), "Us", paper))[-1]


def test_the_page_marks_what_is_not_approved_and_says_what_the_mark_is():
    (text,) = pages(render_party(Party([judged(name="Ada", abilities={"stamina": 5})]), "Us"))
    assert "▲ Ada" in text
    assert " 5▲ " in text  # Toughness is Stamina.
    assert "▲ Is or rests on something not approved yet" in text


def test_all_sheets_in_the_table_layout_take_a_leaf_each():
    assert len(pages(render_sheets([judged(name="Ada"), judged(name="Bo")], "Sheets", layout="table"))) <= 4
