"""The borrowed damage systems and their comparison in the window, against numbers worked by hand.

The guard hits for 2d6+6. The thug has Toughness 1 and no armor.
"""

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
)

from tangent_builder.combat.resolution.scenario import ForceFieldState, ScenarioPart
from tangent_builder.damage_systems import BORROWED
from tangent_builder.ui.combat.systems.fields import schema_fields
from tangent_builder.ui.combat.systems.schema import schema_of
from tangent_builder.ui.kit.form import Form
from tests.ui.combat.controls import figures, fill, guard_against_thug, pick, rows
from tests.ui.player import pick_row


@pytest.fixture
def player(start):
    return guard_against_thug(start())


def choose(player, name):
    pick(player, "Damage system", name)
    return player.screen.views[player.screen.system.value()]


def press(player, name):
    """By the keyboard, since a switch's row is wider than the part that takes a click."""
    (control,) = player.shown(QAbstractButton, name)
    control.setFocus()
    player.press("Space")


def held(player, name):
    (field,) = player.shown(QAbstractSpinBox, name) + player.shown(QLineEdit, name)
    return field.text()


def against(player, damage, penetration, natural=0, pfb=0, soak=0):
    view = choose(player, "Force Blocked")
    fill(player, {"Attack: Damage": damage, "Attack: Penetration": penetration})
    fill(player, {"Target: Natural PFb": natural, "Target: Armor: PFb": pfb, "Target: Armor: Soak": soak})
    return view


def means(view):
    return {key: column.mean.text() for key, column in view.columns.items() if column.mean.isVisible()}


@pytest.mark.parametrize(("weapon", "melee"), [("Pistol", False), ("Fists", True)])
def test_force_blocked_knows_whether_the_chosen_attack_is_melee(player, weapon, melee):
    box = player.screen.attack
    pick_row(box, next(row for row in range(box.count()) if weapon in box.itemText(row)))
    assert choose(player, "Force Blocked").form.value()["attack"]["melee"] is melee


def test_tangent_is_the_default_and_the_others_are_marked(player):
    box = player.screen.system
    assert box.currentText() == "Tangent"
    assert all(box.itemText(row).endswith("(not a Tangent rule)") for row in (1, 2, 3))
    before = figures(player.screen.odds.mean)
    against(player, 5, 4)
    assert "Not a Tangent rule" in [each.text() for each in player.shown(QLabel)]
    pick(player, "Damage system", "Tangent")
    assert player.screen.odds.isVisible()
    assert figures(player.screen.odds.mean) == before


def test_the_form_starts_from_the_chosen_attack_and_target(player):
    view = choose(player, "Force Blocked")
    assert [held(player, name) for name in ("Attack: Damage", "Target: Natural PFb")] == ["2d6+6", "1"]
    assert figures(view.odds.mean) == ["12.00"]
    assert view.odds.damage_chart.series[0].points[12] == pytest.approx(100 / 6)
    fill(player, {"Attack: Damage": 3})
    player.click("Start again from the chosen attack")
    assert figures(view.odds.mean) == ["12.00"]


@pytest.mark.parametrize(
    ("numbers", "mean"), [((5, 7, 0, 12, 3), "0.00"), ((5, 4, 0, 6), "3.00"), ((5, 0, 3), "2.00")]
)
def test_the_three_examples_of_force_blocked(player, numbers, mean):
    assert figures(against(player, *numbers).odds.mean) == [mean]


@pytest.mark.parametrize("name", ["Undo the last step", "Reset the target"])
def test_one_enter_too_many_does_not_leave_the_screen(player, name):
    view = against(player, 5, 7, pfb=12, soak=3)
    view.tabs.setCurrentIndex(1)
    player.click("Apply")
    player.shown(type(view.happened.undo), name)[0].setFocus()
    player.press("Return", "Return")
    assert player.screen.title() == "Combat"
    assert view.happened.history.text() == "Applied: nothing yet"


def test_wear_is_carried_over_undone_and_reset(player):
    view = against(player, 5, 7, pfb=12, soak=3)
    view.tabs.setCurrentIndex(1)
    player.click("Apply")
    assert "PFb 9 of 12" in view.happened.standing.text()
    # 9 less 7 stops 2 of the 5. Only the penetration wears it now, by 2.
    player.click("Apply")
    assert [held(player, name) for name in ("Target: Damage taken", "Target: Armor: PFb lost")] == ["3", "5"]
    player.click("Repair armor")
    player.click("Apply")
    assert view.happened.history.text() == "Applied: Hit (2 times), Repair armor"
    assert "PFb 12 of 12" in view.happened.standing.text()
    player.click("Undo the last step")
    assert "PFb 7 of 12" in view.happened.standing.text()
    player.click("Reset the target")
    assert [held(player, name) for name in ("Target: Damage taken", "Target: Armor: PFb lost")] == ["0", "0"]
    assert not view.happened.undo.isEnabled()


def test_typed_dice_are_used_and_a_series_ends_with_its_target(player):
    view = choose(player, "Force Blocked")
    view.tabs.setCurrentIndex(1)
    player.settle()
    fill(player, {"Damage dice": 13})
    assert view.notice.message.text() == "✗ The damage roll is 13, and 2d6 shows 2 to 12."
    assert not view.happened.apply.isEnabled()
    fill(player, {"Damage dice": 4})
    assert "Hit · damage dealt: 9" in view.happened.account.toPlainText()
    player.click("Apply")
    pick(player, "Attacker", "Street thug")
    assert held(player, "Attack: Damage") != "2d6+6"
    assert held(player, "Target: Damage taken") == "9"
    player.click("Undo the last step")
    assert held(player, "Attack: Damage") != "2d6+6"
    player.click("Apply")
    pick(player, "Target", "Security guard")
    assert held(player, "Target: Damage taken") == "0"


def test_a_fault_names_its_field_and_hides_the_numbers(player):
    view = choose(player, "Force Blocked")
    fill(player, {"Attack: Damage": "<b>2d"})
    assert view.notice.message.text().startswith("✗ Attack, Damage: ")
    assert not view.odds.mean.isVisible()
    fill(player, {"Attack: Damage": 5})
    assert not view.notice.isVisible()
    view.tabs.setCurrentIndex(1)
    player.click("Parry")
    assert view.notice.message.text().startswith("✗ Target, Target's weapon: ")


def test_a_table_of_resistances_grows_and_shrinks(player):
    view = choose(player, "Action")
    fill(player, {"Attack: Damage": 10, "Target: Toughness": 2})
    pick(player, "Attack: Type", "Cutting")
    assert figures(view.odds.mean) == ["8.00"]
    press(player, "Target: Resistances: add")
    fill(player, {"Target: Resistances 1": 3})
    assert figures(view.odds.mean) == ["5.00"]
    press(player, "Target: Resistances: add")
    pick(player, "Target: Resistances 2: Kind", "Physical")
    assert "Two rows are for the same thing" in view.notice.message.text()
    press(player, "Target: Resistances 1: remove")
    assert figures(view.odds.mean) == ["8.00"]


@pytest.mark.parametrize("system", BORROWED)
@pytest.mark.trial
def test_every_step_answers_and_every_control_is_named_and_in_reach(player, system):
    box = player.screen.system
    view = choose(player, box.itemText(1 + BORROWED.index(system)))
    assert not view.notice.isVisible()
    assert all(chance.endswith("%") for _, chance in rows(view.odds.events))
    view.tabs.setCurrentIndex(1)
    player.settle()
    for step in [each for each in view.happened.findChildren(QAbstractButton) if each.isCheckable()]:
        player.click(step.accessibleName())
        assert view.notice.isVisible() != view.happened.apply.isEnabled()
        player.click("Apply")
    controls = [each for kind in (QAbstractSpinBox, QComboBox) for each in player.shown(kind)]
    names = [each.accessibleName() for each in controls]
    assert all(names)
    assert len(set(names)) == len(names)
    box.setFocus()
    reached = set()
    for _ in range(150):
        player.window.focusNextChild()
        reached.add(QApplication.focusWidget())
    assert set(controls) <= reached


def test_compare_puts_one_blow_under_every_system(player):
    view = choose(player, "Compare")
    assert held(player, "Blow: Damage") == "2d6+6"
    pick(player, "Blow: Type", "Slashing")
    fill(player, {"Blow: Damage": 10, "Blow: Penetration": 4, "Blow: Armor": 6, "Blow: Toughness": 1})
    # Tangent and Force Blocked: 10 - (6 - 4) - 1. Action has no penetration: 10 - 7.
    shown = means(view)
    assert len(shown) == 4
    assert [shown[key] for key in ("tangent", "force-blocked", "action")] == ["7.00", "7.00", "3.00"]
    assert len({column.unit.text() for column in view.columns.values()}) == 4
    assert "The armor's DR" in [each.text() for each in player.shown(QLabel)]
    fill(player, {"Force Blocked: Armor, PFb": 9})
    assert means(view) == shown | {"force-blocked": "4.00"}
    assert [key for key, column in view.columns.items() if column.edited.isVisible()] == ["force-blocked"]


def test_a_fault_in_one_column_leaves_the_others(player):
    view = choose(player, "Compare")
    fill(player, {"Force Blocked: Damage": "x"})
    assert view.columns["force-blocked"].notice.message.text().startswith("✗ Attack, Damage: ")
    assert set(means(view)) == {"tangent", "zones-and-stress", "action"}
    fill(player, {"Blow: Damage": "2d"})
    assert view.notice.isVisible()
    assert not means(view)
    player.click("Start again from the chosen attack")
    assert len(means(view)) == 4


def test_an_optional_facet_has_a_switch(qtbot):
    class Shielded(ScenarioPart):
        field: ForceFieldState | None = None

    form = Form(*schema_fields(schema_of(Shielded)))
    qtbot.addWidget(form)
    form.load({"field": {"dr": 4, "ap": 9}})
    form.findChild(QCheckBox).click()
    assert form.value() == {"field": None}
    form.findChild(QCheckBox).click()
    assert Shielded.model_validate(form.value()).field == ForceFieldState(dr=4, ap=9)
