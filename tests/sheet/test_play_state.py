"""The sheet printed with the state of play."""

from io import BytesIO

import pypdfium2 as pdfium
from pypdf import PdfReader

from tangent_builder.play.conditions import add_condition
from tangent_builder.play.state import SavedStance
from tangent_builder.play.switches import set_switch
from tangent_builder.rules.stats.attacks.listing import attacks
from tangent_builder.sheet.render import render_sheet
from tests.play.seats import TROOPER, seat, then
from tests.support import features


def first_page(table, state):
    page = pdfium.PdfDocument(render_sheet(table.evaluation, "letter", state))[0]
    return " ".join(page.get_textpage().get_text_range().split())


def test_the_sheet_and_its_form_show_the_state():
    hurt = seat(
        TROOPER,
        vitality_lost=7,
        health_lost=12,
        parts={"left-arm": 12},
        fields={"item.personal-force-field-tl-4": {"ap_lost": 50}},
        karma_spent=4,
    )
    table = then(hurt, add_condition, "blinded", 2)
    shown = first_page(table, table.state)
    for words in ("NOW 23", "NOW 18", "NOW 0", "-1 of 3", "12, disabled", "Blinded, 2 rounds", "DEFENSE +0"):
        assert words in shown
    fresh = first_page(table, None)
    assert "DEFENSE +5" in fresh
    assert "Conditions" not in fresh
    fields = PdfReader(BytesIO(render_sheet(table.evaluation, "letter", table.state))).get_fields()
    assert [fields[f"blow_{key}"]["/V"] for key in ("vitality", "health", "ap")] == ["23", "18", "0"]


def whole_text(table):
    document = pdfium.PdfDocument(render_sheet(table.evaluation, "letter", table.state))
    return " ".join(word for page in document for word in page.get_textpage().get_text_range().split())


def test_the_pace_table_is_slowed_and_leaves_out_what_is_barred():
    runner = seat({"features": features("runner")})
    assert "Run 75" in whole_text(then(runner, add_condition, "slowed"))
    assert "Sprint" in whole_text(runner)
    assert "Sprint" not in whole_text(seat(parts={"left-leg": 10}, health_lost=10))


def test_a_special_ability_takes_the_penalty_on_all_actions():
    rested = seat({"features": features(("special-ability", "Wound"))})
    table = then(rested, add_condition, "sickened")
    assert "Wound 1 1 +1 +1" in whole_text(rested)
    assert "Wound 1 1 -1 -1" in whole_text(table)
    assert [each.strike.value for each in attacks(table.current.profile) if each.power] == [-1]


def test_a_stance_is_named_with_its_setting_and_its_time():
    table = seat({"features": features("power-attack", "rage"), "skills": {"bp": {"melee": 6}}})
    table = then(
        then(table, set_switch, "feature.rage", True),
        set_switch,
        "feature.power-attack",
        True,
        SavedStance(points=3),
    )
    assert "Counted in the totals: Power Attack 3, 1 round; Rage, 6 rounds" in first_page(table, table.state)
