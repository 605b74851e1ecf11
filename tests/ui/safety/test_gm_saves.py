"""What a GM typed or decided outlives a save that fails."""

from contextlib import closing

import pytest
from PySide6.QtCore import Qt

from tangent_builder.library.gm.desk import DeskNotes
from tangent_builder.library.store import Library
from tangent_builder.ui.shared.campaigns.content_tab import BANNED
from tangent_builder.ui.shared.campaigns.page import edit_campaign
from tests.ui.gm.gm import choose, copied_reply, drop, finish, rows, sit_down, submit
from tests.ui.safety.test_failures import full
from tests.ui.shared.test_campaigns import press


def stored():
    with closing(Library.open()) as library:
        return library.campaigns.all()


def decisions():
    return [(each.character, each.approved, each.comment) for each in stored()[0].decisions]


@pytest.fixture
def gm(start, tmp_path):
    gm = sit_down(start())
    drop(gm, *(submit(tmp_path, name, abilities={"strength": 5}) for name in ("bo", "cy")))
    choose(gm, "Bo")
    return gm


def test_an_edited_comment_stays_and_is_saved_on_retry(gm):
    gm.fill("Comment for the player", "Old")
    gm.click("Approve")
    with full():
        gm.fill("Comment for the player", "New")
        gm.press("Return")
        assert gm.screen.review.case.rulings.rows[0].comment.text() == "New"
        choose(gm, "Cy")
        choose(gm, "Bo")
        assert "New" in copied_reply(gm)
    assert decisions() == [("bo", True, "Old")]
    gm.click("Try again")
    assert (decisions(), gm.screen.notice.isVisible()) == ([("bo", True, "New")], False)


def test_the_first_decisions_wait_and_go_with_the_next_save(gm):
    with full():
        gm.click("Approve")
        assert sorted(rows(gm)) == [("▲ Needs approval", "Cy"), ("✓ Legal", "Bo")]
        gm.answer_next_question("Cancel")
        assert not gm.window.go_home()
    assert stored() == []
    choose(gm, "Cy")
    gm.click("Refuse")
    assert decisions() == [("bo", True, ""), ("cy", False, "")]
    assert gm.screen.choice.currentText() == "My campaign"


def test_a_withdrawal_survives_a_switch_of_campaign_and_is_saved_on_leaving(gm):
    gm.click("Approve")
    with full():
        gm.click("Approve")
        gm.answer_next_question("Cancel")
        gm.screen.choice.setFocus()
        gm.press("Down")
        finish(gm)
        assert gm.screen.choice.currentText() == "My campaign"
        assert ("▲ Needs approval", "Bo") in rows(gm)
    assert gm.window.go_home()
    assert decisions() == []


def test_a_seat_in_the_party_is_saved_on_retry(gm):
    gm.screen.tabs.setCurrentWidget(gm.screen.party)
    with full():
        gm.screen.party.roster.item(1).setCheckState(Qt.CheckState.Unchecked)
    gm.click("Try again")
    assert len(DeskNotes(gm.window.library.database).load(gm.screen.queue.campaign.id).party) == 1


@pytest.mark.parametrize("exists", [False, True])
def test_the_campaign_editor_keeps_every_change_and_saves_them_on_retry(start, exists):
    gm = start()
    edit_campaign(gm.window, None)
    editor = gm.screen
    if exists:
        editor.limits.budget.setValue(120)
    ref = "species.human"
    with full():
        editor.pitch.name.selectAll()
        gm.qtbot.keyClicks(editor.pitch.name, "Rim")
        editor.limits.budget.setValue(200)
        editor.content.row(ref).setCheckState(BANNED, Qt.CheckState.Checked)
        gm.answer_next_question("Cancel")
        press(gm, "Done")
        assert (editor.isVisible(), editor.limits.budget.value()) == (True, 200)
        assert editor.content.row(ref).checkState(BANNED) is Qt.CheckState.Checked
    press(gm, "Try again")
    assert [(each.name, each.budget, each.banned) for each in stored()] == [("Rim", 200, {ref})]
    assert not editor.notice.isVisible()
