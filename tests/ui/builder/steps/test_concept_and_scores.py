import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tangent_builder.character.model import MAX_LINE, Character
from tests.support import codes, features, plain
from tests.ui.builder.steps.driving import click, pick, type_over
from tests.ui.player import stock


def test_typing_a_name_is_one_step_that_the_undo_key_takes_back(start):
    (blank,) = stock(plain(name="Ann"))
    player = start()
    player.window.open("builder", blank.id)
    page = player.step("concept")
    type_over(page.name.input, "Salt & Iron <b>x")
    assert (page.editor.character.name, page.editor.undo_stack.count()) == ("Salt & Iron <b>x", 1)
    player.press("Ctrl+Z")
    assert (page.name.text(), page.editor.undo_stack.index()) == ("Ann", 0)


def test_typing_in_the_middle_keeps_the_cursor(open_step):
    page = open_step("concept", description="ad")
    QTest.keyClick(page.description.input, Qt.Key.Key_Left)
    QTest.keyClicks(page.description.input, "bc")
    assert page.editor.character.description == "abcd"


def test_a_name_too_long_for_the_file_is_cut_with_a_notice(open_step):
    page = open_step("concept")
    page.name.input.insert("a" + "🚀" * MAX_LINE)
    assert Character.model_validate_json(page.editor.character.model_dump_json()).name == "a" + "🚀" * 999
    assert page.name.notice.isVisible() and "cut off" in page.name.notice.text()


def test_lowering_agility_lowers_reflex_and_gives_no_check_points(open_step):
    page = open_step("abilities", abilities={"agility": 3})
    reflex = page.scores["checks", "reflex"]
    assert reflex.total.value.text() == "+8"
    for _ in range(2):
        click(page.scores["abilities", "agility"].stepper.less)
    assert (reflex.total.value.text(), reflex.stepper.value()) == ("+4", 0)


def test_a_typed_ability_is_kept_with_a_finding(open_step):
    page = open_step("abilities")
    score = page.scores["abilities", "strength"]
    type_over(score.stepper.spin, "12", enter=True)
    assert page.editor.character.abilities == {"strength": 12}
    assert "suggested maximum" in score.formula.text()


def test_the_next_point_is_priced_when_its_tooltip_is_asked_for(open_step):
    page = open_step("abilities")
    more = page.scores["abilities", "strength"].stepper.more
    QApplication.sendEvent(more, QHelpEvent(QHelpEvent.Type.ToolTip, QPoint(), QPoint()))
    assert more.toolTip() == "The next point: 5 BP"


def test_a_non_ability_has_no_score(open_step):
    page = open_step("abilities")
    QTest.keyClick(page.lacks["strength"], Qt.Key.Key_Space)
    assert page.editor.character.non_abilities == ("strength",)
    assert page.scores["abilities", "strength"].total.value.text() == "—"


def test_the_key_ability_is_offered_only_to_the_awakened(open_step):
    assert not open_step("abilities").key_ability.isVisible()
    page = open_step("abilities", features=features("awakened"))
    pick(page.key_ability, "wisdom")
    assert page.editor.character.key_ability == "wisdom"


def test_the_wheel_changes_nothing(open_step):
    page = open_step("abilities", features=features("awakened"))
    for control in (page.scores["abilities", "agility"].stepper.spin, page.key_ability):
        control.setFocus()
        for turn in (120, -120):
            held = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
            where = (QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, turn))
            QApplication.sendEvent(control, QWheelEvent(*where, *held, Qt.ScrollPhase.NoScrollPhase, False))
    assert page.editor.undo_stack.count() == 0


@pytest.mark.parametrize(
    ("typed", "total", "notice"), [("100", "100", "maximum"), ("33", "35", "33 became 35")]
)
def test_vitality_is_never_changed_in_silence(open_step, typed, total, notice):
    page = open_step("vitality")
    track = page.tracks["vitality"]
    page.setFocus()
    page.focus_search()
    QTest.keyClicks(track.stepper.spin, typed)
    QTest.keyClick(track.stepper.spin, Qt.Key.Key_Return)
    assert (track.total.text(), track.stepper.spin.text()) == (total, total)
    assert notice in track.notice.text()
    assert ("vitality-max" in codes(page.editor.evaluation)) == (typed == "100")


def test_a_built_body_shows_its_structure(open_step):
    page = open_step("vitality", species="android")
    before = int(page.tiles["structure"].value.text())
    click(page.tracks["health"].stepper.more)
    assert page.tiles["structure"].isVisible()
    assert int(page.tiles["structure"].value.text()) == before + 5
