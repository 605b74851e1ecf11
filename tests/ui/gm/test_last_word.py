"""Accepting, sending back and vetoing at the desk."""

import json
import re
import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tangent_builder.cli.commands import run
from tangent_builder.exchange.campaign_file import dump_campaign, read_campaign
from tangent_builder.exchange.readings import read_character
from tangent_builder.library.handouts import handout
from tangent_builder.rules import evaluate
from tangent_builder.rules.review.lines import lines_of
from tangent_builder.ui.gm.marked_sheet import MarkedSheet
from tests.ui.gm.gm import choose, copied_reply, drop, rows, sit_down, submit

CASES = Path(__file__).parents[2] / "cases"
FAULTS = CASES / "faults"
STATUS = 5


@pytest.fixture
def gm(start):
    return sit_down(start())


def shown(gm):
    return gm.screen.review.case.name.text()


def findings(gm):
    return [row.message.text() for row in gm.screen.review.case.rulings.rows]


def test_five_players_take_one_click_each(gm, start, tmp_path):
    submit(tmp_path / "in", "ada", skills={"bp": {"melee": 200}})
    submit(tmp_path / "in", "bo", abilities={"strength": 5}, awards=[{"points": 2}])
    for name in ("cy", "di", "ed"):
        submit(tmp_path / "in", name)
    drop(gm, tmp_path / "in")
    word = gm.screen.review.case.last_word
    assert (shown(gm), word.accept.isEnabled()) == ("Ada", False)
    assert word.effect.text() == "It cannot be accepted: it breaks 2 hard rules."
    gm.click("Send back")
    assert word.effect.text() == "Accept approves 2 open findings and locks the build."
    gm.click("Accept")
    gm.fill("Note to the player", "Give him a <b>past.")
    for choice in ("Send back", "Accept", "Accept"):
        gm.click(choice)
    assert gm.toast().label.text() == "Accepted Ed. Nobody else waits."
    gm.window.close()
    again = sit_down(start())
    assert rows(again, 1, 0, STATUS) == [
        ("Ada", "✗ Illegal", "Sent back"),
        ("Cy", "✗ Illegal", "Sent back"),
        *((name, "✓ Legal", "Accepted") for name in ("Bo", "Di", "Ed")),
    ]
    choose(again, "Cy")
    assert "\n\nGive him a <b>past.\n" in copied_reply(again)
    choose(again, "Di")
    assert "past" not in copied_reply(again)
    drop(again, submit(tmp_path / "in", "cy", backstory="Born."))
    case = again.screen.review.case
    assert (case.status.text(), case.tabs.currentWidget()) == ("Resubmitted", case.changes)
    assert case.changes.shown[0][1] == [("The person", "Backstory", "", "Born.")]
    assert "past" not in copied_reply(again)


def test_a_slip_of_the_hand_can_be_undone_and_a_double_click_decides_once(gm, tmp_path):
    drop(gm, submit(tmp_path, "ada", abilities={"strength": 5}), submit(tmp_path, "bo"))
    word = gm.screen.review.case.last_word
    gm.fill("Note to the player", "Welcome")
    middle = word.accept.mapTo(gm.window, word.accept.rect().center())
    QTest.mouseDClick(gm.window.windowHandle(), Qt.MouseButton.LeftButton, pos=middle)
    assert (shown(gm), rows(gm, STATUS)) == ("Bo", [("Accepted",), ("Not reviewed",)])
    gm.click("Undo")
    assert rows(gm, 0, STATUS)[0] == ("▲ Needs approval", "Not reviewed")
    assert (shown(gm), word.note.toPlainText()) == ("Ada", "Welcome")


def test_a_line_is_vetoed_by_mouse_and_commented_on_by_keyboard(gm, tmp_path):
    drop(gm, submit(tmp_path, "ada", abilities={"strength": 2}, items=[{"id": "club"}, {"id": "helmet"}]))
    case = gm.screen.review.case
    gm.click("Helmet")
    gm.type("No hats")
    gm.click("Veto")
    assert (rows(gm), findings(gm)[0]) == ([("✗ Illegal", "Ada")], "You vetoed this: Helmet.")
    assert case.last_word.effect.text() == "It cannot be accepted: you vetoed 1 line."
    gm.press("Escape", "Home", "Return")
    gm.type("Fine")
    gm.press("Return")
    reply = copied_reply(gm)
    assert "Vetoed, so please change or remove:\n- Helmet\n  GM: No hats\n" in reply
    assert "Comments:\n- Strength +2\n  GM: Fine\n" in reply
    gm.click("✗ Helmet")
    gm.click("Veto")
    assert (rows(gm), case.sheet.comment.text()) == ([("✓ Legal", "Ada")], "No hats")


def test_what_stands_out_is_held_against_the_party(gm, tmp_path):
    shell = Path(shutil.copy(FAULTS / "mecha-shell.tangent.json", tmp_path))
    drop(gm, shell, submit(tmp_path, "ada"), submit(tmp_path, "bo"))
    first = gm.screen.review.case.sheet.view.sections[0]
    assert [cell.name for cell in first.cells] == ["DR 80; the party's median is 0; above 30 stands out"]


def test_a_rebuild_is_flagged_at_the_desk_and_by_the_command(start, tmp_path, capsys):
    def checked():
        (tmp_path / "rim.json").write_bytes(dump_campaign(handout(gm.screen.queue.campaign)))
        with pytest.raises(SystemExit):
            run(["check", str(file), "--campaign", str(tmp_path / "rim.json"), "--json"])
        (report,) = json.loads(capsys.readouterr().out)
        codes = [each["code"] for each in report["findings"] if each["severity"] != "note"]
        assert (report["verdict"], codes) == (
            case.evaluation.verdict,
            [each.code for each in case.evaluation.faults],
        )
        return rows(gm, 0, STATUS)[0], "changed-since-accepted" in codes

    def hand_in(number):
        shutil.copy(FAULTS / f"rebuilt-{number}.tangent.json", file)
        drop(gm, file)

    gm, file = start(), tmp_path / "shell.tangent.json"
    gm.window.library.campaigns.save(read_campaign(FAULTS / "rim.campaign.json"))
    case = sit_down(gm).screen.review.case
    hand_in(1)
    gm.click("Accept")
    assert checked() == (("✓ Legal", "Accepted"), False)
    hand_in(2)
    assert checked() == (("▲ Needs approval", "Changed since accepted"), True)
    assert findings(gm)[0] == "Changed since you accepted it: disadvantages, skills and species at creation."
    gm.click("Send back")
    assert checked() == (("✗ Illegal", "Sent back"), True)
    assert case.changes.shown[-1][0].startswith("Since you accepted it")
    gm.click("Unlock for a rebuild")
    assert checked()[1] is False


def test_every_line_can_be_picked_and_no_finding_speaks_to_the_player(qtbot):
    qtbot.addWidget(sheet := MarkedSheet())
    orders = re.compile(
        r"\b[Yy]our\b(?! approval)|the GM|\. (Lower|Raise|Remove|Choose|Pick|Take|Move|Give|Go|Save|Change) "
    )
    for path in sorted(CASES.glob("*/*.tangent.json")):
        if path.name.startswith(("huge", "awards-60")):
            continue
        evaluation = evaluate(read_character(path))
        sheet.show_sheet(path.name, evaluation, ())
        cells = [cell for section in sheet.view.sections for cell in section.cells]
        assert not [cell.facts for cell in cells if "your GM" in cell.facts]
        picked = {cell.source.subject for cell in cells if cell.source}
        assert {line.key for line in lines_of(evaluation) if line.amount} <= picked, path.name
        assert not [each.for_gm for each in evaluation.findings if orders.search(each.for_gm)]


def test_a_vetoed_item_is_marked_on_the_companion_that_it_was_moved_to(gm, tmp_path):
    drop(gm, submit(tmp_path, "ada", items=[{"id": "helmet"}]))
    gm.click("Helmet")
    gm.click("Veto")
    rex = {"name": "Rex", "build": {"form": "predator", "items": [{"id": "helmet"}]}}
    drop(gm, submit(tmp_path, "ada", companions=[rex]))
    assert "You vetoed this: Helmet, on Rex." in findings(gm)
    gm.screen.review.case.tabs.setCurrentIndex(0)
    gm.click("✗ Helmet")
    gm.click("Veto")
    assert not [each for each in findings(gm) if "vetoed" in each]


def test_in_a_small_window_nothing_is_cut_off_and_a_picked_line_stays_in_sight(gm, tmp_path):
    gm.window.resize(1024, 600)
    drop(gm, submit(tmp_path, "ada", items=[{"id": "helmet"}]))
    gm.click("Helmet")
    ((view, row),) = gm.on_sheet("Helmet")
    assert view.viewport().rect().contains(view.visualRect(view.model().index(row, 0)))
    assert gm.screen.tabs.cornerWidget().y() >= 0


def test_a_folder_opens_on_the_first_character_that_waits(gm, tmp_path):
    for name in ("ada", "bo"):
        submit(tmp_path / "in", name)
    drop(gm, tmp_path / "in")
    gm.click("Accept")
    drop(gm, tmp_path / "in")
    assert shown(gm) == "Bo"
