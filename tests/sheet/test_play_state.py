"""The sheet printed with the state of play."""

from io import BytesIO

import pypdfium2 as pdfium
from pypdf import PdfReader

from tangent_builder.combat.play.conditions import add_condition
from tangent_builder.sheet.render import render_sheet
from tests.combat.play.seats import TROOPER, seat, then


def first_page(table, state):
    page = pdfium.PdfDocument(render_sheet(table.evaluation, "letter", state))[0]
    return " ".join(page.get_textpage().get_text_range().split())


def test_the_sheet_and_its_form_show_the_state():
    hurt = seat(TROOPER, vitality_lost=7, health_lost=12, parts={"left-arm": 12}, ap_lost=50, karma_spent=4)
    table = then(hurt, add_condition, "blinded", 2)
    shown = first_page(table, table.state)
    for words in ("NOW 23", "NOW 18", "NOW 0", "-1 of 3", "12, disabled", "Blinded, 2 rounds", "DEFENSE +0"):
        assert words in shown
    fresh = first_page(table, None)
    assert "DEFENSE +5" in fresh
    assert "Conditions" not in fresh
    fields = PdfReader(BytesIO(render_sheet(table.evaluation, "letter", table.state))).get_fields()
    assert [fields[f"blow_{key}"]["/V"] for key in ("vitality", "health", "ap")] == ["23", "18", "0"]
