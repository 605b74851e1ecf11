"""The step for companions and vehicles, used as a player does."""

import subprocess
import sys
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tangent_builder.campaign.campaign import core_campaign
from tests.rules.companions.owners import FIGHTER, HOUND, MULE, ace, handler, ranks
from tests.support import features, plain
from tests.ui.builder.steps.driving import click, find, open_taken, pick, taken, type_over
from tests.ui.player import pick_row

FREE = {"chassis": "biological"}


def dialog_of(page, button):
    click(button)
    (dialog,) = (each for each in page.window().findChildren(QDialog) if each.isVisible())
    return dialog


def click_row(view, row):
    index = view.model().index(row, 0)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())


def add_ready(page, kind, name):
    dialog = dialog_of(page, (page.add if page.roster.isVisible() else page.first)[kind])
    dialog.tabs.setCurrentIndex(1)
    find(dialog.browser, name)
    click(dialog.add)


def tab(page, key):
    page.show_tab(key)
    return page.tab


def budgets(page):
    return {each.taken.name: each.budget for each in page.editor.latest.companions}


def fitted(parts):
    items = map(parts.fitted.topLevelItem, range(parts.fitted.topLevelItemCount()))
    return [(item.text(0), item.text(1)) for item in items]


def test_two_clicks_give_a_whole_companion_and_its_rank_in_one_step(open_step):
    page = open_step("companions")
    assert "needs the feature Companion" in page.sources["companion"].text()
    dialog = dialog_of(page, page.first["companion"])
    click_row(dialog.forms, dialog.forms.keys.index("heavy-beast"))
    click_row(dialog.functions, dialog.functions.keys.index("guardian"))
    assert "40 of 40 BP" in dialog.details.toPlainText()
    assert "Charisma" in dialog.take_rank.text()
    assert "needs the GM's approval" in dialog.details.toPlainText()
    click(dialog.add)
    owner = page.editor.character
    (beast,) = owner.companions
    assert beast.id and (beast.build.form, beast.build.function) == ("heavy-beast", "guardian")
    assert [(each.id, each.choice) for each in owner.features] == [("companion", "Heavy Beast")]
    assert owner.abilities == {"charisma": 1} and page.figures.left.text() == "0 BP left"
    page.editor.undo_stack.undo()
    assert page.editor.character == plain() and page.first["companion"].isVisible()


def test_the_rank_can_be_declined_and_the_finding_offers_it_again(open_step):
    page = open_step("companions", abilities={"charisma": 1})
    dialog = dialog_of(page, page.first["companion"])
    dialog.take_rank.click()
    click(dialog.add)
    assert page.figures.left.text() == "40 BP over" and not page.editor.character.features
    click(page.overview.findings.rows[0].fixes[0])
    assert budgets(page) == {"Predator": 40}


def test_an_idle_rank_names_the_new_one_and_the_first_keeps_its_own(open_step):
    first = [{"name": "Rex", "build": HOUND}]
    page = open_step("companions", features=ranks("dog", "Eye"), companions=first)
    add_ready(page, "companion", "Spy Drone")
    assert budgets(page) == {"Rex": 40, "Eye": 40} and len(page.editor.character.features) == 2


def test_renaming_survives_an_empty_field_and_a_name_that_is_taken(open_step):
    drones = [{"name": name, "build": HOUND} for name in ("Drone", "Drone 2")]
    awards = [{"points": 9, "spent": {"features": ranks("Drone 2")}}]
    page = open_step("companions", features=ranks("Drone", "Drone 2"), companions=drones, awards=awards)
    click_row(page.roster, 1)
    name = page.overview.name
    name.input.setFocus()
    for _ in "Drone 2":
        QTest.keyClick(name.input, Qt.Key.Key_Backspace)
    assert name.text() == "" and "needs a name" in name.notice.text()
    QTest.keyClicks(name.input, "Drone B")
    assert budgets(page) == {"Drone": 40, "Drone B": 80} and name.notice.isHidden()
    assert page.editor.record.awards[0].spent.features[0].choice == "Drone B"
    page.editor.undo_stack.setIndex(0)
    assert budgets(page) == {"Drone": 40, "Drone 2": 80} and name.text() == "Drone 2"


def test_the_player_picks_which_is_bonded(open_step):
    pair = [{"name": name, "build": HOUND} for name in "AB"]
    page = open_step("companions", features=[*ranks("A", "B"), *features("familiar")], companions=pair)
    assert page.overview.bonded.isChecked() and budgets(page) == {"A": 60, "B": 40}
    click_row(page.roster, 1)
    page.overview.bonded.click()
    assert budgets(page) == {"A": 40, "B": 60} and page.roster.currentRow() == 1


def test_one_that_is_only_a_name_is_built_and_keeps_its_notes(open_step):
    page = open_step("companions", features=ranks("Rex"), companions=[{"name": "Rex", "notes": "Bites"}])
    dialog = dialog_of(page, page.overview.build)
    assert dialog.take_rank.isHidden()
    click(dialog.free)
    (rex,) = page.editor.character.companions
    assert (rex.name, rex.notes, rex.build.chassis) == ("Rex", "Bites", "biological")
    assert page.tab.choices.isVisible()


def test_a_free_build_is_bought_at_a_companions_prices(open_step):
    page = open_step("companions", handler(FREE))
    spent = page.editor.evaluation.ledger.spent
    body = tab(page, "body")
    click(body.scores["abilities", "strength"].stepper.more)  # 4
    pick(body.choices.boxes["size"], "large")  # 2
    click(body.pools["health"].stepper.more)  # 1
    skills = tab(page, "skills")
    type_over(skills.search, "Stealth", enter=True)
    QTest.keyClicks(skills.table, "+++++")  # 4
    picker = tab(page, "features").picker
    assert "/companion" not in picker.offers
    find(picker.browser, "Scent")
    click(picker.take)  # 2
    parts = tab(page, "parts")
    find(parts.picker.browser, "Acid Touch")
    assert "Costs 4 BP · 23 left" in parts.picker.browser.details.toPlainText()
    click(parts.picker.take)
    dialog = dialog_of(page, parts.custom)
    type_over(dialog.name, "Ink")
    type_over(dialog.price, "3", enter=True)
    assert [row[:2] for row in taken(parts.picker)] == [("Acid Touch", "4 BP"), ("▲ Ink", "3 BP")]
    open_taken(parts.picker, 1)
    type_over(dialog_of(page, parts.custom).price, "5", enter=True)
    assert page.figures.left.text() == "18 BP left" and page.editor.evaluation.ledger.spent == spent
    assert "Acid Touch" in [line[0] for line in tab(page, "overview").attacks.shown]


def test_a_choice_shows_what_it_would_change_before_it_is_made(open_step):
    page = open_step("companions", handler(FREE))
    choices = tab(page, "body").choices
    box = choices.boxes["form"]
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(list(box.options).index("predator"), 0))
    assert "Costs 15 BP · 25 left" in choices.details.toPlainText()
    assert "Agility\n0\n1" in choices.details.toPlainText()
    box.hidePopup()
    assert "Costs" not in choices.details.toPlainText() and not page.editor.undo_stack.count()


def test_undoing_the_only_one_while_a_choice_has_the_focus_empties_the_step(open_step):
    page = open_step("companions")
    click(dialog_of(page, page.first["companion"]).free)
    page.tab.choices.boxes["chassis"].showPopup()
    page.editor.undo_stack.undo()
    assert page.first["companion"].isVisible() and not page.roster.isVisible()


def test_its_gear_rests_on_its_owners_wealth(open_step):
    page = open_step("companions", handler(HOUND))
    shop = tab(page, "items").shop
    find(shop, "Gauntlet")
    assert "Within Wealth" in shop.details.toPlainText()
    click(shop.take)
    owner = page.editor.character
    assert [each.id for each in owner.companions[0].build.items] == ["gauntlet"] and not owner.items


def test_bans_are_marked(open_step):
    campaign = replace(core_campaign(), bans=frozenset({"part.venom", "form.predator", "vehicle-part.ecm"}))
    page = open_step("companions", handler(FREE), campaign)
    assert "(banned)" in tab(page, "body").choices.boxes["form"].options["predator"]
    assert "Banned" in find(tab(page, "parts").picker.browser, "Venom").look.remark
    assert "narrative" in find(page.tab.picker.browser, "Webbing").look.price
    add_ready(page, "vehicle", "Skimmer")
    browser = tab(page, "fitting").browser
    browser.select("ecm")
    assert "Banned" in browser.current.look.remark


def test_unknown_ids_are_shown_and_outlive_other_edits(open_step):
    page = open_step("companions", ace(MULE | {"frame": "gone", "weapons": ["zapper"]}))
    hull = tab(page, "hull")
    assert hull.choices.boxes["frame"].currentText() == "gone"
    click(hull.passengers.stepper.more)
    parts = tab(page, "fitting")
    find(parts.browser, "Vulcan Minigun")
    click(parts.take)
    design = page.editor.character.companions[0].design
    assert (design.frame, design.weapons) == ("gone", ("zapper", "vulcan-minigun"))
    click_row(parts.fitted, fitted(parts).index(("✗ zapper", "")))
    click(parts.remove)
    assert page.editor.character.companions[0].design.weapons == ("vulcan-minigun",)


def test_a_vehicle_is_worked_out_as_it_is_designed(open_step):
    page = open_step("companions")
    click(dialog_of(page, page.first["vehicle"]).free)
    pick(page.tab.choices.boxes["size"], "large")
    parts = tab(page, "fitting")
    plate = find(parts.browser, "Industrial Steel Plate").look
    assert (plate.price, plate.remark) == ("2 mounts", "DR 10")
    click(parts.take)
    assert "Needs Tech Level" in find(parts.browser, "Nova Cannon").look.remark
    assert find(parts.browser, "Pulse Laser Battery").look.remark.startswith("4d8")
    click(parts.take)
    for drive in ("Standard Wheels", "Vectored Thrust"):
        find(parts.browser, drive)
        click(parts.take)
    assert page.editor.character.companions[0].design.drives == ("vectored-thrust", "standard-wheels")
    assert page.figures.mounts.segments == {"armor": 2, "weapon": 1, "crew": 1}
    assert page.figures.left.text() == "6 mounts left"
    assert page.figures.row.figures.items() >= {"Structure": "100", "DR": "10", "Crew": "2"}.items()
    assert "4d8" in tab(page, "overview").attacks.shown[0][1]


def test_a_refit_frees_mounts_and_leaves_with_its_part(open_step):
    page = open_step("companions", ace(FIGHTER))
    parts = tab(page, "fitting")
    find(parts.browser, "Industrial Steel Plate")
    pick(parts.refit, "integrated")
    assert ("Industrial Steel Plate (Integrated)", "0") in fitted(parts)
    click(parts.remove)
    design = page.editor.character.companions[0].design
    assert not design.armor and not design.refits


def test_a_core_makes_an_automaton_with_skills(open_step):
    page = open_step("companions", ace(FIGHTER))
    hull = tab(page, "hull")
    pick(hull.choices.boxes["processor"], "basic-logic")
    assert page.figures.row.figures["Crew"] == "0" and "heavy-energy" in hull.skills
    click(hull.skills["piloting"].stepper.more)
    pick_row(hull.add_skill, list(hull.add_skill.options).index("stealth"))
    assert page.editor.character.companions[0].design.skills == {"piloting": 1, "stealth": 1}
    pick(hull.choices.boxes["processor"], None)
    assert not page.editor.character.companions[0].design.skills


def test_a_finding_and_an_undo_lead_to_the_one_that_they_are_about(editing):
    listed = [{"name": "Rex", "build": HOUND}, {"name": "Mule", "kind": "vehicle", "design": MULE}]
    listed[1]["design"] = MULE | {"weapons": ["nova-cannon"]}
    player = editing(plain(features=ranks("Rex"), companions=listed))
    row = next(each for each in player.screen.findings.rows if "Nova Cannon needs" in each.message.text())
    QTest.mouseClick(row, Qt.MouseButton.LeftButton)
    page = player.screen.page
    assert page.roster.currentRow() == 1 and QApplication.focusWidget() is page.tab.fitted
    player.press("Delete")
    assert not page.editor.character.companions[1].design.weapons
    player.click_row(page.roster, 0)
    player.press("Ctrl+Z")
    assert page.roster.currentRow() == 1
    player.step("review")
    assert player.cell("Rex").text.endswith("40 of 40 BP")


def test_an_earlier_stage_shows_them_as_they_are_today(open_step):
    page = open_step("companions", handler(FREE, awards=[{"points": 9, "spent": {"features": ranks("Rex")}}]))
    assert page.stage_note.isHidden()
    page.editor.go_to_stage(0)
    click(tab(page, "body").scores["abilities", "agility"].stepper.more)
    assert page.stage_note.isVisible() and page.figures.left.text() == "76 BP left"
    add_ready(page, "companion", "Fenris")
    assert page.editor.stage == 0 and len(page.editor.character.features) == 1
    assert budgets(page) == {"Rex": 80, "Fenris": 40}


def test_the_builder_opens_without_loading_the_step():
    code = "import sys, tangent_builder.ui.builder.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "builder.step_list" in loaded
    assert not any(part in loaded for part in ("steps.companions", "steps.review", "planning.finish"))
