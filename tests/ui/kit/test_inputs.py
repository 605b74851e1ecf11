import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QListView, QTabWidget, QVBoxLayout, QWidget

from tangent_builder.ui.kit.combo import Combo
from tangent_builder.ui.kit.focus import tab_in_order
from tangent_builder.ui.kit.inputs import Flag, Line, Number, Paragraph, Stepper
from tests.ui.player import pick_text

Key = Qt.Key
MANY = {number: f"Rank {number}" for number in range(30)} | {("fear", 1): "Frightened", None: "Right"}


def take_focus_back():
    """With no window manager, nothing does so when a list closes."""
    (window,) = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    window.activateWindow()
    QApplication.processEvents()


def press(*keys):
    for key in keys:
        if not QApplication.activePopupWidget() and not QApplication.focusWidget():
            take_focus_back()
        target = QApplication.activePopupWidget() or QApplication.focusWidget()
        (QTest.keyClicks if isinstance(key, str) else QTest.keyClick)(target, key)
        QApplication.processEvents()


def changes_of(control):
    values = []
    control.changed.connect(lambda: values.append(control.value()))
    return values


@pytest.mark.parametrize(
    ("make", "value"),
    [
        (Line, "x"),
        (Paragraph, "x"),
        (Flag, True),
        (Number, -4),
        (lambda name: Combo(name, MANY), ("fear", 1)),
    ],
)
def test_what_is_loaded_comes_back_and_is_not_reported(shown, make, value):
    changes = changes_of(control := shown(make("Name")))
    control.load(value)
    assert (control.value(), changes) == (value, [])


def test_an_optional_number_is_empty_until_typed_and_can_be_emptied(shown):
    changes = changes_of(field := shown(Number("Rounds", -5, 9, empty="Not set")))
    assert (field.value(), field.text()) == (None, "")
    press("0", Key.Key_Backspace, "-3", Key.Key_Tab)
    assert (changes, field.text()) == ([0, None, -3], "-3")


def test_no_step_or_large_number_empties_an_optional_number(shown):
    field = shown(Number("Rounds", 0, 9, empty=""))
    press(Key.Key_Up)
    assert field.value() == 1
    press("10")
    assert field.value() == 1
    press(Key.Key_PageUp, Key.Key_Up)
    assert field.value() == 9
    field.load(10)
    assert (field.value(), field.text()) == (10, "10")
    field.load(None)
    assert (field.value(), field.text()) == (None, "")


def test_a_value_that_is_not_on_offer_is_kept_by_load_and_not_by_choose(shown):
    box = shown(Combo("Size", {"small": "Small", "huge": "Huge"}))
    box.load("vast")
    assert (box.value(), box.currentText()) == ("vast", "vast")
    pick_text(box, "Huge")
    box.offer({"tiny": "Tiny", "huge": "Huge"})
    assert box.value() == "huge"
    box.choose("vast")
    assert box.value() == "tiny"


@pytest.mark.parametrize(
    ("keys", "picked"),
    [
        (["ight", Key.Key_Return], [("fear", 1)]),
        (["right", Key.Key_Return], [None]),
        (["ight", Key.Key_Down, Key.Key_Down, Key.Key_Return], [None]),
        (["rank 12", Key.Key_Tab], [12]),
        (["fri", Key.Key_Tab], [("fear", 1)]),
        (["fri", Key.Key_Escape, Key.Key_Tab], []),
        (["ight", Key.Key_Tab], []),
        (["nothing", Key.Key_Return], []),
        ([Key.Key_Down], [1]),
    ],
)
def test_a_long_list_is_searched_by_any_part_of_a_name(shown, keys, picked):
    changes = changes_of(box := shown(Combo("Pick", MANY)))
    press(*keys)
    assert changes == picked
    assert box.currentText() == MANY[picked[0] if picked else 0]


def test_a_click_on_a_long_list_shows_it_all_and_typing_narrows_it(shown):
    box = shown(Combo("Pick", MANY))
    QTest.mouseClick(box.lineEdit(), Qt.MouseButton.LeftButton)
    popup = QApplication.activePopupWidget()
    assert popup.model().rowCount() == 32
    press("ight")
    assert popup.model().rowCount() == 2
    first = popup.visualRect(popup.model().index(0, 0)).center()
    QTest.mouseClick(popup.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert (box.value(), box.currentText()) == (("fear", 1), "Frightened")


def test_tab_passes_a_stepper_whose_place_in_the_order_was_changed(qtbot):
    qtbot.addWidget(page := QWidget())
    first, last, stepper = Line("First"), Line("Last"), Stepper("Rank")
    column = QVBoxLayout(page)
    for part in (first, last):
        column.addWidget(part)
    column.insertWidget(1, stepper)
    tab_in_order(page)
    with qtbot.waitActive(page):
        page.show()
    first.setFocus()
    stops = []
    for forward in (True, True, True, False, False, False):
        page.focusNextPrevChild(forward)
        stops.append(QApplication.focusWidget().accessibleName())
    assert stops == ["Rank", "Last", "First", "Last", "Rank", "First"]


def test_shift_tab_keeps_the_order_when_tabs_that_end_in_a_list_are_moved_in_it(qtbot):
    qtbot.addWidget(page := QWidget())
    first, tabs, view, last = Line("First"), QTabWidget(), QListView(), Line("Last")
    view.setAccessibleName("List")
    tabs.tabBar().setAccessibleName("Tabs")
    tabs.addTab(view, "Only")
    column = QVBoxLayout(page)
    for part in (last, tabs, first):
        column.insertWidget(0, part)
    tab_in_order(page)
    with qtbot.waitActive(page):
        page.show()
    first.setFocus()
    stops = []
    for _ in range(4):
        page.focusNextPrevChild(False)
        stops.append(QApplication.focusWidget().accessibleName())
    assert stops == ["Last", "List", "Tabs", "First"]
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton)
    assert view.hasFocus()
