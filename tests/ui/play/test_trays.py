"""Play mode, in the real window. Every number is worked out by hand from the book and the rulings."""

from PySide6.QtWidgets import QLabel

from tangent_builder.rules import evaluate
from tangent_builder.ui.shared.fight.trays import FOLD
from tests.support import plain
from tests.ui.play.controls import (
    afflict,
    card,
    choose,
    figure,
    forecast,
    guard,
    hit,
    latest,
    life,
    pick,
    pool,
    ready,
    rolls,
    sample,
    tab,
    tick,
)
from tests.ui.player import in_library


def test_a_fight_to_deaths_door_a_rest_death_and_revival(playing):
    player = playing(sample("1-soldier"))  # Field DR 10 with 20 AP, coat DR 10, Toughness 3.
    (build,) = in_library()
    player.click("Take a hit")
    player.type("45")
    assert "Health: falls from 60 → 38" in forecast(player)  # 45 - 10 - 10 - 3 = 22
    assert pool(player, "health") == "60 / 60"
    player.press("Return", "Return")
    assert (pool(player, "health"), pool(player, "ap")) == ("38 / 60", "10 / 20")
    player.click("Next round")
    assert (pool(player, "ap"), player.screen.bar.round.text()) == ("20 / 20", "Round 2")

    hit(player, 75)  # 52 gets through: 14 past 0, which is within half of Vitality 50.
    assert (pool(player, "health"), life(player)) == ("0 / 60", "At Death's Door, 14 past 0")
    ready(player, "Attack with Medium Rifle")
    assert "allows no actions" in forecast(player)
    player.click("Heal")
    player.type("20")
    player.press("Return")
    assert (pool(player, "health"), life(player)) == ("6 / 60", "")
    choose(player, "Rest", "Full rest")  # Stamina 3.
    assert (pool(player, "health"), pool(player, "ap")) == ("9 / 60", "20 / 20")

    hit(player, 58)  # 35 gets through: 26 past 0, one more than half of 50.
    assert life(player) == "Dead"
    player.click("Revive")
    assert (pool(player, "health"), pool(player, "karma"), life(player)) == ("1 / 60", "0 / 4", "")
    assert player.screen.vitals.owed.text() == "Award Points owed: 5"

    player.window.close()
    again = playing()
    assert (pool(again, "health"), pool(again, "karma"), latest(again)) == ("1 / 60", "0 / 4", "Revived")
    assert in_library() == [build]
    assert again.screen.subject().verdict == evaluate(build).verdict == "legal"


def test_a_check_shows_its_chance_and_then_takes_the_tables_die(playing):
    player = playing(guard())
    ready(player, "Roll Fortitude")
    assert forecast(player) == "60% to succeed · d20 +6"  # 9 to 20 reach CR 15.
    assert not player.screen.history().count()
    pick(player, "Advantage", "Advantage")
    assert forecast(player).startswith("84%")  # 1 - 0.4 x 0.4
    player.fill("Check dice", "21")
    assert "1d20 shows 1 to 20" in forecast(player)
    player.fill("Check dice", "1")
    player.fill("Second check dice", "20")
    player.click("Roll Fortitude")
    assert latest(player) == "Fortitude 36, needing 15: success"


def test_an_opposed_roll_with_synergy(playing):
    player = playing(guard(skills={"bp": {"medicine": 4, "insight": 3}}))
    ready(player, "Roll Medicine")
    pick(player, "Against", "An opponent")
    pick(player, "Skill Synergy", "Insight")
    for name, number in (
        ("Opponent's bonus", 5),
        ("Synergy dice", 17),
        ("Check dice", 9),
        ("Opponent dice", 9),
    ):
        player.fill(name, str(number))
    player.press("Return")
    assert latest(player) == "Medicine 15, needing 15: success"  # 9 + 4, and +2 for an Insight of 20.


def test_any_roll_can_be_found_and_made_by_keyboard(playing):
    player = playing(guard())
    assert "Roll Stealth" not in rolls(player)
    player.type("stealth")
    player.press("Return")
    assert latest(player).startswith("Stealth ")
    assert "needing" not in latest(player)
    player.press("Escape", "Down", "Home", "PgDown", "Right", "Right", "Down", "Space")
    assert latest(player).startswith("Fortitude ")
    player.press("Shift+Return")
    assert forecast(player) == "60% to succeed · d20 +6"
    player.press("Return")
    assert (forecast(player), player.screen.history().count()) == ("d20 +6", 3)


def test_tab_goes_through_the_switches_then_the_dice_then_the_button(playing):
    player = playing(guard())
    ready(player, "Roll Might")
    player.screen.log.setFocus()
    reached = []
    while "Roll" not in reached:
        player.press("Tab")
        reached.append(player.window.focusWidget().accessibleName())
    assert reached == [FOLD, "Against", "CR", "Advantage", "Modifier", "I Got This", "Check dice", "Roll"]


def test_an_attack_uses_ammunition_until_it_is_reloaded(playing):
    player = playing(sample("1-soldier"))
    ready(player, "Attack with Medium Rifle")
    tick(player, "I know its numbers")
    pick(player, "Defense", "Unopposed")
    assert forecast(player).startswith("95% to hit")  # +21 misses 15 only on a natural 1.
    for name, number in (("Armor DR", 4), ("Strike dice", 10), ("Weapon dice", 9)):
        player.fill(name, str(number))
    player.click("Attack")
    assert latest(player) == "Medium Rifle: hit for 20"  # 9 + Agility 4 + rank 11 - 4
    assert card(player).name == "Strike 31 · Damage 24"
    assert player.cell("Attack with Medium Rifle").facts.endswith("39 of 40 left")
    player.click("Reload Medium Rifle")
    assert player.cell("Attack with Medium Rifle").facts.endswith("40 of 40 left")


def test_a_power_costs_essence_and_a_special_use_of_karma(playing):
    player = playing(sample("2-adept"))
    ready(player, "Roll Telepathy")
    choose(player, "Spend Karma", "So Mote it Be")
    player.fill("CR", "20")
    assert forecast(player).endswith("2 Essence")
    player.fill("Check dice", "19")
    player.press("Return")
    assert (pool(player, "essence"), pool(player, "karma")) == ("47 / 49", "2 / 3")


def test_a_condition_marks_its_numbers_and_runs_out(playing):
    player = playing(guard())
    afflict(player, "Sickened", rounds=2)
    assert figure(player, "Roll Fortitude") == "▼+4"
    player.press("F8")
    assert figure(player, "Roll Fortitude") == "▼+4"
    assert "1 round left" in [each.text() for each in player.shown(QLabel)]
    player.press("F8")
    assert figure(player, "Roll Fortitude") == "+6"
    afflict(player, "Sickened")
    player.click("End Sickened")
    assert figure(player, "Roll Fortitude") == "+6"


def test_ongoing_damage_waits_for_its_die(playing):
    player = playing(guard())
    afflict(player, "Bleeding")
    player.click("Next round")
    assert player.screen.bar.round.text() == "Round 1"
    player.fill("Bleeding dice", "3")
    player.press("Return")
    assert (player.screen.bar.round.text(), pool(player, "health")) == ("Round 2", "27 / 30")


def test_a_situational_effect_holds_for_one_roll_or_stays_on(playing):
    player = playing(sample("1-soldier"))
    ready(player, "Roll Might")
    tick(player, "Nightmares, the day after a nightmare")
    assert forecast(player).endswith("d20 +4")
    assert figure(player, "Roll Might") == "+6"
    tab(player, "Effects")
    tick(player, "Nightmares: the day after a nightmare")
    tab(player, "Sheet")
    assert figure(player, "Roll Might") == "▼+4"
    assert forecast(player).endswith("d20 +4")


def test_karma_is_spent_into_debt_and_refreshed_by_a_new_game(playing):
    player = playing(guard())
    ready(player, "Roll Might")
    choose(player, "Spend Karma", "I Got This")
    player.fill("Check dice", "3")
    player.fill("Second check dice", "5")
    player.click("Roll")
    assert (latest(player), pool(player, "karma")) == ("Might 7, needing 15: failure", "2 / 3")
    choose(player, "Spend Karma", "Not What I Meant")
    player.fill("Check dice", "13")
    player.fill("Second check dice", "2")
    player.press("Return")
    assert (latest(player), pool(player, "karma")) == ("Might again 15, needing 15: success", "1 / 3")
    afflict(player, "Sickened")
    choose(player, "Spend Karma", "Shake it Off")
    assert figure(player, "Roll Might") == "+2"
    choose(player, "Spend Karma", "Second Wind")
    choose(player, "Spend Karma", "By Will Alone")
    assert pool(player, "karma") == "-1 / 3"  # The limit is Charisma 0 + 1.
    assert "debt limit is 1" in player.toast().label.text()
    player.click("Plot Points: one more")
    tick(player, "Spend Plot Points before Karma")
    choose(player, "Spend Karma", "By Will Alone")
    assert (latest(player), player.screen.vitals.plot.figure.text()) == ("By Will Alone", "0")
    choose(player, "Game", "New game")
    assert pool(player, "karma") == "3 / 3"


def test_a_limb_is_destroyed_and_replaced(playing):
    player = playing(guard())
    player.click("Take a hit")
    player.type("20")  # Two thirds of Health 30.
    tick(player, "Already reduced")
    pick(player, "Called or critical hit", "Left arm")
    player.click("Take the hit")
    tab(player, "Body")
    arm = player.screen.lists["Body"].figures["left-arm"]
    assert arm.text() == "Destroyed · 20 damage"
    choose(player, "Replace the left arm", "With a synthetic")
    assert (arm.text(), pool(player, "health")) == ("Sound", "10 / 30")


def test_fatigue_costs_vitality_and_light_rests_run_out(playing):
    player = playing(guard())
    tab(player, "Paces")
    player.click("Fatigue check: Sprint")
    player.fill("Check dice", "1")
    player.press("Return")
    assert pool(player, "vitality") == "25 / 30"  # -10 misses CR 15 by 25: a point for each 5.
    assert "Athletics -1 against CR 15" in forecast(player)
    player.press("F5")
    tick(player, "Non-lethal")
    hit(player, 22)
    choose(player, "Rest", "Light rest: nap")
    assert pool(player, "vitality") == "11 / 30"  # 25 - (22 - 2) + Fortitude 6
    for _ in range(4):
        choose(player, "Rest", "Light rest: nap")
    assert pool(player, "vitality") == "29 / 30"
    assert "All 4 light rests" in player.toast().label.text()


def test_a_limited_use_is_spent_and_comes_back_with_the_day(playing):
    trait = {"id": "resourcefulness", "from": "origin", "source": "agricultural"}
    player = playing(guard(origin="agricultural", traits=[trait]))
    player.click("Use Resourcefulness (Agricultural)")
    assert player.cell("Resourcefulness (Agricultural)").facts == "0 of 1 left, each day"
    choose(player, "Game", "New day")
    assert player.cell("Resourcefulness (Agricultural)").facts == "1 of 1 left, each day"


def test_structure_is_repaired_and_not_rested(playing):
    book = evaluate(plain()).book
    machine = next(each for each in book.species if evaluate(plain(species=each)).profile.has_structure)
    player = playing(plain(species=machine))
    player.press("F5")
    tick(player, "Already reduced")
    hit(player, 10)
    choose(player, "Rest", "Full rest")
    full = player.screen.subject().stat("structure").number
    assert pool(player, "structure") == f"{full - 10} / {full}"
    player.press("F6")
    player.type("4")
    player.press("Return")
    assert (latest(player), pool(player, "structure")) == ("Repaired 4 Structure", f"{full - 6} / {full}")


def test_a_condition_is_added_by_typing_part_of_its_name(playing):
    player = playing(guard())
    player.press("F7")
    player.type("sick")
    player.press("Return")
    assert "Sickened" in forecast(player)
    player.press("Return")
    assert [each.name for each in player.screen.session.character.conditions] == ["Sickened"]
    player.press("F7")
    player.type("blind")
    player.click("Add the condition")
    assert "Blinded" in [each.name for each in player.screen.session.character.conditions]
