"""The form, against answers worked by hand, and under bad typing and hostile names."""

import re

import pytest

from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.rules import evaluate
from tangent_builder.sheet.form.boxes import _choice, attack_boxes, blow_boxes
from tangent_builder.sheet.form.model import Model
from tests.sheet.characters import FLYER, SOLDIER, SYNTHETIC, at_the_limits
from tests.sheet.reading import text
from tests.sheet.scripting import VIEWERS, Form
from tests.support import plain

HOSTILE = [
    '");app.alert(1);//',
    "'+app.launchURL('x')+'",
    "\\u0022</script>\u2028alert(1)",
    ") /S /JavaScript /JS (alert\\(1\\)",
    "%(fontSize)s ${alert} 李Ł",
    "李小龍",
]


@pytest.fixture
def soldier(qapp):
    return Form(SOLDIER)


def armed(name):
    weapon = {"name": name, "notes": name, "custom": {"kind": "weapon", "dice": "2d6"}}
    armor = {"name": name, "custom": {"kind": "armor", "dr": 3}}
    return plain(name=name, notes=name, items=[weapon, armor])


def test_a_critical_goes_through_each_layer(soldier):
    # 30 + 15 against 9 + 5. The blow is 2 x 12 + 14, less Defense 5, field 10, armor 6 - 1 and Toughness 2.
    target = {"defense": 5, "armor": 6, "field_dr": 10, "field_ap": 50, "toughness": 2}
    found = soldier.fill("attack", **target, die_strike=20, die_defense=9, die_location=1, die_weapon=12)
    steps = ("strike", "against", "blow", "score", "field", "plate", "tough")
    assert [found[f"{step}_left"] for step in steps] == ["45", "14", "38", "33", "23", "18", "16"]
    assert found["answer"] == "Critical hit, Head: 16 damage"
    assert found["field_how"] == "takes off 10; 40 AP left"


def test_the_defender_wins_ties_and_a_cr_is_only_reached(soldier):
    assert soldier.fill("attack", die_strike=5, die_defense=15)["answer"] == "Miss: the defender wins ties"
    found = soldier.fill("attack", defense="", action=3, die_strike=10, die_weapon=3)
    assert (found["answer"], found["chance"]) == ("Hit, Torso: 12 damage", "55%")


def test_taking_a_blow_moves_the_pools_once(soldier):
    # 45 less the field's 10 and the torso's 20.
    assert soldier.fill("blow", amount=45)["answer"] == "15 damage. Standing"
    soldier.press("take")
    soldier.press("take")
    now = soldier.values
    assert [now[f"blow_{key}"] for key in ("ap", "vitality", "health", "amount")] == ["40", "30", "15", ""]
    assert soldier.fill("blow", amount=50)["answer"] == "20 damage. At Death's Door"


@pytest.mark.parametrize("viewer", VIEWERS)
def test_each_viewer_calculates_and_loses_the_notices(qapp, viewer):
    form = Form(SOLDIER, viewer=viewer)
    assert (form.notices, form.run("sets"), form.run("dirty")) == ([], "0", "false")
    # 45 less the field's 10 and the torso's 20.
    assert form.fill("blow", amount=45)["answer"] == "15 damage. Standing"
    form.press("take")
    assert (form.values["blow_health"], form.results("blow")["answer"][:4]) == ("15", "Type")
    form.fill("attack", die_strike="")
    form.press("roll")
    assert form.results("attack")["strike_left"]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_a_stale_answer_is_mended_on_opening_or_keeps_its_notice(qapp, viewer):
    form = Form(SOLDIER, viewer=viewer, saved={"blow_amount": "45"})
    if viewer == "mupdf 1.21":
        assert (form.notices, form.run("sets")) == (["attack_notice", "blow_notice"], "0")
        form.fill("blow")
    assert (form.notices, form.results("blow")["answer"]) == ([], "15 damage. Standing")


def test_a_line_of_a_list_is_known_by_its_label_too(qapp):
    form = Form(FLYER)
    for name in (name for name, field in form.fields.items() if "/Opt" in field):
        block, key = name.split("_", 1)
        for number, label in enumerate(form.labels(name), 1):
            assert form.fill(block, **{key: label}) == form.fill(block, **{key: number})
        form.fill(block, **{key: form.as_written[name]})


def test_no_two_lines_of_a_list_are_alike():
    assert _choice("size", "Size", ["Huge", "Tiny", "Huge"]).options == ("Huge", "Tiny", "Huge #3")


def test_a_synthetic_has_structure_and_no_field(qapp):
    found = Form(SYNTHETIC).fill("blow", amount=65)
    assert (found["answer"], found["health_after"]) == ("60 damage. Destroyed", "0")
    assert not {"ap_after", "vitality_after"} & set(found)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"armor": "1,5"}, "Armor DR: type a whole number, 0 to 9999."),
        ({"die_strike": "21"}, "Strike die: 1d20 shows 1 to 20."),
        ({"die_weapon": " "}, "Weapon dice: type 3d8, or press Roll."),
        ({"sneak": "0d6"}, "Sneak attack: type dice such as 2d6."),
        ({"range": "Far"}, "Range: pick a line of the list."),
        ({"which": 2, "action": 2}, "Action: this attack has only 1."),
        ({"which": 2, "range": 3}, "Range: this attack cannot be made at that range."),
        ({"which": 2, "burst": 3}, "Burst: this attack has no automatic fire."),
    ],
)
def test_bad_typing_gets_a_message_in_place_of_the_answer(soldier, typed, message):
    assert soldier.fill("attack", **typed)["answer"] == message


def test_nothing_typed_in_any_box_gives_nonsense(soldier):
    model = Model(CharacterInPlay(evaluate(SOLDIER)))
    boxes = {"attack": attack_boxes(model), "blow": blow_boxes(model)}
    for block in boxes:
        dice = ["die_strike", "die_weapon"] if block == "attack" else []
        for key in [*(box.key for box in boxes[block]), *dice]:
            for junk in (
                "",
                " ",
                "x",
                "-1",
                "1.5",
                "1e9",
                "9" * 400,
                "NaN",
                "Infinity",
                "__proto__",
                *HOSTILE,
            ):
                shown = " ".join(soldier.fill(block, **{key: junk}).values())
                assert shown and not re.search("NaN|undefined|null|Infinity|alert", shown), (key, junk)
            soldier.fill(block, **{key: soldier.as_written[f"{block}_{key}"]})


@pytest.mark.parametrize("name", HOSTILE)
def test_names_and_notes_never_reach_the_script(qapp, name):
    form, harmless = Form(armed(name)), Form(armed("Club"))
    assert (form.script, form.values["numbers"]) == (harmless.script, harmless.values["numbers"])
    assert form.values == harmless.values
    assert all(re.fullmatch(r"\d+\.[A-Za-z0-9 ,.+()-]*", label) for label in form.labels("attack_which"))


def test_an_attack_that_a_field_cannot_name_is_found_by_its_number(qapp):
    character = armed("李小龍")
    (number,) = [
        label.strip() for label in Form(character).labels("attack_which") if label.strip()[-1] == "."
    ]
    assert f"{number} 李小龍 2d6" in text(character)


@pytest.mark.parametrize("character", [at_the_limits, lambda: plain(non_abilities=["strength", "agility"])])
def test_strange_characters_open_with_true_answers(qapp, character):
    form = Form(character())
    assert form.values == form.as_written


def test_the_printed_table_has_mean_damage_by_armor():
    # Of the six faces that reach 15, one doubles the d6: (5 x 3.5 + 7) / 6, then (5 x 10/6 + 5) / 6 at DR 2.
    assert "Fists 1d6 4.1 2.2 " in text(plain())
