"""The character sheet on screen."""

from itertools import combinations

import pytest

from tangent_builder.rules import evaluate
from tangent_builder.ui.shared.sheet.view import SheetView
from tests.ui.play.controls import sample
from tests.ui.play.test_companions import FIGHTER, HOUND, ace, handler


@pytest.mark.parametrize(("width", "columns"), [(500, 1), (800, 2), (1500, 4)])
def test_it_reflows_with_nothing_overlapping(qtbot, width, columns):
    qtbot.addWidget(view := SheetView())
    view.resize(width, 600)
    view.show()
    for evaluation in (evaluate(ace(FIGHTER)).companions[0].evaluation, evaluate(sample("2-adept"))):
        view.show_evaluation(evaluation)
        boxes = [spot.box for spot in view.spots if not spot.chip]
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
        assert max(box.right() for box in boxes) < view.viewport().width()
    assert (
        len({spot.box.left() for spot in view.spots if spot.cell.shape == "row" and not spot.chip}) == columns
    )


def test_a_number_explains_itself_and_leads_to_where_it_is_changed(editing):
    player = editing(sample("1-soldier"))
    assert player.step("review").sheet.tip(player.cell("Might")).startswith("Might 6 = 2 base + 4")
    player.click("Agility")
    assert (player.screen.step(), player.window.focusWidget().accessibleName()) == (
        "abilities",
        "Agility bought",
    )
    for name, step in (
        ("Medicine", "skills"),
        ("Health", "vitality"),
        ("Torso", "property"),
        ("Nightmares", "disadvantages"),
    ):
        player.step("review")
        player.click(name)
        assert player.screen.step() == step


@pytest.mark.parametrize(("character", "whose"), [(sample("2-adept"), 0), (handler(HOUND), 1)])
def test_each_kind_of_cell_leads_somewhere(editing, character, whose):
    player = editing(character)
    page = player.step("review")
    page.whose.setCurrentIndex(whose)
    page.refresh()
    cells = (spot.cell for spot in page.sheet.spots if spot.cell.source)
    for cell in {(cell.source.step, cell.source.place[:1]): cell for cell in cells}.values():
        page.sheet.chosen.emit(cell)
        assert player.screen.step() == ("companions" if whose else cell.source.step)
