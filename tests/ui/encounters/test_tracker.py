"""Running a fight of several. A gunner has two actions, one defense, DR 8, Toughness 1 and Health 45."""

from PySide6.QtCore import Qt

from tangent_builder.library.play_format import dump_state, parse_state
from tangent_builder.play.state import PlayState
from tests.play.encounter.sides import deadeye, gunner
from tests.support import plain
from tests.ui.combat.controls import fill, names, pick
from tests.ui.encounters.preparing import on_disk, turn_to
from tests.ui.encounters.running import answer, click_on, command, open_fight, part, pools, row
from tests.ui.play.controls import guard, hit, tick
from tests.ui.player import stock

CTRL = Qt.KeyboardModifier.ControlModifier


def begin(player, party, foes, **initiative):
    view = turn_to(open_fight(player, party, foes), "Run")
    fill(player, {f"Initiative of {name.replace('_', ' ×')}": total for name, total in initiative.items()})
    player.press("F8")
    return view


def test_initiative_is_typed_or_rolled_and_a_squad_takes_its_turn_in_one_step(start):
    player = start()
    view = begin(player, [gunner("Ada"), gunner("Bo")], [deadeye("Pirate", 3)], Ada=98, Pirate_3=99)
    assert [(each.name, each.initiative) for each in view.order.rows[:2]] == [
        ("Pirate ×3", "99"),
        ("Ada", "98"),
    ]
    assert view.order.rows[2].initiative.lstrip("-").isdigit()
    click_on(player, "Ada")
    click_on(player, "Bo", CTRL)
    assert view.attack.target.text() == "→ Ada and Bo"
    assert view.attack.sentence.text().endswith("Ada and Bo go down.")
    player.press("Ctrl+Return")
    assert (view.turn.text(), view.attack.sentence.text()) == ("Won by Foes", "No foe is left standing.")
    assert on_disk()[0].fight.log[-1].lead.endswith("Down: Ada, Bo")
    player.click("Undo")
    assert (view.turn.text(), pools(player, "Ada")["health"]) == ("Turn: Pirate ×3", 45)


def test_a_turn_is_one_key_and_the_target_is_kept_for_the_next_round(start):
    player = start()
    tough = {"health": 900}
    foes = [gunner("Boss", overrides=tough), gunner("Robot", overrides={"health": 800})]
    view = begin(player, [gunner("Ada", overrides=tough)], foes, Ada=3, Boss=2, Robot=1)
    assert view.attack.target.text() == "→ Robot"
    click_on(player, "Boss")
    player.press("Ctrl+Shift+Return")
    assert (view.turn.text(), view.attack.target.text()) == ("Turn: Boss", "→ Ada")
    assert (row(player, "Ada").remaining, row(player, "Robot").remaining) == (
        "0 actions · 1 defense",
        "2 actions · 1 defense",
    )
    player.press("F8", "F8")
    assert (view.round.text(), view.attack.target.text()) == ("Round 2", "→ Boss")
    player.click("Reload")
    assert view.attack.attack.currentText().endswith("40 left")


def test_an_area_attack_has_one_roll_for_all_and_they_may_resist_a_concussion(start):
    player = start()
    thrower = gunner("Ada", items=[{"id": "high-explosive-grenade"}])
    view = begin(player, [thrower], [gunner("Pirate", 2)], Ada=99)
    pick(player, "Attack", "High")
    assert view.attack.area.isChecked()
    if view.attack.every_action.isEnabled():
        view.attack.every_action.click()
    fill(player, {"Strike dice": 19, "Pirate 1: Defense dice": 2, "Pirate 2: Defense dice": 2})
    fill(player, {"Weapon dice": 30})
    tick(player, "Tries to reduce the concussion")
    player.click("Apply")
    one, other = (each.now.wounds for each in row(player, "Pirate ×2").fighters)
    assert one == other
    assert 45 - one.vitality > 0 and abs(one.vitality - one.health) <= 1


def test_harm_by_hand_comes_to_all_who_are_marked_and_a_squad_unfolds(start):
    player = start()
    view = begin(player, [gunner("Ada")], [gunner("Pirate", 3)], Ada=99)
    click_on(player, "Pirate ×3")
    hit(player, 20)  # Less DR 8 and Toughness 1.
    assert [each.now.wounds.health for each in row(player, "Pirate ×3").fighters] == [34, 34, 34]
    click_on(player, "Pirate ×3")
    player.press("Right")
    click_on(player, "Pirate 2")
    player.press("F6")
    player.type("5")
    player.press("Return", "F7")
    pick(player, "Condition", "Blinded")
    fill(player, {"Rounds": 3})
    player.press("Ctrl+Return")
    assert [each.now.wounds.health for each in row(player, "Pirate ×3").fighters] == [34, 39, 34]
    assert [row(player, f"Pirate {number}").note for number in (1, 2)] == ["", "Blinded, 3 rounds"]
    player.click("Close")
    player.click("Roll Fortitude")
    assert view.latest.text().startswith("Pirate 2: Fortitude")
    player.click("Attack with Medium Rifle")
    assert (view.attack.attacker.currentText(), view.attack.target.text()) == ("Pirate 2", "→ Ada")
    assert "Seed" in names(player)


def test_wounds_go_to_play_and_never_silently_over_newer_ones(start):
    (character,) = stock(guard())
    player = start()
    library, key = player.window.library, str(character.id)

    def in_play():
        return parse_state(library.play.load(key), library.evaluation(key))

    begin(player, [{"character": character, "source": "library"}], [gunner("Pirate")], Pirate=99)
    for lost in (8, 16):  # Each blow of 10 meets Toughness 2.
        hit(player, 10)
        answer(player, "Carry them")
        assert in_play().health_lost == lost
    library.play.save(key, dump_state(PlayState(health_lost=25)))
    hit(player, 3)
    asked = answer(player, "Carry them", "Cancel")
    assert "In Play: Health 5 of 30\nIn this fight: Health 13 of 30" in asked[1]
    assert in_play().health_lost == 25
    answer(player, "Carry them", "Replace it")
    assert (in_play().health_lost, in_play().log[-1].title) == (17, "Back from the fight: Docks")


def test_the_forecast_in_mid_fight_keeps_the_order_that_was_rolled(start):
    player = start()
    view = begin(player, [deadeye("Ada")], [deadeye("Pirate")], Ada=2, Pirate=1)
    part(player, "Forecast")
    player.qtbot.waitUntil(view.forecast.work.is_idle)
    assert view.forecast.wins.value.text() == "100%"


def faces(view):
    fields = view.attack.dice.fields.items()
    return {name: field.lineEdit().placeholderText() for name, field in fields if field.isVisible()}


def test_dice_that_are_shown_stay_as_they_fell_and_none_passes_to_the_next_attacker(start):
    player = start()
    view = begin(player, [gunner("Ada")], [gunner("Pirate")], Ada=99)
    fill(player, {"attack 1: Strike dice": 25})
    assert view.attack.sentence.text().startswith("✗ Attack 1: the strike roll is 25")
    player.press("F8")
    assert not view.attack.sentence.text().startswith("✗")
    shown = faces(view)
    part(player, "Situation")
    part(player, "Dice")
    assert faces(view) == shown
    fill(player, {"attack 1: Strike dice": int(shown["attack 1: strike"].removeprefix("rolled "))})
    assert faces(view) == shown | {"attack 1: strike": ""}


def test_one_of_a_folded_squad_is_picked_by_its_number(start):
    player = start()
    view = begin(player, [gunner("Ada")], [gunner("Pirate", 3), gunner("Boss")], Ada=99)
    click_on(player, "Pirate ×3", member=2)
    assert view.attack.target.text() == "→ Pirate 2"
    click_on(player, "Boss", CTRL)
    assert sorted(view.attack.targets) == ["Boss.1", "Pirate.2"]
    click_on(player, "Pirate ×3", CTRL, member=3)
    click_on(player, "Pirate ×3", CTRL, member=2)
    hit(player, 20)
    assert [each.now.wounds.health for each in row(player, "Pirate ×3").fighters] == [45, 45, 34]
    assert pools(player, "Boss")["health"] == 34
    part(player, "Attack")
    click_on(player, "Pirate ×3")
    assert view.attack.target.text() == "→ Pirate ×3"


def test_a_volley_that_runs_out_of_targets_says_what_is_left(start):
    player = start()
    view = begin(player, [gunner("Ada"), gunner("Bo")], [deadeye("Pirate", 3)], Pirate_3=99)
    fill(player, {"Pirate 1: Strike dice": 10})
    assert view.attack.sentence.text().endswith("Ada goes down. 2 actions are left for another target.")


def test_reinforcements_are_asked_for_their_initiative(start):
    player = start()
    view = begin(player, [gunner("Ada")], [gunner("Pirate")], Ada=50, Pirate=10)
    player.press("Ctrl+Return")
    command(player, "Add or remove fighters…")
    player.type("2 guard robots")
    player.press("Return", "Ctrl+3")
    player.type("30")
    player.press("Return")
    assert [each.name for each in view.order.rows] == ["Ada", "Guard robot ×2", "Pirate"]
    assert view.turn.text() == "Turn: Ada"


def test_enter_goes_through_the_players_initiatives_before_the_rest_is_rolled(start):
    player = start()
    party = [{"character": plain(id=name, name=name)} for name in ("Ada", "Bo")]
    open_fight(player, party, [gunner("Pirate")]).click("Run the fight")
    for total in ("90", "95"):
        player.type(total)
        player.press("Return")
    order = player.screen.page.order
    assert [(each.name, each.initiative) for each in order.rows[:2]] == [("Bo", "95"), ("Ada", "90")]
    assert order.hasFocus()


def test_a_fight_that_is_over_offers_to_carry_its_wounds_and_names_those_who_have_no_play(start):
    (character,) = stock(guard())
    player = start()
    party = [{"character": character, "source": "library"}, {"character": plain(name="Bo"), "source": "desk"}]
    view = begin(player, party, [deadeye("Pirate")], Pirate=99)
    for name, blow in ((character.title, 10), ("Bo", 10), ("Pirate", 20)):
        assert not view.carry.isVisible()
        click_on(player, name)
        hit(player, blow)
    assert view.carry.isVisible()
    assert "so tell their players:\nBo: Health" in answer(player, "Carry them")[0]
    assert not view.carry.isVisible()


def test_an_ally_as_the_target_is_pointed_out(start):
    player = start()
    view = begin(player, [gunner("Ada"), gunner("Bo")], [gunner("Pirate")], Ada=99)
    click_on(player, "Bo")
    assert view.attack.target.text() == "→ Own side: Bo"


def test_enter_leads_from_the_target_to_the_dice(start):
    player = start()
    view = begin(player, [gunner("Ada")], [gunner("Pirate")], Ada=99)
    player.press("Return")
    player.type("17")
    assert view.attack.dice.fields["attack 1: strike"].value() == 17
