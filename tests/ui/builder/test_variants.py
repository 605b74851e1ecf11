from dataclasses import replace

import pytest

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.character import edits
from tangent_builder.exchange.readings import read_character
from tangent_builder.library.store import Library
from tangent_builder.play.state import PlayState
from tangent_builder.rules import evaluate
from tangent_builder.rules.approvals import decision_on
from tangent_builder.ui.builder.variants.dialog import CompareDialog
from tests.support import plain
from tests.ui.player import in_library

ADA = plain(id="ada", name="Ada", abilities={"wisdom": 5})
WOUNDS = PlayState(owed=5).model_dump_json()


@pytest.fixture
def trying(editing):
    """Ada's variant has 2 Agility."""
    player = editing(ADA)
    player.window.library.play.save("ada", WOUNDS)
    player.click("Try a variant")
    player.screen.editor.apply("Raise", edits.set_ability("agility", 2))
    return player


def agility():
    return {each.name: each.abilities.get("agility", 0) for each in in_library()}


def test_a_variant_is_saved_flipped_and_exported_as_somebody_else(trying, tmp_path):
    library = Library.open()  # As after a crash.
    assert library.variants.pair_of("ada") == ("ada", trying.screen.stored_id())
    library.close()
    trying.command("Export character…").trigger()
    trying.choose_file(tmp_path / "out.tangent.json")
    exported = read_character(tmp_path / "out.tangent.json")
    assert exported.name == "Ada (variant)" and exported.id != "ada"
    trying.step("abilities")
    trying.press("F4")
    assert (trying.screen.editor.record, trying.screen.step()) == (ADA, "abilities")
    trying.click("Flip to the variant")
    assert trying.screen.editor.record.abilities["agility"] == 2


def test_the_two_are_compared_with_the_approvals_of_the_original(trying):
    judged, library = evaluate(ADA), trying.window.library
    decisions = tuple(decision_on(judged, fault, True) for fault in judged.faults)
    library.campaigns.save(replace(core_campaign(), id="c", name="C", decisions=decisions))
    library.assign("ada", "c")
    trying.click("Compare with the original")
    (dialog,) = trying.shown(CompareDialog)
    items = map(dialog.table.topLevelItem, range(dialog.table.topLevelItemCount()))
    rows = {item.text(0): [item.text(column) for column in (1, 2, 3)] for item in items}
    assert rows["Verdict"] == ["Legal", "Legal", ""]
    assert rows["Spent on Abilities"] == ["25", "35", "+10"]
    assert rows["Agility"] == ["+0", "+2", "+2, better"]
    assert "Chance to be hit" in rows and "Wisdom" not in rows
    assert "Agility bought 0 → 2" in dialog.changes.toPlainText()


@pytest.mark.parametrize(
    ("kept", "left"),
    [("the variant", {"Ada": 2}), ("the original", {"Ada": 0}), ("both", {"Ada": 0, "Ada (variant)": 2})],
)
def test_keeping_leaves_the_original_its_id_and_wounds_and_is_undone(trying, kept, left):
    library, variant = trying.window.library, trying.screen.stored_id()
    trying.click("Compare with the original")
    trying.click(f"Keep {kept}")
    assert (agility(), trying.screen.stored_id(), library.play.load("ada")) == (left, "ada", WOUNDS)
    assert library.variants.pair_of("ada") is None
    trying.click("Undo")
    assert agility() == {"Ada": 0, "Ada (variant)": 2}
    assert library.variants.pair_of("ada") == ("ada", variant) == ("ada", trying.screen.stored_id())
