"""Companions and vehicles on the Play screen."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar, QToolButton

from tangent_builder.ui.shared import outputs
from tests.rules.companions.owners import FIGHTER, HOUND, MULE, ace, handler, rigger
from tests.support import plain
from tests.ui.combat.controls import fill, names
from tests.ui.play.controls import (
    afflict,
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
    switch,
    switcher,
    tick,
)

LASER, MISSILE = "Attack with Pulse Laser Battery", "Attack with Anti-Tank Guided Missile"


@pytest.fixture
def flying(playing):
    def flying(**design):
        player = playing(ace(FIGHTER | design, name="Ace"))
        switch(player, 1)
        return player

    return flying


def tabs(player):
    held = player.screen.tabs
    return [held.tabText(place) for place in range(held.count()) if held.isTabVisible(place)]


def offered(player, name):
    (box,) = player.shown(QComboBox, name)
    return list(box.options.values())


def test_there_is_no_switcher_for_a_character_alone(playing):
    player = playing(guard())
    assert not player.shown(QTabBar, "Who is played")
    player.press("F7")
    assert "Motive failure" not in offered(player, "Condition")


def test_a_hound_has_its_own_wounds_which_are_saved_and_undone(playing):
    player = playing(handler(HOUND, name="Kira"))
    switch(player, 1)
    assert not {"Spend Karma", "I Got This", "Karma"} & names(player)
    hit(player, 12)  # Toughness 2 comes off.
    assert (pool(player, "health"), switcher(player)) == ("20 / 30", ["Kira", "Rex · hurt"])
    player.press("Ctrl+L", "Ctrl+R")
    assert (pool(player, "health"), switcher(player)) == ("30 / 30", ["Kira", "Rex · hurt"])
    player.press("Ctrl+Z")
    assert (player.screen.switcher.currentIndex(), switcher(player)) == (1, ["Kira", "Rex"])
    player.press("Ctrl+Y", "F6")
    player.type("4")
    player.press("Return")
    assert pool(player, "health") == "24 / 30"


def test_time_passes_for_all_whoever_is_shown(playing):
    player = playing(handler(HOUND))
    hit(player, 10)
    player.press("F8")
    switch(player, 1)
    player.press("F8")
    assert (latest(player), player.screen.bar.round.text()) == ("Round 3", "Round 3")
    hit(player, 12)
    choose(player, "Rest", "Full rest")
    assert pool(player, "health") == "22 / 30"
    switch(player, 0)
    assert (pool(player, "health"), player.screen.bar.round.text()) == ("21 / 30", "Round 1")


def test_two_drones_alike_burn_with_dice_of_their_own(playing):
    player = playing(rigger())
    for place in (1, 2):
        switch(player, place)
        afflict(player, "Power plant fire")
    player.press("F8")
    fill(player, {"Picket Drone: Power-plant-fire dice": 2, "Picket Drone no. 2: Power-plant-fire dice": 5})
    player.click("Roll the dice")
    held = player.screen.play_state().companions
    assert {key: each.health_lost for key, each in held.items()} == {"vehicle": 2, "vehicle#2": 5}
    assert switcher(player) == ["Rigger", "Picket Drone · damaged", "Picket Drone no. 2 · damaged"]


def test_a_spirit_has_health_alone(playing):
    player = playing(handler({"form": "wisp", "function": "scout"}))
    switch(player, 1)
    assert list(player.screen.vitals.meters) == ["health"]


def test_one_with_only_a_name_must_be_built_and_names_stay_text(playing):
    player = playing(plain(name="Kira", companions=[{"name": "<b>R&D</b>"}]))
    assert switcher(player) == ["Kira", "<b>R&&D</b> · must be built first"]
    assert "&lt;b&gt;R&amp;D" in player.screen.switcher.tabToolTip(1)
    switch(player, 1)
    assert player.screen.switcher.currentIndex() == 0


def test_a_vehicle_shows_nothing_that_it_lacks(flying):
    player = flying()
    assert tabs(player) == ["Sheet", "Effects", "Notes"]
    player.press("F5")
    assert not {"Called or critical hit", "Bleed", "Non-lethal", "Spend Karma"} & names(player)
    player.press("F6")
    assert "Mend first" not in names(player)
    player.press("F7")
    assert offered(player, "Condition") == [
        "Catastrophic leak",
        "Motive failure",
        "Power plant fire",
        "Sensor failure",
    ]
    assert (figure(player, "Fly"), figure(player, "Handling")) == ("180 ft", "+2")


@pytest.mark.parametrize(("reduced", "left"), [(False, "80 / 100"), (True, "70 / 100")])
def test_a_critical_stops_a_weapon_until_it_is_repaired(flying, reduced, left):
    player = flying()
    player.press("F5")
    player.type("30")
    if reduced:
        tick(player, "Already reduced")
    tick(player, "Critical")
    assert forecast(player).endswith("It rolls 1 failure")
    fill(player, {"Failure dice": 2, "Failed weapon dice": 2})
    player.click("Take the hit")
    assert pool(player, "structure") == left
    assert {LASER, MISSILE} & {*rolls(player)} == {MISSILE}
    player.click("Repair Pulse Laser Battery")
    assert figure(player, LASER) == "+7"
    ready(player, LASER)
    player.press("Ctrl+Z")
    assert player.screen.trays.tray is None


def test_a_vehicle_fires_with_its_gunner_and_spends_its_own_ammunition(flying):
    player = flying()
    ready(player, MISSILE)
    player.click("Attack")
    assert latest(player).startswith("Anti-Tank Guided Missile")
    state = player.screen.play_state()
    assert (state.fired, list(state.companions["vehicle"].fired.values())) == ({}, [1])
    player.click("Change the gunner")
    pick(player, "Who", "Someone else")
    fill(player, {"Their ability": 1, "Their rank": 10})
    player.click("Change places")
    # +11, less 5 for the second action.
    assert (figure(player, LASER), figure(player, "Roll Defense score")) == ("▲+6", "+11")
    for station in ("pilot", "gunner"):
        player.click(f"Change the {station}")
        pick(player, "Who", "Nobody")
        player.click("Change places")
    assert [each.text() for each in player.screen.vitals.crew.seats.values()] == ["Nobody", "Nobody"]
    ready(player, LASER)
    assert forecast(player).startswith("✗")
    assert switcher(player) == ["Ace", "Mule"]


def test_one_shield_is_up_and_each_keeps_its_points(flying):
    player = flying(armor=["deflector-screen", "kinetic-barrier"])
    pick(player, "Shield that is up", "Kinetic Barrier")
    assert switcher(player) == ["Ace", "Mule"]
    hit(player, 50)
    assert (pool(player, "ap"), pool(player, "structure")) == ("80 / 100", "70 / 100")
    pick(player, "Shield that is up", "Deflector Screen")
    assert pool(player, "ap") == "100 / 100"
    pick(player, "Shield that is up", "None")
    assert "Field AP" not in [each.text() for each in player.shown(QLabel)]
    pick(player, "Shield that is up", "Kinetic Barrier")
    assert pool(player, "ap") == "80 / 100"


def test_a_wreck_is_rebuilt(flying):
    player = flying()
    hit(player, 500)
    assert (life(player), switcher(player)[1]) == ("Destroyed", "Mule · destroyed")
    player.click("Rebuild")
    assert pool(player, "structure") == "1 / 100"


def test_the_sheet_is_the_owners_whoever_is_shown(flying, monkeypatch):
    printed, player = [], flying()
    monkeypatch.setattr(outputs, "print_sheet", lambda _, *given: printed.append(given))
    hit(player, 30)
    choose(player, "Sheet", "Print as it stands")
    ((evaluation, state),) = printed
    assert (evaluation.character.name, state.health_lost, state.companions["vehicle"].health_lost) == (
        "Ace",
        0,
        20,
    )
    assert (player.screen.subject(), player.screen.play_state()) == (evaluation, state)


@pytest.mark.parametrize("owner", [handler(HOUND), ace(MULE), ace(FIGHTER), rigger()])
def test_every_roll_works_and_every_control_has_a_name(playing, owner):
    player = playing(owner)
    switch(player, 1)
    for control in player.shown(QAbstractButton):
        assert control.accessibleName() or isinstance(control, QToolButton)
    for name in rolls(player):
        ready(player, name)
        assert "✗" not in forecast(player)
    least = player.window.minimumSizeHint()
    assert (least.width() <= 1024, least.height() <= 600) == (True, True)
