"""Companions and vehicles as fighters: rulings K3 and V3."""

import pytest

from tangent_builder.combat.fighter.fighter import scenario_for, side
from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.scenario import Situation, Target
from tangent_builder.dice.rolls import Rolls
from tangent_builder.library.play_format import dump_state, parse_state
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.companions import companion_in_play, take_seat, together, with_companion
from tangent_builder.play.conditions import add_condition
from tangent_builder.play.harm import lose, next_round, take_blow
from tangent_builder.play.healing import revive
from tangent_builder.play.karma import by_will_alone
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.rest import end_fight, full_rest
from tangent_builder.play.state import SavedSeat
from tangent_builder.play.strikes import Shot, attack
from tangent_builder.play.vehicles import set_in_order
from tangent_builder.rules import evaluate
from tests.rules.companions.owners import FIGHTER, HOUND, MULE, ace, handler


def seated(character):
    owner = CharacterInPlay(evaluate(character))
    return owner, companion_in_play(owner, owner.evaluation.companions[0].key)


def after(fighter, outcome):
    return fighter.at(outcome.state)


def hit(fighter, amount, kind="piercing", critical=False, **dice):
    typed = {name.replace("_", " "): face for name, face in dice.items()}
    return after(fighter, take_blow(fighter, Blow(amount, kind, critical=critical), Rolls(typed)))


def test_a_companions_wounds_are_its_own_and_are_stored_with_its_owners():
    owner, rex = seated(handler(HOUND))
    state = with_companion(owner.state, "companion", hit(rex, 12).state)
    owner = owner.at(parse_state(dump_state(state), owner.evaluation))
    # Toughness 2 comes off.
    assert (companion_in_play(owner, "companion").pools["health"].now, owner.pools["health"].now) == (20, 30)
    rested = after(owner, together(owner, full_rest))
    assert companion_in_play(rested, "companion").pools["health"].now == 22
    assert "Rex: Health: 20 → 22" in rested.state.log[-1].lines


def test_a_spirit_has_health_alone_and_no_karma():
    _, wisp = seated(handler({"form": "wisp", "function": "scout"}))
    assert list(wisp.pools) == ["health"]
    with pytest.raises(Refusal, match="does not have"):
        by_will_alone(wisp)
    assert after(wisp, full_rest(wisp)).pools["health"].now == 30
    gone = after(wisp, lose(wisp, 30, "nonlethal"))
    assert not gone.alive
    assert after(gone, revive(gone)).owed == 0


def test_a_thralls_final_dice_are_the_ones_rolled():
    _, whelp = seated(handler({"thrall": "ember-whelp"}))
    scenario = scenario_for(whelp.fighter.attacks[0], Target())
    assert resolve(whelp.book, scenario, Rolls({"strike": 15, "weapon": 6})).damage == 9


@pytest.mark.parametrize(
    ("face", "shows"),
    [
        (1, lambda craft: craft.stat("speed.fly").value == 90),
        (2, lambda craft: [each.name for each in craft.attacks] == ["Anti-Tank Guided Missile"]),
        (3, lambda craft: craft.attacks[0].advantage == -1),
        (4, lambda craft: "That is 10 damage each." in craft.state.log[-1].lines[-1]),
        (
            5,
            lambda craft: (
                after(craft, next_round(craft, Rolls({"power-plant-fire": 4}))).pools["structure"].now == 76
            ),
        ),
    ],
)
def test_a_critical_rolls_on_the_failures(face, shows):
    _, craft = seated(ace(FIGHTER))
    craft = hit(craft, 30, critical=True, failure=face, failed_weapon=2)
    assert (craft.pools["structure"].now, craft.parts, craft.state.parts) == (80, {}, {})
    assert shows(craft)


def test_falling_to_half_structure_rolls_once():
    _, craft = seated(ace(FIGHTER))
    craft = hit(craft, 59, failure=1)
    assert craft.conditions == []
    craft = after(craft, lose(craft, 1, rolls=Rolls({"failure": 1})))
    assert [each.entry.id for each in hit(craft, 20, failure=3).conditions] == ["motive-failure"]


def test_a_leak_destroys_it_when_its_rounds_run_out():
    _, craft = seated(ace(FIGHTER))
    craft = hit(craft, 11, critical=True, failure=6, failure_rounds=2)
    craft = after(craft, next_round(craft, Rolls()))
    assert craft.alive
    assert after(craft, next_round(craft, Rolls())).life == "Destroyed"


def test_reactive_armor_blunts_one_kinetic_hit_and_no_duel():
    owner, craft = seated(ace(FIGHTER | {"armor": ["reactive-armor"]}))
    assert side(owner.fighter, owner.fighter.attacks[0], craft.fighter)[0].target.layers == ()
    craft = hit(hit(craft, 5, "fire"), 35)
    assert (craft.pools["structure"].now, list(craft.out_of_order.values())) == (90, ["Reactive Armor"])
    assert hit(craft, 35).pools["structure"].now == 55
    (key,) = craft.out_of_order
    assert hit(after(craft, set_in_order(craft, key, working=True)), 35).pools["structure"].now == 85


def test_a_shield_is_a_field_and_some_weapons_pass_it_or_the_armor():
    weapons = ["pulse-laser-battery", "plasma-flamer", "tachyon-lance"]
    _, craft = seated(
        ace(FIGHTER | {"armor": ["deflector-screen", "industrial-steel-plate"], "weapons": weapons})
    )
    assert (craft.pools["ap"].full, hit(craft, 50, "fire").pools["ap"].now) == (100, 80)
    target = craft.target.model_copy(update={"defense": None})
    dice = {"strike": 15, "weapon": 30}
    # A blow of 30 + 3 + 4 meets a field of 20 and armor of 10.
    done = {
        each.name: resolve(craft.book, scenario_for(each, target), Rolls(dice)).damage
        for each in craft.attacks
    }
    assert done == {"Pulse Laser Battery": 7, "Plasma Flamer": 17, "Tachyon Lance": 27}


def test_the_stations_can_be_left_empty_or_given_to_others():
    owner, craft = seated(ace(FIGHTER))

    def with_seat(station, seat):
        state = with_companion(owner.state, "vehicle", take_seat(craft, station, seat).state)
        now = companion_in_play(owner.at(state), "vehicle")
        return now.target.defense, [each.strike.number for each in now.fighter.attacks]

    assert with_seat("pilot", None) == (11, [7, 4])
    assert with_seat("pilot", SavedSeat(empty=True)) == (None, [7, 4])
    assert with_seat("gunner", SavedSeat(empty=True)) == (11, [])
    assert with_seat("gunner", SavedSeat(ability=1, rank=10)) == (11, [10, 11])


def test_what_ails_the_pilot_reaches_the_vehicle():
    owner, _ = seated(ace(FIGHTER))
    blind = companion_in_play(after(owner, add_condition(owner, "blinded")), "vehicle")
    assert (blind.target.defense, blind.attacks[0].strike.number) == (6, 2)
    assert (
        companion_in_play(after(owner, add_condition(owner, "incapacitated")), "vehicle").target.defense
        is None
    )
    with pytest.raises(Refusal, match="Only a vehicle"):
        add_condition(owner, "motive-failure")


def test_a_leak_outlasts_the_fight():
    _, craft = seated(ace(FIGHTER))
    craft = hit(craft, 11, critical=True, failure=6, failure_rounds=2)
    assert [each.label for each in after(craft, end_fight(craft)).conditions] == [
        "Catastrophic leak, 2 rounds"
    ]


def test_an_autocannon_fires_short_bursts_only():
    _, mule = seated(ace(MULE | {"weapons": ["light-autocannon"]}))
    (cannon,) = mule.attacks
    assert attack(mule, Shot(cannon, None, Situation(burst=3)), Rolls()).state.acted == 1
    with pytest.raises(Refusal, match="bursts of 3 at most"):
        attack(mule, Shot(cannon, None, Situation(burst=4)), Rolls())
