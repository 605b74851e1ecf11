"""Faults that other builders are known for, each tried from the window to the file."""

import json
from contextlib import closing

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel, QTabBar, QWidget

from tangent_builder.bundled import RESOURCES
from tangent_builder.character.model import Character
from tangent_builder.cli.commands import run
from tangent_builder.exchange.character_file import write_character
from tangent_builder.exchange.readings import read_character
from tangent_builder.library.store import Library
from tangent_builder.ui.builder.pickers.browser import Browser
from tangent_builder.ui.builder.pickers.perk_picker import PerkPicker
from tangent_builder.ui.builder.step_list import STEPS
from tangent_builder.ui.builder.steps.property.inventory import Inventory
from tangent_builder.ui.kit.widgets import SearchField
from tests.brews import knack, pack
from tests.support import case, case_path, features, plain
from tests.ui.play.controls import figure, forecast, latest, ready
from tests.ui.player import in_library, pick_text

MARKUP = "Salt & Iron <b>x"
TRAINED = {"abilities": {"agility": 1}, "skills": {"bp": {"ballistic": 5}}}


def take(player, step, name):
    player.step(step)
    for bar in player.shown(QTabBar):
        bar.setCurrentIndex(0)
    player.press("Ctrl+F", "Ctrl+A")
    player.type(name)
    player.press("Return")


def spent(player):
    return int(player.screen.side.spent.text().split()[0])


def reopened(player, start):
    player.window.close()
    player = start()
    player.click("Open")
    return player


def exported(player, path, command="Export PDF…"):
    player.command(command).trigger()
    player.choose_file(path)
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


@pytest.mark.parametrize("order", [1, -1])
def test_the_total_is_the_same_whether_the_faction_or_the_features_come_first(editing, order):
    player = editing(plain(**TRAINED))
    moves = [("features", "Dodge"), ("features", "Combat Reflexes"), ("faction", "Military")]
    for step, name in moves[::order]:
        take(player, step, name)
    assert (in_library()[0].faction, len(in_library()[0].features)) == ("military", 2)
    # Human 10, Agility 5 and five ranks. The Military's two free picks pay for the features.
    assert spent(player) == 20


def test_going_back_to_a_species_leaves_nothing_of_the_other(editing):
    def shown():
        return spent(player), {key: tile.toolTip() for key, tile in player.screen.side.tiles.items()}

    player = editing(plain(species="dwerg"))
    first, fresh = player.screen.editor.record, shown()
    for _ in range(3):
        take(player, "species", "Praeti")
        assert shown() != fresh
        take(player, "species", "Dwerg")
        assert (shown(), in_library()) == (fresh, [first])


def test_a_discount_ends_with_its_occupation_after_a_restart(editing, start):
    player = editing(plain(occupation="soldier", species=None, faction=None, **TRAINED))
    take(player, "features", "Dodge")
    player = reopened(player, start)
    assert spent(player) == 10 + 2  # Agility and five ranks, and the feature.
    take(player, "occupation", "Scholar")
    assert spent(player) == 10 + 3


def test_the_window_the_sheet_and_the_command_keep_one_ledger(editing, tmp_path, capsys):
    player = editing(case("soldier"))
    assert spent(player) == 152
    assert "budget 152 spent 152 left 0" in exported(player, tmp_path / "sheet.pdf").lower()
    for path in (tmp_path / "sheet.pdf", case_path("soldier")):
        with pytest.raises(SystemExit):
            run(["show", str(path), "--json"])
        shown = json.loads(capsys.readouterr().out)
        assert (shown["spent"], shown["costs"]["skills"]) == (152, 53)


def test_a_file_with_strength_6_keeps_it_and_says_so(start, tmp_path):
    write_character(plain(abilities={"strength": 6}), path := tmp_path / "strong.tangent.json")
    player = start()
    player.press("Ctrl+I")
    player.choose_file(path)
    player.click("Open")
    page = player.step("abilities")
    assert page.scores["abilities", "strength"].stepper.value() == 6
    assert any("Strength" in row.message.text() for row in player.screen.findings.rows)
    player.click("Raise Agility bought")
    assert in_library()[0].abilities == {"strength": 6, "agility": 1}


def test_a_pack_that_is_removed_and_added_back_loses_nothing(editing, start):
    brew = pack(id="brew", name="Brew", features=[knack()])
    with closing(Library.open()) as library:
        library.packs.save(brew)
        player = editing(plain())
        take(player, "features", "Knack")
        (held,) = in_library()
        library.packs.delete("brew")
        player = reopened(player, start)
        player.fill("Name", "Kira")
        library.packs.save(brew)
    player = reopened(player, start)
    assert [each.id for each in held.features] == ["knack"]
    assert player.screen.editor.record == held.model_copy(update={"name": "Kira"})


@pytest.mark.trial
def test_whatever_is_removed_comes_back_whole_with_one_undo(editing):
    adept = read_character(RESOURCES / "samples" / "2-adept.tangent.json")
    implant = {"augmentations": [{"id": "cybersnake", "location": "left-arm"}]}
    player = editing(Character.model_validate(adept.model_dump(by_alias=True) | implant))
    first, bp, changed = player.screen.editor.record, spent(player), set()

    def undo():
        record = player.screen.editor.record
        changed.update(key for key, value in record if value != getattr(first, key))
        player.press("Ctrl+Z")
        assert (in_library(), spent(player)) == ([first], bp)

    for step in ("origin", "disadvantages", "features", "augmentations", "property", "powers"):
        player.step(step)
        bars = player.shown(QTabBar)
        for tab in range(bars[0].count() if bars else 1):
            for bar in bars[:1]:
                bar.setCurrentIndex(tab)
            player.settle()
            for picker in player.shown(PerkPicker):
                picker.held.bring_forward()
                taken = picker.taken
                for row in range(min(taken.topLevelItemCount(), 3)):
                    taken.setFocus()
                    taken.setCurrentItem(taken.topLevelItem(row))
                    player.press("Delete")
                    undo()
            if step == "powers" and tab == 1:
                player.press("Ctrl+F")
                player.type("Force Missile")
            for browser in player.shown(Inventory):
                browser.select("0")
            for each in filter(player.screen.page.isAncestorOf, player.shown(QAbstractButton, "Remove")):
                each.click()
                undo()
    assert changed >= {"traits", "disadvantages", "features", "augmentations", "items", "invocations"}


def test_the_window_names_both_halves_of_an_either(editing):
    player = editing(plain(abilities={"strength": 2}, skills={"bp": {"melee": 4}}))
    details = player.step("features").picker.browser.details
    player.press("Ctrl+F")
    player.type("Power Attack")
    player.settle()
    assert "Unarmed at rank 6 (now 0) or Melee at rank 6 (now 4)" in details.toPlainText()


def test_the_window_the_odds_the_roll_and_the_sheet_agree_on_a_bonus_and_a_condition(editing, tmp_path):
    focus = features(("weapon-focus", "Medium Pistol"))
    player = editing(plain(**TRAINED, features=focus, items=[{"id": "medium-pistol"}]))
    player.press("Ctrl+T")
    player.click("Does not defend")
    odds = player.screen.odds
    # Agility 1, rank 5 and Weapon Focus 1: an 8 reaches 15.
    assert (odds.strike.value.text(), odds.hit.value.text()) == ("+7 vs 15", "65%")
    player.press("Ctrl+L")
    player.click("Play")
    player.press("F7")
    pick_text(player.shown(QComboBox, "Condition")[0], "Sickened")
    player.click("Add the condition")
    assert figure(player, "Attack with Medium Pistol") == "▼+5"
    ready(player, "Attack with Medium Pistol")
    for die, outcome in ((9, "miss"), (10, "hit")):
        player.click("Next round")
        player.shown(QAbstractButton, "I know its numbers")[0].setChecked(True)
        pick_text(player.shown(QComboBox, "Defense")[0], "Unopposed")
        assert forecast(player).startswith("55% to hit")
        player.fill("Strike dice", str(die))
        player.click("Attack")
        assert latest(player).startswith(f"Medium Pistol: {outcome}")
    text = exported(player, tmp_path / "sheet.pdf", "Export PDF as it stands…")
    assert "1st Short +5 55" in text


@pytest.mark.trial
def test_every_search_takes_signs_as_they_are(editing):
    player, tried = editing(plain()), 0
    for step in STEPS:
        player.step(step.id)
        for field in player.shown(SearchField):
            for sign in "[(%_'":
                field.setText(sign)
                for browser in player.shown(Browser):
                    if browser.search is field:
                        tried += 1
                        assert all(sign in row.search_text for row in browser.shown().values())
    assert tried


def test_an_items_name_is_never_markup(editing, tmp_path):
    def check():
        labels = [each for each in player.shown(QLabel) if "Salt" in each.text()]
        assert all(each.textFormat() == Qt.TextFormat.PlainText for each in labels)
        tips = [each.toolTip() for each in player.shown(QWidget) if "Salt" in each.toolTip()]
        for view in player.shown(QAbstractItemView):
            model = view.model()
            tips += [model.index(row, 0).data(Qt.ItemDataRole.ToolTipRole) for row in range(model.rowCount())]
        texts = [QTextDocumentFragment.fromHtml(tip).toPlainText() for tip in tips if tip and "Salt" in tip]
        texts += [each.text() for each in labels]
        assert all(MARKUP in text for text in texts)
        return len(texts)

    items = [{"id": "medium-pistol", "name": MARKUP}, {"id": "security-vest", "name": MARKUP}]
    player = editing(plain(**TRAINED, items=items))
    player.step("property")
    player.shown(QTabBar)[0].setCurrentIndex(1)
    assert check()
    assert MARKUP in exported(player, tmp_path / "sheet.pdf")
    player.press("Ctrl+T")
    check()
    player.press("Ctrl+L")
    player.click("Play")
    ready(player, f"Attack with {MARKUP} (Medium Pistol)")
    player.click("Attack")
    assert check()
    assert MARKUP in latest(player)
