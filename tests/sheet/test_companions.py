"""Companions and vehicles on the sheet."""

import re

import pypdfium2 as pdfium

from tangent_builder.exchange.readings import read_with_report
from tangent_builder.play.state import PlayState
from tangent_builder.rules import evaluate
from tangent_builder.sheet.render import render_sheet
from tests.rules.companions.owners import FIGHTER, HOUND, ace, handler


def page_with(character, word, state=None):
    pages = pdfium.PdfDocument(render_sheet(evaluate(character), state=state))
    (text,) = [text for page in pages if word in (text := page.get_textpage().get_text_range())]
    return re.sub(r"\s+", " ", text[text.index(word) :])


def test_a_companions_block_is_whole_on_one_page():
    text = page_with(handler(HOUND), "REX")
    for part in (
        "Predator Guardian, Medium, Biological, 40 of 40 BP",
        "Fortitude +6",
        "VITALITY 30",
        "HEALTH 30",
        "5 +6 1d6+6",
        "Unarmed +6",
        "Loyal Protector",
    ):
        assert part in text


def test_a_vehicles_block_has_its_crews_numbers_and_the_failures():
    text = page_with(ace(FIGHTER), "MULE")
    for part in (
        "CR 27, 17,829 credits, 7 of 10 mounts",
        "DEFENSE +11 / +6",
        "ARMOR DR 10",
        "FLY 180 ft",
        "STRUCTURE 100",
        "4 +7 4d8+7",
        "6 Catastrophic Leak",
    ):
        assert part in text


def test_a_sheet_from_play_shows_their_wounds():
    state = PlayState(
        companions={
            "vehicle": PlayState(health_lost=35, out_of_order=("1/vehicle-part.pulse-laser-battery",))
        }
    )
    text = page_with(ace(FIGHTER), "MULE", state)
    assert "NOW 65" in text
    assert "Out of order: Pulse Laser Battery" in text
    assert "4d8+7" not in text


def test_they_ride_in_the_attachment(tmp_path):
    (path := tmp_path / "ace.pdf").write_bytes(render_sheet(evaluate(ace(FIGHTER))))
    assert read_with_report(path)[0].companions == ace(FIGHTER).companions


def test_the_notes_on_a_companions_items_and_parts_keep_their_lines():
    items = [{"id": "backpack", "notes": "Left pocket:\n2 flares\n1 map"}]
    owner = handler(HOUND | {"items": items, "parts": [{"name": "Howl", "notes": "Loud.\nOnce a day."}]})
    pages = pdfium.PdfDocument(render_sheet(evaluate(owner)))
    lines = {line.strip() for page in pages for line in page.get_textpage().get_text_range().splitlines()}
    assert {"2 flares", "1 map", "Once a day."} <= lines
