from pydantic import BaseModel
from pydantic import Field as Limits
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from tangent_builder.ui.kit.form import (
    Field,
    Flag,
    Form,
    Line,
    choice,
    group,
    input_at,
    number,
    optional,
    pairs,
    place_of,
    rows,
    several,
)
from tangent_builder.ui.kit.form.models import fields_of
from tests.ui.kit.test_inputs import MANY, press, take_focus_back
from tests.ui.player import pick_text

KINDS = {"melee": "Melee", "ranged": "Ranged"}


def control(form, name):
    (found,) = [
        each for each in form.findChildren(QWidget) if each.accessibleName() == name and each.isVisible()
    ]
    return found


def use(form, name):
    QTest.keyClick(control(form, name), Qt.Key.Key_Space)
    QApplication.processEvents()


def tab_stops(form):
    take_focus_back()
    form.setFocus()
    names = []
    while (name := QApplication.focusWidget().accessibleName()) != "After":
        names.append(name)
        press(Qt.Key.Key_Tab)
    return names


def weapon(**settings):
    return Form(
        Field("kind", "Kind", choice(KINDS), 3),
        Field("range", "Range", number(), 3, default=30, when=lambda values: values["kind"] == "ranged"),
        Field("note", "Note", Line, 3),
        **settings,
    )


def test_a_field_that_does_not_apply_gives_up_its_place_and_its_key_but_not_what_was_typed(shown):
    form = shown(weapon())
    note = form["note"].parentWidget()
    assert (form.value(), note.y()) == ({"kind": "melee", "note": None}, 0)
    form.load({"kind": "melee", "range": 90})
    assert "range" not in form.value()
    pick_text(form["kind"], "Ranged")
    QApplication.processEvents()
    assert (form.value()["range"], note.x()) == (90, 0)
    form.apply_only(note=False)
    assert form.value() == {"kind": "ranged", "range": 90}


def test_load_starts_afresh_and_put_does_not(shown):
    form = shown(weapon(sparse=True))
    form.load({"kind": "ranged", "note": "Old", "id": "bow"})
    form.put({"range": 5, "weight": 1})
    assert form.value() == {"kind": "ranged", "range": 5, "note": "Old", "id": "bow"}
    form.load({"kind": "ranged"})
    assert form.value() == {"kind": "ranged", "range": 30}


def test_a_model_gives_defaults_and_says_what_is_wrong_under_the_field(shown):
    class Pet(BaseModel):
        name: str
        legs: int = Limits(default=4, ge=2)

    form = shown(
        Form(*fields_of(Pet, Field("name", "Name", Line), Field("legs", "Legs", number())), name="Pet")
    )
    assert form.value() == {"name": None, "legs": 4}
    form.put({"legs": 1})
    assert list(map(str, form.problems())) == [
        "Pet: Name: This is needed.",
        "Pet: Legs: It should be greater than or equal to 2.",
    ]
    form.put({"name": "Rex"})
    form.problems()
    marks = [each.text() for each in form.findChildren(QLabel) if "✗" in each.text() and not each.isHidden()]
    assert marks == ["✗ It should be greater than or equal to 2."]


def test_tab_follows_the_page_however_late_a_control_was_made(shown):
    form = shown(
        Form(
            Field("seat", "Seat", optional(group(Field("soft", "Soft", Flag)))),
            Field("guns", "Guns", rows("a gun", lambda name: weapon(name=name))),
            Field("tags", "Tags", several(KINDS)),
            Field("name", "Name", Line),
        )
    )
    use(form, "Guns: add")
    use(form, "Seat")
    pick_text(control(form, "Guns 1: Kind"), "Ranged")
    pick_text(control(form, "Tags"), "Melee")
    QApplication.processEvents()
    assert tab_stops(form) == [
        *(
            "Seat",
            "Seat: Soft",
            "Guns 1: Kind",
            "Guns 1: Range",
            "Guns 1: Note",
            "Guns 1: remove",
            "Guns: add",
        ),
        *("Tags", "Tags: remove Melee", "Name"),
    ]
    assert place_of(form, control(form, "Guns 1: Range")) == ("guns", 0, "range")
    assert input_at(form, ("guns", 0, "weight")).name == "Guns 1"


def test_pairs_start_with_a_free_key_and_keep_both_rows_of_a_clash(shown):
    bonuses = pairs("a bonus", Field("", "Kind", choice(KINDS)), Field("", "Bonus", number()))
    form = shown(Form(Field("bonuses", "Bonuses", bonuses)))
    form.load({"bonuses": {"melee": 2}})
    use(form, "Bonuses: add")
    assert form.value() == {"bonuses": {"melee": 2, "ranged": 0}}
    assert input_at(form, ("bonuses", "ranged")).name == "Bonuses 2: Bonus"
    pick_text(control(form, "Bonuses 2: Kind"), "Melee")
    form.load(form.value())
    assert [problem.input.name for problem in form.problems()] == ["Bonuses"]
    use(form, "Bonuses 1: remove")
    assert (form.value(), form.problems()) == ({"bonuses": {"melee": 0}}, [])


def test_several_are_added_from_a_long_list_one_search_after_another(shown):
    form = shown(Form(Field("ranks", "Ranks", several({key: name for key, name in MANY.items() if key}))))
    press("k 12", Qt.Key.Key_Down, Qt.Key.Key_Return, "fri", Qt.Key.Key_Return)
    assert (form.value(), control(form, "Ranks").currentText()) == ({"ranks": [12, ("fear", 1)]}, "")
