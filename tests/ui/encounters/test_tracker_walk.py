"""The tracker under random use, with only a keyboard, and with names that look like markup."""

import pytest
from PySide6.QtWidgets import QWidget

from tangent_builder.play.companions import companion_names
from tangent_builder.rules import evaluate
from tests.play.encounter.sides import CORE, gunner
from tests.rules.companions.owners import FIGHTER, HOUND
from tests.support import plain
from tests.ui.encounters.preparing import on_disk, samples, turn_to
from tests.ui.encounters.running import open_fight, part
from tests.ui.test_any_text import KEYS, TYPED, mangled, words_of
from tests.ui.walk.audit import SMALL, faults, misfits, unexplained
from tests.ui.walk.test_random_walk import ACTIONS, walk
from tests.ui.walk.walker import SEED, Walker, press

pytestmark = pytest.mark.trial
PARTS = ("Attack", "Dice", "Situation", "Fighter", "Initiative", "Forecast", "Log")


def test_each_part_fits_is_in_reach_and_shows_names_as_typed(start):
    foes = [gunner("Pirate", 3) | {"name": TYPED}]
    player = open_fight(start(), [{"character": plain(**KEYS)}], foes)
    player.window.showNormal()
    view = turn_to(player, "Run")
    player.press("F8", "Ctrl+Shift+Return")
    for name in PARTS:
        part(player, name)
        player.window.resize(SMALL)
        player.qtbot.waitUntil(lambda name=name: name != "Forecast" or view.forecast.work.is_idle())
        player.settle()
        top = player.window
        assert [*faults(top), *unexplained(top), *misfits(top)] == [], name
        assert not mangled(("", words) for each in player.shown(QWidget) for words in words_of(each))


def test_a_walk_is_saved_at_each_step_and_can_be_undone(start, qtbot, tmp_path):
    owner = plain(
        companions=[{"name": "Rex", "build": HOUND}, {"name": "Mule", "kind": "vehicle", "design": FIGHTER}]
    )
    party = [{"character": each} for each in (*samples(3), owner)]
    party += [{"character": owner, "companion": key} for key in companion_names(evaluate(owner, CORE))]
    player = open_fight(start(), party, [gunner("Pirate", 4, tier=6), gunner("Boss", tier=9)])
    view, preparer = turn_to(player, "Run"), player.screen.preparer
    first = preparer.encounter
    assert len(view.order.rows) == 8

    def is_saved(story):
        assert on_disk() == [preparer.encounter], story
        if player.screen.page is not view:  # "Add or remove fighters…" turns to Prepare.
            assert turn_to(player, "Run") is view, story

    keys = (
        "Ctrl+Z",
        "Ctrl+Y",
        "F5",
        "F6",
        "F7",
        "F8",
        "Ctrl+Return",
        "Ctrl+Shift+Return",
        "Ctrl+Shift+Return",
    )
    walker = Walker(player.window, SEED, tmp_path, keys, lambda control: not view.isAncestorOf(control))
    walk(qtbot, walker, max(ACTIONS // 5, 150), is_saved)
    view.order.setFocus()
    for _ in range(preparer.document.undo_stack.index()):
        press("Ctrl+Z")
    assert preparer.encounter == first
