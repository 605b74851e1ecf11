"""The soldier has spent all 152 BP: Agility 4, Tactics 6, four steps of Vitality and Nightmares (2)."""

from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QListView, QMenu

from tangent_builder.campaign.campaign import core_campaign
from tangent_builder.campaign.homebrew import offering
from tangent_builder.character import edits
from tangent_builder.character.model import Character
from tangent_builder.exchange.character_file import write_character
from tangent_builder.exchange.readings import read_character
from tangent_builder.play.state import PlayState
from tangent_builder.reports.changes import effects
from tangent_builder.rulebook.schema.pack import Pack
from tangent_builder.rules import evaluate
from tangent_builder.rules.awards import add_award
from tangent_builder.ui.builder.advancement.award_form import CorrectionDialog
from tangent_builder.ui.builder.advancement.debt import owed
from tangent_builder.ui.builder.step_list import STEPS
from tangent_builder.ui.builder.steps.background.text import details_of
from tangent_builder.ui.builder.steps.skills.model import NAME, SkillModel
from tangent_builder.ui.shared.editor import Editor
from tests.support import case, plain
from tests.ui.builder.steps.driving import open_taken
from tests.ui.player import in_library

TACTICS = {"skills": {"bp": {"tactics": 1}}}
AWARDS = [
    {
        "points": 7,
        "date": "2027-01-31",
        "reason": "<b>Dock",
        "spent": {"abilities": {"agility": 1}, **TACTICS},
    },
    {"points": 3, "spent": {"vitality": 1, "removed": {"disadvantages": [{"id": "nightmares", "bp": 2}]}}},
    {"points": 2, "spent": TACTICS},
]


@pytest.fixture
def veteran():
    return Character.model_validate(case("soldier").model_dump(by_alias=True) | {"awards": AWARDS})


def record(player, points, verb="Record award"):
    player.step("advancement")
    player.fill("Points", str(points))
    player.click(verb)


def rows(player):
    ledger = player.step("advancement").ledger
    items = map(ledger.topLevelItem, range(ledger.topLevelItemCount()))
    return [(item.text(0).strip(" ▶"), item.text(2), item.text(3)) for item in items]


def highlight(player, start):
    row = next(row for row, cells in enumerate(rows(player)) if cells[0].startswith(start))
    player.screen.page.tabs.setCurrentIndex(1)
    player.click_row(player.screen.page.ledger, row)


def choose_stage(player, stage):
    chooser = player.screen.stage_bar.chooser
    while chooser.currentIndex() != stage:
        QTest.keyClick(chooser, Qt.Key.Key_Up if stage < chooser.currentIndex() else Qt.Key.Key_Down)


def skill_cell(model, skill, column=NAME):
    row = next(row for row, item in enumerate(model.items) if getattr(item, "id", "") == skill)
    return model.cell(model.index(row, column))


def test_an_award_ends_creation_and_is_spent_in_the_same_steps(editing):
    player = editing(case("soldier"))
    assert player.screen.stage_bar.isHidden()
    player.step("review")
    player.click("Finish creation…")
    record(player, 7, "Finish creation and record it")
    assert player.screen.stage_bar.chooser.currentText() == "Award 1 of 1"
    player.step("abilities")
    player.click("Raise Agility bought")
    assert not player.shown(QAbstractButton, "Raise Agility bought")[0].isEnabled()
    assert (player.screen.side.left.text(), player.screen.side._unit.text()) == ("2", "points available")
    (saved,) = in_library()
    assert (saved.abilities["agility"], saved.awards[0].spent.abilities) == (4, {"agility": 1})
    record(player, 5)
    assert player.step("abilities").scores["abilities", "agility"].stepper.more.isEnabled()


def test_a_revival_is_paid_from_awards_and_undo_owes_it_again(editing, veteran):
    player = editing(veteran)
    play, key = player.window.library.play, player.screen.stored_id()
    play.save(key, PlayState(owed=5).model_dump_json())

    def standing():
        return owed(player.window, player.screen.editor), player.screen.side.left.text()

    record(player, 3)
    assert standing() == (2, "2")
    record(player, 6)
    assert standing() == (0, "6") and player.screen.page.repay.isHidden()
    assert in_library()[0].awards[-1].reason == "6 earned, less 2 for revival"
    player.press("Ctrl+Z")
    assert standing() == (2, "2") and "2 points owed" in player.screen.page.repay.text()
    player.screen.page.repay.click()
    record(player, 1)
    assert standing() == (2, "3")
    page = player.screen.page
    highlight(player, f"Award {player.screen.editor.last_stage - 1}")
    player.shown(QAbstractButton, "Remove")[0].menu().actions()[1].trigger()
    assert standing() == (5, "3") and "5 points owed" in page.repay.text()


def test_an_award_lists_what_can_be_raised_and_one_click_raises_it(editing):
    player = editing(plain(skills={"species": {"melee": 10}, "bp": {"melee": 1}}, vitality=12))
    left = player.screen.editor.evaluation.ledger.left
    player.screen.editor.apply_to_record("Spend", add_award(-left), stage=1)
    record(player, 5)
    player.window.showNormal()
    player.window.resize(1024, 600)
    player.settle()
    view = player.screen.page.raises
    assert player.window.height() == 600 and view.isVisible()

    def listed():
        return {item.name: view.raises.words(item) for item in view.raises.items if not isinstance(item, str)}

    before = listed()
    assert before["Melee"][0].startswith("Rank 12, Melee 11 → 12")
    assert (before["Melee"][1], before["Agility"][1]) == ("Raise · free", "Raise · 5 points")
    row = next(at for at, item in enumerate(view.raises.items) if getattr(item, "name", "") == "Reflex")
    view.scrollTo(view.raises.index(row))
    box = view.visualRect(view.raises.index(row))
    for _ in range(2):
        QTest.mouseClick(
            view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(box.right() - 40, box.center().y())
        )
    assert in_library()[0].awards[1].spent.checks == {"reflex": 1}
    assert list(listed()) == list(before)
    assert (listed()["Reflex"][1], listed()["Agility"][0]) == ("✓ Raised", "Too few points are left")
    player.screen.editor.apply("Raise", edits.set_check("might", 1))
    assert not {"Reflex", "Agility"} & listed().keys()


def test_a_preset_fills_in_points_and_reason(editing):
    form = editing(case("soldier")).step("advancement").form
    QTest.keyClicks(form.kind, "Chap")
    assert (form.points.value(), form.reason.text()) == (5, "Chapter completed")


def test_the_ledger_keeps_a_running_balance(editing, veteran):
    listed = rows(editing(veteran))
    assert listed[:5] == [
        ("Creation", "+152", "152"),
        ("The starting build", "-152", "0"),
        ("Award 1 · 2027-01-31 · <b>Dock", "+7", "7"),
        ("Agility +1", "-5", "2"),
        ("Tactics +1", "-1", "1"),
    ]
    assert [balance for _, _, balance in listed[5:]] == ["4", "3", "1", "3", "2"]


def test_buying_off_shows_its_price_and_takes_it(editing):
    player = editing(case("soldier"))
    record(player, 3, "Finish creation and record it")
    open_taken(player.step("disadvantages").picker, 0)
    player.click("Buy off · 2 BP")
    assert player.screen.side.left.text() == "1"


def test_a_correction_judges_the_later_awards_again_and_links_to_them(editing, veteran):
    player = editing(veteran)
    highlight(player, "Award 1")
    player.click("Correct…")
    (dialog,) = player.shown(CorrectionDialog)
    QTest.keyClicks(dialog.form.points.spin, "5")
    player.click("Save")
    # 5 - 6 = -1, then -1 + 3 - 3 = -1, then -1 + 2 - 1 = 0.
    faults = [row for row in player.screen.findings.rows if row.finding.code == "over-budget"]
    assert ([row.finding.stage for row in faults], player.screen.side.left.text()) == ([1, 2], "0")
    QTest.keyClick(faults[0], Qt.Key.Key_Return)
    assert player.screen.stage_bar.chooser.currentText() == "Award 1 of 3"
    player.click("Go to award 2")
    assert player.screen.editor.stage == 2


def test_undo_restores_the_record_and_the_stage(editing, veteran):
    player = editing(veteran)
    before = in_library()
    choose_stage(player, 1)
    player.step("abilities")
    player.click("Lower Agility bought")
    player.click("Back to the latest")
    assert (player.screen.side.left.text(), len(in_library()[0].awards)) == ("7", 3)
    player.press("Ctrl+Z")
    assert (in_library(), player.screen.editor.stage) == (before, 1)


def test_what_is_set_at_creation_says_so_and_leads_there(editing, veteran):
    player = editing(veteran)
    box = player.step("abilities").lacks["strength"]
    box.click()
    assert not box.isChecked() and "set at creation" in player.toast().label.text()
    player.click("Go to creation")
    box.click()
    (saved,) = in_library()
    assert (saved.non_abilities, saved.awards) == (("strength",), veteran.awards)


@pytest.mark.parametrize(("choice", "left"), [(0, "0"), (1, "1")])
def test_an_award_is_removed_with_or_without_its_purchases(editing, veteran, choice, left):
    player = editing(veteran)
    highlight(player, "Award 3")
    player.screen.page.findChild(QMenu).actions()[choice].trigger()
    assert (len(in_library()[0].awards), player.screen.side.left.text()) == (2, left)


def test_an_export_from_an_earlier_stage_is_of_that_stage_unless_asked(editing, veteran, tmp_path):
    player = editing(veteran)
    choose_stage(player, 0)
    player.command("Export character…").trigger()
    player.choose_file(tmp_path / "then.tangent.json")
    assert player.toast().label.text() == "Exported then.tangent.json, as it was created"
    player.command("Export character…").trigger()
    player.choose_file(tmp_path / "all.tangent.json", "Tangent character, with every award (*.tangent.json)")
    highlight(player, "Award 1")
    player.click("PDF of this stage…")
    player.choose_file(tmp_path / "out.pdf")
    for name, awards in (("then.tangent.json", 0), ("out.pdf", 1), ("all.tangent.json", None)):
        assert read_character(tmp_path / name).awards == veteran.awards[:awards]
    printed = "".join(page.extract_text() for page in PdfReader(tmp_path / "out.pdf").pages)
    assert "Dock" in printed and "Nightmares" in printed and "bought off" not in printed


@pytest.mark.trial
def test_every_step_can_be_browsed_at_every_stage(editing, veteran):
    player = editing(veteran)
    for stage in (3, 0):
        choose_stage(player, stage)
        for step in STEPS:
            for view in player.step(step.id).findChildren(QListView):
                view.setCurrentIndex(view.model().index(2, 0))
    assert in_library()[0].awards == veteran.awards


def test_points_are_spent_for_the_player_on_the_stage_shown(editing, veteran):
    player = editing(veteran)
    player.click("Spend my points")
    player.click("Accept")
    assert (player.screen.side.left.text(), in_library()[0].awards[:2]) == ("0", veteran.awards[:2])


def test_unchanged_rules_are_no_news_to_a_character_with_awards(veteran):
    assert not any(effects(evaluate(veteran), core_campaign()).values())


def test_a_duplicate_keeps_every_award(editing, veteran):
    editing(veteran).press("Ctrl+D")
    assert [each.awards for each in in_library()] == [veteran.awards] * 2


def test_a_file_is_viewed_at_any_stage_and_added_whole(start, veteran, tmp_path):
    write_character(veteran, tmp_path / "in.tangent.json")
    player = start(tmp_path / "in.tangent.json")
    QTest.keyClick(player.screen.stage_chooser, Qt.Key.Key_Home)
    assert player.screen.subject().character.abilities["agility"] == 4
    player.click("Add to library")
    assert in_library()[0].awards == veteran.awards


def test_a_ready_made_copy_keeps_every_award(start, veteran, monkeypatch):
    monkeypatch.setattr("tangent_builder.ui.shared.shelves.ready_made", lambda: [veteran])
    player = start()
    player.shelf(1)
    player.screen.grid.setFocus()
    player.press("Return")
    assert in_library()[0].awards == veteran.awards


def test_a_skill_that_has_had_its_step_is_marked(qapp, veteran):
    editor = Editor(veteran, core_campaign())
    model = SkillModel(editor)
    assert skill_cell(model, "tactics").text == "↑ Tactics"
    editor.apply("Lower", edits.set_ranks("bp", "tactics", 7))
    model.refresh()
    assert skill_cell(model, "tactics").text == "Tactics"


def test_a_banned_skill_is_dimmed_and_says_why(qapp):
    model = SkillModel(Editor(Character(), replace(core_campaign(), bans=frozenset({"skill.melee"}))))
    assert skill_cell(model, "melee")[:2] == ("Melee (banned)", "muted")


def test_a_background_of_ones_own_warns_before_it_is_chosen(qapp):
    origin = (
        core_campaign().book.backgrounds["origin"]["urban"].model_copy(update={"id": "reef", "name": "Reef"})
    )
    campaign = offering(core_campaign(), [Pack(id="mine", name="Mine", origins=(origin,))])
    assert "no campaign in force" in details_of(Editor(plain(), campaign), "origin", origin).html


def test_a_hard_fault_of_creation_leads_there_and_is_not_mended_in_an_award(editing):
    player = editing(plain(disadvantages=[{"id": "unlucky", "bp": 4}], awards=[{"points": 3}]))

    def row():
        player.qtbot.waitUntil(lambda: any("Unlucky" in each.message.text() for each in findings.rows))
        return next(each for each in findings.rows if "Unlucky" in each.message.text())

    findings, editor = player.screen.findings, player.screen.editor
    assert row().message.text().startswith("At creation: ")
    assert not any(each.isVisible() for each in row().fixes)
    QTest.mouseClick(row(), Qt.MouseButton.LeftButton, pos=QPoint(30, 8))
    player.qtbot.waitUntil(lambda: any(each.isVisible() for each in row().fixes))
    next(each for each in row().fixes if "Minor" in each.text()).click()
    assert [each.bp for each in editor.record.disadvantages] == [3]
    assert not editor.record.awards[0].spent.disadvantages
