"""TANGENT_WALK sets the number of actions in the long walk, and TANGENT_WALK_SEED picks another path."""

import os
import shutil

import pytest
from PySide6.QtWidgets import QAbstractButton

from tangent_builder.exchange.character_file import dump_character
from tangent_builder.exchange.readings import read_character
from tangent_builder.library.damage import Damage
from tangent_builder.library.store import Library
from tangent_builder.ui.builder.screen import Builder
from tests.brews import EXAMPLE
from tests.rules.companions.owners import FIGHTER, HOUND
from tests.support import case, case_path, plain
from tests.ui.player import in_library, stock
from tests.ui.walk.walker import SEED, Walker, press

ACTIONS = int(os.environ.get("TANGENT_WALK", "150"))
EDITING = ("Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+F")


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "files"
    folder.mkdir()
    for path in (EXAMPLE, *map(case_path, ("three-faults", "ability-5", "mixed-3"))):
        shutil.copy(path, folder)
    return folder


def walk(qtbot, walker, actions, after_each):
    for number in range(actions):
        with qtbot.captureExceptions() as raised:
            walker.step()
        story = "\n".join([f"Action {number}, after:", *walker.trail])
        if raised:
            raise AssertionError(story) from raised[0][1]
        after_each(story)
    walker.close_dialogs()


@pytest.mark.trial
@pytest.mark.parametrize("only_step", [None, "companions"])
def test_a_walk_through_the_builder_can_be_reopened_and_undone(editing, qtbot, folder, tmp_path, only_step):
    travellers = plain(companions=[{"build": HOUND}, {"kind": "vehicle", "design": FIGHTER}, {"name": "Old"}])
    player = editing(travellers if only_step else case("soldier"))
    player.step(only_step or "concept")
    editor = player.screen.editor
    first, saved = editor.record, [editor.record]

    def leaves(control):
        builder = player.screen
        if only_step and builder.rail.isAncestorOf(control):
            return True
        if control is builder.variants.main:
            return True
        return control in (builder.header.library, builder.header.play, builder.side.outlook.combat)

    def reopens(story):
        assert isinstance(player.screen, Builder) and player.screen.editor is editor, story
        if only_step:
            player.screen.go_to(only_step)
        if editor.record is not saved[0]:
            saved[0] = editor.record
            assert player.window.library.load(first.id) == editor.record, story
            (tmp_path / "copy.json").write_bytes(dump_character(editor.record))
            assert read_character(tmp_path / "copy.json") == editor.record, story

    keys = (*EDITING, "Ctrl+K", "Ctrl+PgDown", "Ctrl+PgDown", "Ctrl+PgUp")
    walker = Walker(player.window, SEED, folder, keys, leaves)
    walk(qtbot, walker, max(ACTIONS // 5, 150) if only_step else ACTIONS, reopens)
    player.screen.rail.steps.setFocus()
    assert editor.record != first
    for _ in range(editor.undo_stack.index()):
        press("Ctrl+Z")
        walker.settle()
    assert editor.record == first
    assert in_library() == [first]


@pytest.mark.trial
@pytest.mark.parametrize(
    "way_in", ["Ctrl+L", "Ctrl+T", "Ctrl+R", "Ctrl+G", "Ctrl+Shift+G", "Ctrl+Shift+H", "New campaign"]
)
def test_a_walk_through_another_screen_damages_nothing(start, qtbot, folder, way_in):
    stock(case("soldier"), case("mixed-1"))
    player = start()
    walker = Walker(player.window, SEED, folder, (*EDITING, "Ctrl+I"))
    away = 0

    def place():
        return type(player.screen)

    def enter():
        walker.close_dialogs()
        press("Ctrl+L")
        walker.settle()
        if way_in == "New campaign":
            for each in player.shown(QAbstractButton, way_in):
                each.click()
        else:
            press(way_in)
        walker.settle()

    def stay_near(_story):
        nonlocal away
        away = 0 if place() == wanted else away + 1
        if away > 6:
            enter()

    enter()
    wanted = place()
    walk(qtbot, walker, max(ACTIONS // 20, 25), stay_near)
    library = Library.open()
    assert not Damage(library).find()
    library.close()
