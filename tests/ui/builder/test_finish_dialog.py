import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLabel, QScrollArea

from tangent_builder.character.model import Character
from tangent_builder.exchange.readings import read_character
from tangent_builder.rules import evaluate
from tangent_builder.ui.shared.generator.dialog import GeneratorDialog
from tests.support import case
from tests.ui.player import in_library, pick_text


def rolled(player):
    (dialog,) = player.shown(GeneratorDialog)
    while not dialog.worker.is_idle():
        dialog.worker.wait()
    return dialog


def click(parent, name):
    (control,) = [
        b for b in parent.findChildren(QAbstractButton) if b.isVisible() and b.accessibleName() == name
    ]
    QTest.mouseClick(control, Qt.MouseButton.LeftButton)
    QApplication.processEvents()


def words(dialog):
    return " ".join(" ".join(each.text() for each in dialog.findChildren(QLabel) if each.isVisible()).split())


def test_finish_is_shown_first_and_is_one_undo_step(editing):
    player = editing(Character(name="Ash", occupation="soldier"))
    editor = player.screen.editor
    begun = editor.character
    click(player.window, "Finish my build")
    (dialog,) = player.shown(QDialog)
    first = words(dialog)
    assert "Legal. Spends 150 BP and leaves 0." in first
    click(dialog, "Reroll")
    QApplication.processEvents()
    second = words(dialog)
    assert second != first
    assert editor.character == begun
    click(dialog, "Accept")
    assert (editor.evaluation.verdict, editor.character.occupation) == ("legal", "soldier")
    assert editor.evaluation.build.species.name in second
    assert in_library() == [editor.character]
    player.command("Undo Finish my build").trigger()
    assert editor.character == begun


def test_cancel_changes_nothing(editing):
    player = editing(Character(name="Ash"))
    player.command("Finish my build").trigger()
    click(player.shown(QDialog)[0], "Cancel")
    assert player.screen.editor.undo_stack.count() == 0


def test_first_start_to_a_legal_pdf_takes_three_clicks_and_a_save(start, tmp_path):
    player = start()
    click(player.screen.welcome, "Surprise me")
    click(rolled(player), "Save this one: candidate 1")
    click(player.window, "Export PDF…")
    player.choose_file(tmp_path / "hero.pdf")
    assert evaluate(read_character(tmp_path / "hero.pdf")).verdict == "legal"


def test_an_archetype_is_found_by_search_and_division(start):
    player = start()
    click(player.screen.welcome, "Start from an archetype")
    (dialog,) = player.shown(QDialog)
    assert dialog.list.count() == 100
    QTest.keyClicks(dialog.search, "slicer")
    pick_text(dialog.division, "Savants")
    QApplication.processEvents()
    assert "No archetype matches" in words(dialog)
    QTest.keyClick(dialog.search, Qt.Key.Key_Return)
    assert dialog.isVisible()
    pick_text(dialog.division, "Operatives")
    QApplication.processEvents()
    assert "Technology, Computers, Investigation" in words(dialog)
    QTest.keyClick(dialog.search, Qt.Key.Key_Return)
    click(rolled(player), "Save this one: candidate 2")
    (made,) = in_library()
    assert (made.archetype, evaluate(made).verdict) == ("slicer", "legal")
    assert player.screen.editor.character == made


def test_candidates_keep_the_locks_and_none_is_saved_until_one_is_chosen(start):
    player = start()
    click(player.screen.welcome, "Surprise me")
    (dialog,) = player.shown(GeneratorDialog)
    assert not any(card.keep.isEnabled() for card in dialog.cards[1:])
    QTest.keyClicks(dialog.name, "Ada")
    dialog.locks["species"].lineEdit().selectAll()
    QTest.keyClicks(dialog.locks["species"], "Mondi")
    QTest.keyClick(dialog.locks["species"], Qt.Key.Key_Return)
    first = [card.evaluation.character for card in rolled(player).cards]
    assert [each.species for each in first] == ["mondi"] * 3
    assert first[0] != first[1] != first[2]
    click(dialog, "More like this: candidate 3")
    second = [card.evaluation.character for card in rolled(player).cards]
    assert {(each.species, each.archetype) for each in second} == {("mondi", first[2].archetype)}
    assert in_library() == []
    click(dialog, "Save this one: candidate 2")
    (made,) = in_library()
    assert (made.name, made.items) == ("Ada", second[1].items)


def test_the_concept_step_sets_an_archetype_and_offers_to_build_it(editing):
    player = editing(Character(name="Ada", species="human"))
    player.step("concept")
    editor = player.screen.editor
    assert not player.shown(QAbstractButton, "Build it for me")
    click(player.screen, "Browse…")
    (dialog,) = player.shown(QDialog)
    QTest.keyClicks(dialog.search, "beast-handler")
    click(dialog, "Play this")
    assert editor.character.archetype == "beast-handler"
    click(player.screen, "Build it for me")
    click(rolled(player), "Use this one: candidate 1")
    assert (editor.character.name, editor.character.species) == ("Ada", "human")
    assert len(editor.character.companions) == 1
    editor.undo_stack.undo()
    assert (editor.character.archetype, editor.character.companions) == ("beast-handler", ())


def test_a_build_over_its_budget_is_not_said_to_leave_less_than_nothing(editing):
    player = editing(case("three-faults"))
    player.screen.offer_finish()
    (dialog,) = player.shown(QDialog)
    assert "is 13 over the budget" in dialog.summary.text()


@pytest.mark.parametrize("size", [(1024, 600), (960, 1000)])
def test_nothing_in_the_preview_is_clipped(editing, size):
    player = editing(Character(name="Ash", archetype="beast-handler"))
    player.window.resize(*size)
    player.screen.offer_finish()
    (dialog,) = player.shown(QDialog)
    area = dialog.findChild(QScrollArea)
    for _ in range(2):
        QApplication.processEvents()
        assert area.widget().width() <= area.viewport().width()
        for each in area.widget().findChildren(QLabel):
            if each.isVisible():
                assert each.height() >= each.heightForWidth(each.width()), each.text()
                assert each.width() >= each.minimumSizeHint().width(), each.text()
                assert area.widget().rect().contains(each.geometry()), each.text()
        click(dialog, "Reroll")
