"""The Combat screen and the side panel's outlook, against numbers worked by hand.

The guard strikes at +6 for 2d6+6. The thug has Defense 1, Toughness 1, Health 30 and no armor.
"""

import threading

import pytest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QMenu

from tangent_builder.character import edits
from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.text import percent
from tangent_builder.ui.combat import duel_tab
from tangent_builder.ui.shared.details import Details
from tests.support import plain
from tests.ui.combat.controls import figures, fill, guard_against_thug, names, pick, rows
from tests.ui.gm.gm import until
from tests.ui.player import pick_row


def gunner(**keys):
    build = {
        "abilities": {"agility": 1},
        "skills": {"bp": {"ballistic": 5}},
        "items": [{"id": "medium-pistol"}],
    }
    return plain(**{"name": "Gunner"} | build | keys)


@pytest.fixture
def player(start):
    return guard_against_thug(start())


def test_the_odds_follow_each_switch(player):
    odds = player.screen.odds
    # 272 of the 400 pairs of faces win.
    assert figures(odds.strike, odds.hit, odds.critical) == ["+6 vs 1", "68%", "5%"]
    player.click("Does not defend")
    # 9 or more reaches 15: 0.55 x 12 + 0.05 x 19.
    assert figures(odds.strike, odds.hit, odds.mean) == ["+6 vs 15", "60%", "7.55"]
    assert odds.sentence.text() == "Security guard hits Street thug 60% of the time, for about 13 damage."
    pick(player, "Range", "Medium")
    assert figures(odds.hit, odds.mean) == ["35%", "4.55"]
    player.click("High ground")
    assert figures(odds.hit, odds.critical) == ["45%", "15%"]
    player.click("Reset the switches")
    assert figures(odds.hit) == ["68%"]


def test_the_charts_hold_the_exact_numbers_and_say_them(player):
    odds = player.screen.odds
    player.click("Does not defend")
    # 12 is a 7 on an ordinary hit; a critical gives odd numbers only.
    assert odds.damage_chart.series[0].points[12] == pytest.approx(55 / 6)
    assert odds.damage_chart.accessibleDescription() == "No damage: 40%. Otherwise 7 to 29, 12.6 on average."
    by_range = list(odds.trend.series[0].points.values())
    assert by_range == pytest.approx([11.7847, 7.55, 4.55, 1.55, 0.95], abs=1e-4)
    pick(player, "Mean damage by", "by armor")
    assert odds.trend.series[0].points[5] == pytest.approx(0.55 * 7 + 0.05 * 14)


def test_clicking_an_option_sets_the_switches(player):
    odds = player.screen.odds
    player.click("Does not defend")
    assert rows(odds.options)[0][:3] == ["Single shot  ✓", "60%", "7.55"]
    player.click_row(odds.options, [row[0] for row in rows(odds.options)].index("Called shot: torso"))
    assert player.screen.situation.situation().called == "torso"
    assert figures(odds.hit, odds.mean) == ["50%", "6.35"]


def test_only_what_applies_to_the_weapon_shows_or_counts(player):
    assert not {"Burst", "Charge or ram"} & names(player)
    pick(player, "Attacker", "Soldier")
    fill(player, {"Burst": 3})
    assert figures(player.screen.odds.strike) == ["+11 vs 1"]
    pick(player, "Attack", "Fists ·")
    assert "Burst" not in names(player)
    pick(player, "Charge or ram", "Charge: Jog")
    assert "Speed of the charge or ram" in names(player)
    # Fists use Strength 1, and -1 for each stage. The thug parries.
    assert figures(player.screen.odds.strike) == ["-1 vs 3"]


def test_a_situational_effect_counts_once_it_is_switched_on(editing):
    player = editing(gunner(disadvantages=[{"id": "nightmares", "bp": 2}]))
    player.click("Combat")
    assert figures(player.screen.odds.strike) == ["+6 vs 1"]
    player.click(next(name for name in names(player) if name.startswith("Nightmares")))
    assert figures(player.screen.odds.strike) == ["+4 vs 1"]


def test_swap_turns_the_fight_round(player):
    player.click("Swap")
    assert player.screen.attack.currentText() == "Club · 1d6+4"
    assert figures(player.screen.odds.strike) == ["+4 vs 4"]


@pytest.mark.parametrize(
    ("name", "bad", "good", "said"),
    [("Sneak dice", "2d", "2d6", "Sneak dice"), ("Spray", 4, 1, "The spray is 4")],
)
def test_an_impossible_attack_says_why_in_place_of_its_numbers(player, name, bad, good, said):
    pick(player, "Attacker", "Soldier")
    fill(player, {name: bad})
    assert said in player.screen.error.text()
    assert not player.screen.odds.hit.isVisible()
    fill(player, {name: good})
    assert not player.screen.error.isVisible()
    assert player.screen.odds.hit.isVisible()


def test_the_window_answers_during_a_duel_and_the_latest_request_wins(player, monkeypatch):
    tab, real, gate, asked = player.screen.duel, duel_tab.duel, threading.Event(), []
    monkeypatch.setattr(
        duel_tab, "duel", lambda *given: asked.append(given[3]) or (gate.wait(60) and real(*given))
    )
    player.screen.tabs.setCurrentWidget(tab)
    until(player, lambda: tab.waiting.isVisible() and bool(asked))
    assert not tab.results.isVisible()
    for rounds in (3, 2):
        tab.rounds.setValue(rounds)
    gate.set()
    until(player, tab.work.is_idle)
    assert (asked, len(tab.chart.series[0][1])) == ([10, 2], 2)
    assert tab.results.isVisible()
    assert not tab.waiting.isVisible()


def test_a_refused_duel_says_why(player, monkeypatch):
    def refuse(*_):
        raise ScenarioError("too much work.")

    monkeypatch.setattr(duel_tab, "duel", refuse)
    player.screen.tabs.setCurrentWidget(player.screen.duel)
    until(player, player.screen.duel.work.is_idle)
    assert player.screen.error.text() == "✗ Too much work."
    assert not player.screen.duel.results.isVisible()


def test_a_duel_where_any_hit_wins(player):
    tab = player.screen.duel
    player.click("Does not defend")
    player.click("Other numbers")
    fill(player, {"Toughness": -50})
    player.screen.tabs.setCurrentWidget(tab)
    tab.rounds.setValue(2)
    until(player, tab.work.is_idle)
    # The club cannot do 30 in two blows. The guard leads in 227 of the 384 initiatives that are not tied.
    assert figures(tab.wins, tab.loses, tab.undecided, tab.starts) == ["84%", "0%", "16%", "59.1%"]
    assert tab.chart.series[1] == ("Street thug", pytest.approx({1: 60, 2: 84}))
    assert tab.method.text().startswith("Exact.")
    assert tab.sentence.text() == "Security guard wins 84% of duels, typically in round 1."
    assert tab.flat.text().startswith("Flat line: Street thug averages")


def test_a_duel_that_nobody_can_win_says_why_in_place_of_its_chart(player):
    tab = player.screen.duel
    player.click("Other numbers")
    fill(player, {"Armor DR all over": 500})
    tab.rounds.setValue(2)
    player.screen.tabs.setCurrentWidget(tab)
    until(player, tab.work.is_idle)
    assert tab.sentence.text() == "A stalemate: neither is likely to fall within 2 rounds."
    assert (tab.chart.isVisible(), tab.stalemate.isVisible()) == (False, True)
    assert tab.stalemate.text.text().startswith("Security guard cannot harm Street thug.")


def test_only_the_tab_in_view_computes_and_a_simulation_says_so(player, monkeypatch):
    calls, real = [], duel_tab.duel
    monkeypatch.setattr(duel_tab, "duel", lambda *given: calls.append(given) or real(*given, trials=200))
    player.click("Flanking")
    assert not calls
    player.screen.tabs.setCurrentWidget(player.screen.duel)
    until(player, player.screen.duel.work.is_idle)
    assert len(calls) == 1
    # 1.96 x the root of 0.5 / 200.
    assert player.screen.duel.method.text().startswith("Simulated 200 times: within 9.8%")


@pytest.mark.trial
def test_every_fighter_works_on_every_tab_and_every_field_has_a_name(player):
    screen = player.screen
    for row in range(screen.attacker.count()):
        pick_row(screen.attacker, row)
        pick_row(screen.target, screen.target.count() - 1 - row)
        for tab in range(screen.tabs.count()):
            screen.tabs.setCurrentIndex(tab)
            assert screen.error.text() == ""
    fields = [each for kind in (QComboBox, QAbstractSpinBox, QLineEdit) for each in screen.findChildren(kind)]
    assert all(each.accessibleName() or each.parent().accessibleName() for each in fields)


def test_the_way_back_keeps_the_step_and_the_undo_history(editing):
    player = editing(gunner(name="Salt & <b>Iron"))
    player.step("abilities")
    player.screen.editor.apply("Set Agility", edits.set_ability("agility", 2))
    step = player.screen.rail.steps.currentRow()
    player.press("Ctrl+T")
    assert player.screen.attacker.currentText() == "Salt & <b>Iron"
    assert figures(player.screen.odds.strike) == ["+7 vs 1"]
    player.qtbot.wait(1)
    player.click("Back to the builder")
    assert player.screen.rail.steps.currentRow() == step
    player.press("Ctrl+Z")
    assert player.screen.editor.character.abilities["agility"] == 1
    assert player.screen.side.outlook.odds.text() == "68% hit · 7.8 dmg"


def test_the_side_panel_and_the_preview_tell_what_a_purchase_does(editing):
    builder = editing(gunner()).screen
    outlook, edit, details = builder.side.outlook, edits.set_ability("agility", 2), Details()
    assert (outlook.attack.text(), outlook.odds.text()) == ("Medium Pistol", "68% hit · 7.8 dmg")
    assert not outlook.change.isVisible()
    # 285 of 400 win: 264 for 12, 20 for 19 and 1 for 5.
    change = "hit 68% → 71%, damage 7.8 → 8.9"
    details.forecast("If you take it", builder.editor.preview(edit))
    assert f"Medium Pistol against Street thug: {change}" in details.html
    builder.editor.apply("Set Agility", edit)
    assert outlook.change.text() == f"↑ {change}"
    builder.editor.undo_stack.undo()
    assert outlook.change.text() == "↓ hit 71% → 68%, damage 8.9 → 7.8"
    builder.editor.apply("Set Charisma", edits.set_ability("charisma", 1))
    assert not outlook.change.isVisible()


def test_the_opponent_can_be_changed_and_becomes_the_target(editing):
    player = editing(gunner())
    player.screen.side.outlook.opponent.click()
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    streets = menu.findChildren(QMenu)[0]
    next(action for action in streets.actions() if action.text() == "Security guard, tier 0").trigger()
    menu.close()
    # +6 against 4 wins 227 of 400.
    assert player.screen.side.outlook.odds.text().startswith("57% hit")
    player.click("Combat")
    assert player.screen.target.currentText() == "Security guard (stock)"


def test_a_small_chance_is_not_shown_as_none():
    assert [percent(each) for each in (0, 1e-6, 0.6075001, 1 - 1e-6, 1)] == [
        "0%",
        "<0.1%",
        "60.8%",
        ">99.9%",
        "100%",
    ]


def test_a_key_goes_to_each_tab_of_the_system_on_show(start):
    player = guard_against_thug(start())
    player.press("Ctrl+2")
    assert player.screen.duel.isVisible()
    assert player.window.focusWidget().accessibleName() == "Question"
    pick(player, "Damage system", "Force Blocked")
    player.press("Ctrl+2", "Ctrl+3")
    (view,) = player.screen.views.values()
    assert view.happened.isVisible()
    pick(player, "Damage system", "Compare")
    player.press("Ctrl+1")
