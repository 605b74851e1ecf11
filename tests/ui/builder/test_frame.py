"""The header, the rail and the checklist around the steps."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tangent_builder.campaign.findings import Verdict
from tangent_builder.character import edits
from tangent_builder.character.companions import add_companion
from tangent_builder.character.model import Companion
from tangent_builder.ui.builder.step_list import ROWS
from tests.support import case, features, plain


def lines(builder):
    return [row.message.text() for row in builder.findings.rows]


def test_a_new_character_is_a_draft_until_it_breaks_a_rule(start):
    player = start()
    player.press("Ctrl+N")
    builder = player.screen
    assert builder.side.verdict.text() == "Draft: 4 choices to go"
    assert builder.editor.evaluation.verdict is Verdict.ILLEGAL
    assert lines(builder)[:2] == ["Choose your species", "Choose your origin"]
    assert {builder.rail.steps.mark(row)[0] for row in ROWS.values()} == {"", "○"}
    builder.editor.apply("Choose", edits.set_background("species", "kheen"))
    assert (builder.side.verdict.text(), builder.header.role.text()) == ("Draft: 3 choices to go", "Kheen")
    assert builder.rail.steps.caption(ROWS["species"]) == "Species · Kheen"
    builder.editor.apply("Take", edits.add_feature("no-such-feature"))
    assert builder.side.verdict.text() == "✗ Illegal"


def test_next_stops_at_open_picks_and_passes_what_is_done(editing):
    player = editing(case("soldier").model_copy(update={"traits": (), "name": "Io"}))
    visited = []
    for _ in range(5):
        player.click("Next step")
        visited.append(player.screen.step())
    assert visited == ["origin", "origin", "occupation", "occupation", "technology"]


def test_one_key_goes_to_the_sheet_and_back(editing):
    player = editing(plain())
    player.step("vitality")
    player.press("F2")
    assert player.screen.step() == "review"
    player.click("Back to Body and movement")
    assert player.screen.step() == "vitality"


def test_like_findings_fold_and_long_ones_are_clipped(editing):
    player = editing(case("one-over-budget"))
    row = player.screen.findings.rows[0]
    assert row.message.text().endswith("and the budget is 152.")
    QTest.mouseClick(row, Qt.MouseButton.LeftButton, pos=row.arrow.geometry().center())
    assert row.message.text().endswith("or take a disadvantage.")
    player.screen.editor.apply("Add", edits.put(("features",), plain(features=features(*"vwxyz")).features))
    assert lines(player.screen)[0].endswith("And 4 more like it.")
    folded = len(lines(player.screen))
    player.press("Ctrl+J", "Return")
    assert len(lines(player.screen)) == folded + 5
    player.screen.findings.rows[1].fixes[-1].click()
    assert len(player.screen.editor.character.features) == 4


def test_a_companion_is_not_ticked_while_its_feature_is_in_question(editing):
    builder = editing(plain()).screen
    hound = Companion(name="Rex", build={"form": "predator", "function": "guardian"})
    builder.editor.apply("Add", edits.combine(edits.add_feature("companion", ["Rex"]), add_companion(hound)))
    steps = builder.rail.steps
    assert steps.mark(ROWS["companions"]) == steps.mark(ROWS["features"]) != ("✓", "good")


def test_a_narrow_window_leaves_the_step_its_room(editing):
    player = editing(plain())
    for width, least in ((960, 620), (1024, 610), (1280, 780)):
        player.window.resize(width, 700)
        player.settle()
        assert player.window.width() == width and player.screen.page.width() >= least


def test_a_draft_is_not_called_illegal_to_its_player(start):
    player = start()
    player.press("Ctrl+N")
    report = player.step("review").report
    report.show_evaluation(player.screen.editor.evaluation)
    assert report.verdict.text() == "Draft: 4 choices to go" and "to fix" not in report.summary.text()
    assert "still open" in player.step("advancement").remark.text()


def test_next_takes_a_background_in_the_order_of_its_tabs(editing):
    player = editing(edits.set_background("occupation", "agent")(plain()))
    tabs, seen = player.step("occupation").tabs, []
    for _ in range(2):
        player.click("Next step")
        seen.append(tabs.tabText(tabs.currentIndex()).split()[0])
    assert seen == ["Picks", "Traits"]


def test_speed_gives_way_to_essence_only_in_a_narrow_side_bar(editing):
    player = editing(plain(features=features(("awakened", "mental"))))
    tiles = player.screen.side.tiles
    for width, has_speed in ((1024, False), (1600, True)):
        player.window.resize(width, 600)
        player.settle()
        assert tiles["essence"].isVisible() and tiles["speed.walk"].isVisible() == has_speed
