import json
from contextlib import closing
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from tangent_builder.campaign.campaign import Decision
from tangent_builder.character import edits
from tangent_builder.character.model import Character
from tangent_builder.exchange.campaign_file import dump_campaign, read_campaign
from tangent_builder.exchange.character_file import write_character
from tangent_builder.exchange.pack_file import pack_body, read_pack
from tangent_builder.library.handouts import handout
from tangent_builder.library.store import Library
from tangent_builder.rules.approvals import decision_on
from tangent_builder.ui.builder.step_list import STEPS
from tangent_builder.ui.kit.list_dialog import ListDialog
from tangent_builder.ui.shared.campaigns.content_tab import APPROVED, BANNED, ONLY, PRICE
from tangent_builder.ui.shared.campaigns.reading import HouseRulesDialog
from tests.brews import EXAMPLE
from tests.support import codes, plain
from tests.ui.player import in_library, stock

TAKE = edits.put(("features",), plain(features=[{"id": "void-born"}]).features)


def pack(bp=3, bonus=1):
    effect = {"to": "initiative", "add": bonus}
    feature = {"id": "void-born", "name": "Void Born", "category": "general", "bp": bp, "effects": [effect]}
    return {"id": "void", "name": "Void <b>pack", "features": [feature]}


@pytest.fixture
def file(tmp_path):
    def file(kind, **keys):
        path = tmp_path / f"{kind}.json"
        path.write_text(json.dumps({"format": f"tangent-{kind}", "version": 1, **keys}))
        return path

    return file


@pytest.fixture
def library():
    with closing(Library.open()) as opened:
        yield opened


def drop(player, *paths):
    player.window.files_dropped.emit(list(paths))
    QApplication.processEvents()


def press(player, name):
    (control,) = player.shown(QAbstractButton, name)
    QTest.mouseClick(control, Qt.MouseButton.LeftButton)
    QApplication.processEvents()


def listed(player):
    (dialog,) = player.shown(ListDialog)
    return dialog.sections


def test_the_gm_edits_a_campaign_and_hands_it_out(start, library, file, tmp_path):
    library.packs.save(read_pack(file("pack", **pack())))
    player = start()
    press(player, "New campaign")
    editor = player.screen
    QTest.keyClicks(editor.pitch.name, "Rim")
    editor.limits.budget.selectAll()
    QTest.keyClicks(editor.limits.budget, "175")
    QTest.keyClick(editor.limits.budget, Qt.Key.Key_Return)
    QTest.keyClick(editor.limits.caps["ability"], Qt.Key.Key_Up)
    editor.limits.strict.click()
    editor.packs.list.item(0).setCheckState(Qt.CheckState.Checked)
    QApplication.processEvents()
    QTest.keyClicks(editor.content.search, "void born")
    QTest.keyClick(editor.content.tree, Qt.Key.Key_Space)
    assert library.campaigns.all()[0].banned == {"feature.void-born"}
    editor.content.row("feature.void-born").setCheckState(APPROVED, Qt.CheckState.Checked)
    assert editor.content.row("feature.void-born").checkState(BANNED) is Qt.CheckState.Unchecked
    press(player, "Hand out…")
    (saving,) = player.shown(QFileDialog)
    saving.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "rim.campaign.json"))
    saving.accept()
    out = read_campaign(tmp_path / "rim.campaign.json")
    assert (out.name, out.budget, out.limits.ability, out.strict) == ("Rim", 175, 5, True)
    press(player, "Done")
    assert player.screen.campaign_picker.currentText() == "Rim"
    assert (out.banned, out.approved, out.book.features["void-born"].bp) == (set(), {"feature.void-born"}, 3)


def test_the_gm_allows_prices_and_undoes_and_the_desks_decisions_stay(start, library):
    player = start()
    press(player, "New campaign")
    page, content = player.screen, player.screen.content
    QTest.keyClicks(page.pitch.pitch, "Salvage <b>crews")
    decided = Decision(character="ada", seal="s", approved=True)
    key = library.campaigns.change(page.document.campaign.id, lambda now: now.deciding(decided)).id
    page.show_tab("Content")
    content.row("species.human").setCheckState(ONLY, Qt.CheckState.Checked)
    assert content.row("species.mondi").checkState(BANNED) is Qt.CheckState.PartiallyChecked
    QTest.keyClicks(content.search, "quick feature")
    content.tree.setCurrentItem(content.row("feature.quick"))
    QTest.keyClicks(content.price, "7\r")
    page.numbers.fields["ability_bp"].setValue(6)
    assert content.row("feature.quick").text(PRICE) == "7 BP ▲"
    stored = library.campaigns.load(key)
    assert (stored.book.features["quick"].bp, stored.book.numbers.ability_bp) == (7, 6)
    content.tree.setFocus()
    player.press("Ctrl+Z", "Ctrl+Z")
    stored = library.campaigns.load(key)
    assert (stored.amendments, stored.only, stored.decisions) == (((), ()), {"species.human"}, (decided,))
    press(player, "Done")
    player.click("New character")
    press(player, "Read the pitch and house rules")
    assert "Salvage <b>crews" in player.shown(HouseRulesDialog)[0].view.toPlainText()


def test_a_cap_on_power_is_typed_in_and_cleared(start, library):
    player = start()
    press(player, "New campaign")
    editor = player.screen
    editor.show_tab("Limits")
    field = editor.limits.caps["dr"]
    field.setFocus()
    assert field.text() == ""
    QTest.keyClicks(field, "25")
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert (library.campaigns.all()[0].limits.dr, library.campaigns.all()[0].limits.strike) == (25, None)
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    press(player, "Done")
    assert library.campaigns.all()[0].limits.dr is None


def test_a_campaign_keeps_its_copy_of_a_pack_until_the_gm_updates_it(start, library, file):
    player = start()
    drop(player, file("campaign", id="rim", name="Rim", packs=[pack()]), file("pack", **pack(bp=5)))
    press(player, "Edit the campaign")
    assert library.campaigns.load("rim").book.features["void-born"].bp == 3
    player.screen.show_tab("Homebrew")
    press(player, "Update from my library")
    assert library.campaigns.load("rim").book.features["void-born"].bp == 5
    player.answer_next_question("Delete for good")
    press(player, "Delete campaign…")
    assert library.campaigns.all() == []
    assert player.screen.campaign_picker.currentText() == "Core rules"


def test_a_new_character_joins_the_imported_campaign_and_can_leave_it(start, library, file):
    player = start()
    drop(player, file("campaign", name="Rim", budget=175))
    player.click("New character")
    player.fill("Name", "Kira")
    (kira,) = in_library()
    assert library.evaluation(kira.id).ledger.budget == 175
    player.screen.campaign_picker.setFocus()
    player.press("Up")
    assert (player.screen.side.left.text(), library.evaluation(kira.id).ledger.budget) == ("150", 150)
    assert player.screen.campaign_picker.hasFocus()
    player.press("Ctrl+Z")
    assert player.screen.editor.character.name == ""


def test_a_newer_campaign_shows_its_changes_and_then_their_effect_once(start, library, file, tmp_path):
    write_character(plain(name="Kira"), tmp_path / "kira.json")
    player = start()
    drop(player, tmp_path / "kira.json", file("campaign", id="rim", name="Rim", budget=175))
    assert player.screen.grid.card.campaign == "Rim"
    newer = file("campaign", id="rim", name="Rim", budget=160, banned=["skill.stealth"])
    drop(player, newer)
    assert listed(player) == {"Rules": ["Build Points 175 → 160"], "Now banned": ["Stealth (skill)"]}
    press(player, "Keep mine")
    assert library.campaigns.load("rim").budget == 175
    drop(player, newer)
    press(player, "Update")
    assert player.screen.grid.card.evaluation.ledger.budget == 160
    press(player, "Open")
    assert listed(player) == {"Standing": ["Budget 175 → 160"]}
    press(player, "Close")
    player.click("Library")
    player.click("Open")
    assert not player.shown(ListDialog)


def test_a_changed_pack_shows_its_effect_and_offers_the_new_copies(editing, library, file):
    library.packs.save(read_pack(file("pack", **pack())))
    player = editing(Character(name="Kira"))  # With no background, no free pick pays for it.
    before = player.screen.editor.evaluation
    assert [each.code for each in player.screen.editor.preview(TAKE).new_faults] == ["gm-approval"]
    player.screen.editor.apply("Take", TAKE)
    drop(player, file("pack", **pack(bp=5, bonus=2)))
    press(player, "Update")
    spent, initiative, news = before.ledger.spent, before.stat("initiative").value, listed(player)
    assert news["Changed homebrew"] == ["Void Born (feature): effects changed, bp 3 → 5"]
    assert news["Standing"] == [f"BP spent {spent + 3} → {spent + 5}"]
    assert news["Stats"] == [f"Initiative {initiative + 1} → {initiative + 2}"]
    press(player, "Update its copies")
    assert in_library()[0].homebrew["features"][0]["bp"] == 5


def test_a_character_stays_whole_without_its_pack(editing, library, file):
    library.packs.save(read_pack(file("pack", **pack())))
    player = editing(plain(name="Kira"))
    player.screen.editor.apply("Take", TAKE)
    spent = player.screen.editor.evaluation.ledger.spent
    player.click("Library")
    library.packs.delete("void")
    player.click("Open")
    player.screen.editor.apply("Drop", edits.put(("features",), ()))
    assert not in_library()[0].homebrew
    player.screen.editor.apply("Take", TAKE)
    whole = library.evaluation(in_library()[0].id)
    assert whole.ledger.spent == spent
    assert "unknown-id" not in codes(whole)


def test_an_approval_reaches_the_player_in_the_next_handout(start, library, file, tmp_path):
    rim = library.campaigns.save(read_campaign(file("campaign", id="rim", name="Rim")))
    (kira,) = stock(plain(name="Kira", abilities={"agility": 6}))
    library.assign(kira.id, "rim")
    judged = library.evaluation(kira.id)
    finding = next(each for each in judged.findings if each.code == "ability-max")
    ruled = replace(rim, decisions=(decision_on(judged, finding, True, "Just this once"),))
    (tmp_path / "next.json").write_bytes(dump_campaign(handout(ruled)))
    player = start()
    player.click("Open")
    drop(player, tmp_path / "next.json")
    press(player, "Update")
    rows = [row.message.text() for row in player.screen.findings.rows]
    assert "Agility is bought to +6; the suggested maximum is +4.\n✓ Approved by the GM." in rows


def test_a_file_is_judged_by_the_chosen_campaign(start, library, file, tmp_path):
    library.campaigns.save(read_campaign(file("campaign", name="Rim", budget=175)))
    write_character(plain(name="Kira"), tmp_path / "kira.json")
    player = start(tmp_path / "kira.json")
    player.screen.campaign_picker.setFocus()
    player.press("Down")
    assert "of 175 BP" in player.screen.report.summary.text()
    player.click("Add to library")
    assert library.evaluation(in_library()[0].id).ledger.budget == 175


def test_a_broken_campaign_is_named_and_the_rest_come_in(start, library, file):
    player = start()
    drop(player, file("campaign", banned=["feature.nothing"]), file("pack", **pack()))
    message = player.read_message()
    assert "campaign.json: banned[0]" in message
    assert "1 other was" in message
    assert (library.campaigns.all(), len(library.packs.all())) == ([], 1)


def test_finishing_a_build_carries_the_campaigns_homebrew_and_is_one_undo(start, file):
    player = start()
    drop(player, file("campaign", name="Rim", budget=175, banned=["species.human"], packs=[pack()]))
    player.click("New character")
    editor = player.screen.editor
    editor.apply("Take", TAKE)
    press(player, "Finish my build")
    press(player, "Accept")
    assert editor.evaluation.verdict == "legal"
    assert editor.evaluation.ledger.spent > 165
    assert editor.character.homebrew["features"][0]["id"] == "void-born"
    editor.undo_stack.undo()
    assert editor.character.species is None


@pytest.mark.trial
def test_every_step_shows_a_homebrew_character_after_it_leaves_its_campaign(start, library, file):
    example = pack_body(read_pack(EXAMPLE))
    player = start()
    drop(player, file("campaign", name="Rim", packs=[example]))
    player.click("New character")
    species = example["species"][0]
    player.screen.editor.apply("Choose", edits.set_background("species", species["id"]))
    player.screen.campaign_picker.setFocus()
    player.press("Up")
    for step in STEPS:
        player.step(step.id)
    assert "gm-approval" in codes(player.screen.editor.evaluation)
    assert "unknown-id" not in codes(player.screen.editor.evaluation)
    player.click("Library")
    assert player.screen.grid.card.backgrounds == (species["name"],)
