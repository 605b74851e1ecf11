"""An award and the GM's words, from the desk to a player's window."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tangent_builder.rules.review.acceptance import remarking
from tangent_builder.rules.review.lines import lines_of
from tests.support import plain
from tests.ui.gm.gm import drop, let_go, sit_down, submit
from tests.ui.player import in_library, pick_text, stock


def grid(gm):
    table = gm.screen.awards.table
    rows = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [[row.text(at).strip() for at in range(table.columnCount())] for row in rows]


def give(gm, points, reason, loot=""):
    gm.screen.tabs.setCurrentWidget(gm.screen.awards)
    gm.click("Give an award…")
    dialog = QApplication.activeModalWidget()
    dialog.points.setValue(points)
    dialog.date.setText("2026-03-01")
    dialog.reason.setText(reason)
    if loot:
        pick_text(dialog.item, loot)
    dialog.go.click()
    gm.settle()


def test_the_grid_shows_claims_and_an_award_is_corrected_and_taken_back(start, tmp_path):
    gm, typed = sit_down(start()), {"points": 6, "date": "2026-03-01"}
    stray = {"points": 3, "date": "2025-01-01", "reason": "Bonus"}
    drop(gm, submit(tmp_path, "ada", awards=[stray, typed]), submit(tmp_path, "bo"))
    give(gm, 5, "Raid")
    bonus = ["Bonus\n2025-01-01 · typed, not given", "▲ 3", ""]
    assert grid(gm) == [["Raid\n2026-03-01", "▲ 6, not 5", "○ 5"], bonus]
    gm.click("Correct…")
    dialog = QApplication.activeModalWidget()
    dialog.points.setValue(6)
    dialog.who.item(1).setCheckState(Qt.CheckState.Unchecked)
    dialog.go.click()
    assert grid(gm) == [["Raid\n2026-03-01", "✓ 6", ""], bonus]
    gm.click("Take back")
    assert gm.window.library.campaigns.all()[0].awards == ()
    gm.click("Undo")
    assert [each.points for each in gm.window.library.campaigns.all()[0].awards] == [6]


def test_a_reply_brings_an_award_and_shows_the_gms_words_where_they_belong(start, tmp_path, monkeypatch):
    (out := tmp_path / "out").mkdir()
    gm, ada = sit_down(start()), submit(tmp_path, "ada", abilities={"strength": 2})
    drop(gm, ada, submit(tmp_path, "bo"))
    desk = gm.screen
    now = desk.review.case.evaluation
    line = next(each for each in lines_of(now) if each.key == "ability.strength")
    desk.queue.change(lambda rules: remarking(now.record, rules, line, veto=True, comment="Too strong"))
    give(gm, 5, "Raid", "Knife")
    gm.click("Write 2 replies")
    gm.choose_file(out)
    assert sorted(each.name for each in out.iterdir()) == ["Ada.reply.json", "Bo.reply.json"]
    assert not desk.replies.write.isEnabled()
    desk.queue.change(lambda rules: replace(rules, budget=160))
    desk.awards.changed.emit()
    gm.click("Write 2 replies")  # The folder is remembered.
    gm.window.close()

    monkeypatch.setenv("TANGENT_HOME", str(tmp_path / "player"))
    player = start()
    let_go(player, out / "Ada.reply.json", ada)
    player.settle()
    told = QApplication.activeModalWidget()
    assert told.sections["What the GM said"][0].endswith("GM: Too strong")
    assert told.sections["Awards"] == ["2026-03-01 Raid: 5 Award Points; loot: Knife."]
    told.accept()
    player.settle()
    builder = player.screen
    assert (builder.editor.campaign.budget, builder.gm_strip.isVisible()) == (160, False)
    player.step("abilities")
    assert "GM: “Too strong”" in builder.gm_strip.lines[0].text()
    player.step("review")
    assert player.cell("Strength").remark == "GM: Too strong"


def test_a_reply_that_is_dropped_on_the_desk_is_imported(start, tmp_path):
    stock(plain(id="ada", name="Ada"))
    gm = sit_down(start())
    drop(gm, submit(tmp_path, "ada"))
    give(gm, 5, "Raid")
    gm.click("Write 1 reply")
    gm.choose_file(tmp_path)
    let_go(gm, tmp_path / "Ada.reply.json")
    assert [award.points for award in in_library()[0].awards] == [5]
