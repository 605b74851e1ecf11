import json
from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel, QProgressBar

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.library.errors import LibraryError
from tangent_builder.library.gm import submission_queue
from tangent_builder.ui.kit.list_dialog import bullets
from tests.ui.gm.gm import (
    changes_shown,
    choose,
    copied_reply,
    drop,
    finish,
    let_go,
    rows,
    sit_down,
    submit,
    until,
)
from tests.ui.player import in_library

STRONG = {"abilities": {"strength": 5}}


@pytest.fixture
def inbox(tmp_path):
    return tmp_path / "inbox"


@pytest.fixture
def gm(start):
    return sit_down(start())


def test_a_folder_dropped_on_the_library_is_judged_gravest_first(start, inbox):
    submit(inbox, "ada")
    submit(inbox, "bo", **STRONG)
    submit(inbox, "cy", skills={"bp": {"melee": 200}})
    (inbox / "torn.tangent.json").write_text("{")
    gm = start()
    drop(gm, inbox)
    expected = [
        ("? Unreadable", "torn.tangent.json"),
        ("✗ Illegal", "Cy"),
        ("▲ Needs approval", "Bo"),
        ("✓ Legal", "Ada"),
    ]
    assert rows(gm) == expected
    assert "not valid JSON" in copied_reply(gm)
    gm.press("Ctrl+4", "Ctrl+4")
    assert rows(gm, 3)[:3] == [("210/150",), ("35/150",), ("10/150",)]
    gm.window.close()
    assert rows(sit_down(start())) == expected


def test_a_file_dropped_on_the_desk_stays_out_of_the_library(gm, inbox):
    drop(gm, submit(inbox, "ada"))
    assert (rows(gm), in_library()) == ([("✓ Legal", "Ada")], [])
    gm.click("Characters")
    let_go(gm, submit(inbox, "bo"))
    assert [character.name for character in in_library()] == ["Bo"]


def test_the_first_decision_makes_a_campaign_and_a_mind_can_be_changed(gm, start, inbox):
    drop(gm, submit(inbox, "bo", **STRONG))
    gm.click("Approve")
    assert (rows(gm), gm.screen.choice.currentText()) == ([("✓ Legal", "Bo")], "My campaign")
    gm.click("Approve")
    assert rows(gm) == [("▲ Needs approval", "Bo")]
    gm.click("Refuse")
    gm.fill("Comment for the player", "Four <b>at most")
    gm.window.close()
    again = sit_down(start())
    assert rows(again) == [("✗ Illegal", "Bo")]
    assert "GM: Four <b>at most" in copied_reply(again)


def test_a_comment_stays_with_the_character_it_was_typed_for(gm, inbox):
    drop(gm, submit(inbox, "ada", **STRONG), submit(inbox, "bo", **STRONG))
    gm.click("Refuse")
    gm.fill("Comment for the player", "For Ada")
    choose(gm, "Bo")
    gm.click("Refuse")
    assert "For Ada" not in copied_reply(gm)
    choose(gm, "Ada")
    assert "For Ada" in copied_reply(gm)


def test_a_hard_rule_cannot_be_approved(gm, inbox):
    drop(gm, submit(inbox, "cy", species="nonesuch"))
    assert rows(gm) == [("✗ Illegal", "Cy")]
    assert not gm.shown(QAbstractButton, "Approve")


def test_a_decision_that_cannot_be_saved_is_shown_as_not_saved(gm, inbox, monkeypatch):
    def refuse(_campaign):
        raise LibraryError("The disk is full.")

    drop(gm, submit(inbox, "bo", **STRONG))
    monkeypatch.setattr(gm.window.library.campaigns, "save", refuse)
    gm.click("Approve")
    assert gm.screen.notice.isVisible()
    assert "Not saved. The disk is full." in gm.screen.notice.findChild(QLabel).text()
    assert gm.screen.review.case.rulings.rows[0].approve.isChecked()


def test_a_resubmission_shows_what_changed_and_what_lapsed(gm, inbox):
    drop(gm, submit(inbox, "bo", **STRONG))
    gm.click("Approve")
    drop(gm, submit(inbox, "bo (1)", id="bo", name="Bo", abilities={"strength": 6}))
    assert rows(gm, 0, 4) == [("▲ Needs approval", "1 approval lapsed, 1 to decide, resubmitted")]
    changes = changes_shown(gm.screen.review.case)
    assert "Strength is bought to +5" in changes
    assert "(35 → 40 BP)" in changes
    assert "Strength bought\n5\n6" in changes


@pytest.mark.parametrize("together", [True, False])
def test_two_characters_with_one_id_are_both_kept_and_flagged(gm, inbox, together):
    files = submit(inbox, "ada"), submit(inbox, "bo", id="ada")
    for batch in [files] if together else [[file] for file in files]:
        drop(gm, *batch)
    drop(gm, inbox)
    assert rows(gm, 1, 4) == [("Ada", "▲ Same id as another"), ("Bo", "▲ Same id as another")]
    choose(gm, "Bo")
    assert "ada.tangent.json" in gm.screen.review.case.warning.text()
    gm.answer_next_question("Remove")
    gm.click("Remove…")
    finish(gm)
    assert rows(gm, 1, 4) == [("Ada", "")]


def approve_ada(gm, inbox):
    drop(gm, submit(inbox, "ada", **STRONG))
    gm.click("Approve")


def test_a_copied_id_does_not_borrow_an_approval_in_silence(gm, inbox):
    approve_ada(gm, inbox)
    drop(gm, submit(inbox, "bo", id="ada", **STRONG))
    assert rows(gm, 4) == [
        ("▲ Same id as another, 1 approved",),
        ("▲ Approved for Ada, ▲ Same id as another, 1 approved",),
    ]
    assert not gm.shown(QAbstractButton, "It is the same character, renamed")
    choose(gm, "Ada")
    gm.answer_next_question("Remove")
    gm.click("Remove…")
    finish(gm)
    assert rows(gm, 1, 4) == [("Bo", "▲ Approved for Ada, 1 approved")]
    assert "1 approval that you gave to Ada" in gm.screen.review.case.warning.text()
    assert gm.screen.review.totals.text() == "1 file: 1 legal; ▲ 1 approved under another name"


def test_a_renamed_character_is_flagged_until_the_gm_knows_it(gm, start, inbox):
    approve_ada(gm, inbox)
    drop(gm, submit(inbox, "ada", name="Ada the Bold", **STRONG))
    assert rows(gm, 4) == [("▲ Approved for Ada, 1 approved, resubmitted",)]
    gm.click("It is the same character, renamed")
    gm.window.close()
    assert rows(sit_down(start()), 0, 4) == [("✓ Legal", "1 approved, resubmitted")]


def test_a_resubmission_from_another_player_is_flagged(gm, inbox):
    for player in ("Priya", "Sam"):
        drop(gm, submit(inbox, "ada", player=player))
    assert rows(gm, 2, 4) == [("Sam", "▲ Another player's before, resubmitted")]
    assert "another player, Priya" in gm.screen.review.case.warning.text()


def test_new_campaigns_can_be_told_apart(gm, inbox):
    approve_ada(gm, inbox)
    gm.click("New campaign…")
    assert gm.screen.pitch.name.text() == "My campaign 2"


def test_a_mended_file_is_no_longer_listed_as_unreadable(gm, inbox):
    submit(inbox, "ada").write_text("[")
    drop(gm, inbox)
    drop(gm, submit(inbox, "ada"))
    assert rows(gm) == [("✓ Legal", "Ada")]


def test_a_folio_report_is_kept(gm, start, tmp_path):
    path = tmp_path / "Ines_Persona.json"
    path.write_text(
        json.dumps({"char-name": "Ines", "char-species": "Human", "starting-cp": 150, "zork": "x"})
    )
    gm.click("Add files…")
    gm.choose_file(path)
    finish(gm)
    gm.window.close()
    assert "zork" in sit_down(start()).screen.review.case.report.toPlainText()


def test_editing_the_campaign_judges_everyone_again(gm, inbox):
    drop(gm, submit(inbox, "bo", **STRONG))
    (new,) = gm.shown(QAbstractButton, "New campaign…")
    new.click()
    gm.screen.limits.caps["ability"].setValue(5)
    gm.click("Done")
    until(gm, lambda: rows(gm) == [("✓ Legal", "Bo")])


def test_files_left_under_the_core_rules_can_be_brought_to_a_campaign(gm, inbox):
    drop(gm, submit(inbox, "ada"))
    gm.window.library.campaigns.save(replace(core_campaign(), name="Poor", budget=5))
    gm.window.campaigns_changed.emit()
    until(gm, lambda: gm.screen.choice.currentText() == "Poor" and not gm.screen.jobs.busy)
    assert rows(gm) == []
    gm.click("Bring them here")
    finish(gm)
    assert rows(gm) == [("✗ Illegal", "Ada")]


def test_judging_a_stored_desk_can_be_cancelled_and_a_later_file_still_finds_its_row(gm, inbox, monkeypatch):
    drop(gm, *(submit(inbox, f"p{number}") for number in range(4)))
    gm.window.go_home()
    judge, begun, go_on = submission_queue.evaluate, Event(), Event()
    monkeypatch.setattr(
        submission_queue, "evaluate", lambda *given: begun.set() or (go_on.wait(60) and judge(*given))
    )
    gm.press("Ctrl+G")
    assert begun.wait(60)
    gm.click("Cancel")
    go_on.set()
    finish(gm)
    assert gm.screen.review.totals.text().startswith("1 file judged so far")
    assert gm.shown(QAbstractButton, "Judge the rest")
    assert not gm.screen.tabs.isTabEnabled(1)
    drop(gm, *(submit(inbox, f"p{number}", vitality=1) for number in range(4)))
    until(gm, lambda: len(rows(gm)) == 4 and not gm.screen.jobs.busy)
    assert gm.toast().label.text() == "Read 4 files: 4 resubmitted"
    assert not gm.shown(QAbstractButton, "Judge the rest")


def test_markup_in_an_import_report_stays_text(gm):
    gm.screen.review.case.report.setHtml(bullets(["Salt & Iron <b>x"]))
    assert gm.screen.review.case.report.toPlainText() == "Salt & Iron <b>x"


def test_a_file_dropped_with_ctrl_held_is_the_only_one_selected(gm, inbox):
    drop(gm, submit(inbox, "ada"))
    gm.press("Ctrl+G")
    drop(gm, submit(inbox, "bo"))
    assert len(gm.screen.review.table.selected_keys()) == 1


def test_a_long_batch_shows_progress_and_keeps_what_was_read_when_cancelled(gm, inbox, monkeypatch):
    read, begun, go_on = submission_queue.read_file, Event(), Event()

    def slowly(path):
        if path.path.name.startswith("p2"):
            begun.set()
            go_on.wait(60)
        return read(path)

    monkeypatch.setattr(submission_queue, "read_file", slowly)
    for number in range(6):
        submit(inbox, f"p{number}")
    let_go(gm, inbox)
    (bar,) = gm.shown(QProgressBar, "Progress")
    assert begun.wait(60)
    until(gm, lambda: (bar.value(), bar.maximum()) == (2, 6))
    gm.click("Cancel")
    go_on.set()
    finish(gm)
    assert rows(gm, 1) == [("P0",), ("P1",), ("P2",)]
    assert gm.toast().label.text() == "Stopped after 3 files: 3 new"
