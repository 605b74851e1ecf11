import pytest

from tangent_builder.combat.resolution.scenario import Situation
from tangent_builder.dice.rolls import RollError, Rolls
from tangent_builder.exchange.encounter_file import dump_encounter, parse_encounter
from tangent_builder.play.conditions import add_condition
from tangent_builder.play.encounter import edits
from tangent_builder.play.encounter.attacks import Volley, attack_with, fire
from tangent_builder.play.encounter.model import MOST_FIGHTERS, Entrant
from tangent_builder.play.encounter.turns import act, next_turn, roll_initiative, set_initiative
from tangent_builder.play.harm import lose
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.state import PlayState
from tests.play.seats import TROOPER
from tests.support import plain

from .sides import GUNNER, RIFLE, deadeye, fight_of, gunner, health

GRENADE = "item.fragmentation-grenade"


def typed(rolls):
    return Rolls(rolls, seed=1)


def begun(*sides):
    """In the order in which they are given."""
    fight = fight_of(*sides)
    for place, entrant in enumerate(fight.order):
        fight = set_initiative(fight, entrant.key, 20 - place)
    return fight


def turns(fight, number):
    taken = []
    for _ in range(number):
        fight = next_turn(fight, Rolls(seed=1))
        taken.append((fight.saved.round, fight.acting.key))
    return fight, taken


def test_an_attack_uses_an_action_a_round_and_a_defense_and_wounds_its_target():
    volley = Volley(["Ann.1"], ["Bo.1"], attack_with(RIFLE))
    fight = fire(
        begun([gunner("Ann")], [gunner("Bo")]), volley, typed({"strike": 15, "defense": 3, "weapon": 10})
    ).fight
    ann, bo = fight.combatants.values()
    assert health(fight) == {"Ann": 45, "Bo": 45 - (19 - 5 - 8 - 1)}
    assert (ann.actions_left(), ann.now.ammunition[RIFLE].now, bo.defenses_left) == (1, 39, 0)
    assert fight.saved.log[-1].title == "Ann → Bo, Medium Rifle: hit for 5"

    fight = fire(fight, volley, typed({"strike": 15, "weapon": 10})).fight
    assert health(fight)["Bo"] == 40 - (19 - 8 - 1)
    with pytest.raises(Refusal, match="gives 2 actions a round"):
        fire(fight, volley, Rolls())
    fight, _ = turns(fight, 2)
    assert [(each.actions_left(), each.defenses_left) for each in fight.combatants.values()] == [
        (2, 1),
        (2, 1),
    ]


def test_a_squad_makes_all_its_attacks_in_one_step_and_only_the_first_is_defended():
    fight = begun([gunner("Pirate", 2)], [gunner("Bo")])
    names = [f"Pirate {one}: attack {action}: " for one in (1, 2) for action in (1, 2)]
    rolls = typed(
        {name + die: face for name in names for die, face in (("strike", 15), ("defense", 3), ("weapon", 8))}
    )
    result = fire(
        fight, Volley(["Pirate.1", "Pirate.2"], ["Bo.1"], attack_with(RIFLE), every_action=True), rolls
    )
    assert [each.account.damage for each in result.landings] == [3, 8, 8, 8]
    assert len(result.fight.saved.log) == len(fight.saved.log) + 1
    assert health(result.fight)["Bo"] == 45 - 27


def test_an_attacker_whose_target_falls_turns_to_the_next_and_then_stops():
    fight = begun([deadeye("Ann", actions=4)], [deadeye("Mook", 3)])
    volley = Volley(["Ann.1"], ["Mook.1", "Mook.3"], attack_with(RIFLE), every_action=True)
    after = fire(fight, volley, Rolls(seed=1)).fight
    assert [each.name for each in after.combatants.values() if each.down] == ["Mook 1", "Mook 3"]
    assert after.combatants["Ann.1"].actions_left() == 2
    with pytest.raises(Refusal, match="Mook 1 is down already"):
        fire(after, volley, Rolls())


def test_an_area_attack_is_rolled_and_paid_for_once_and_each_target_defends():
    thrower = gunner("Ann", items=[{"id": "fragmentation-grenade", "quantity": 2}])
    fight = begun([thrower], [gunner("Pirate", 3)])
    rolls = typed(
        {"strike": 12, "weapon": 20, "Pirate 1: defense": 2, "Pirate 2: defense": 19, "Pirate 3: defense": 3}
    )
    result = fire(
        fight,
        Volley(["Ann.1"], fight.encounter.entrant("Pirate").fighter_keys, attack_with(GRENADE), area=True),
        rolls,
    )
    # 20 + 9, less Defense 5 and Toughness 1. Penetration 10 passes all the armor.
    assert [each.account.damage for each in result.landings] == [23, 0, 23]
    assert [each.name for each in rolls.made].count("strike") == 1
    ann = result.fight.combatants["Ann.1"].now
    assert (ann.state.acted, ann.state.used) == (1, {GRENADE: 1})


def test_a_member_who_cannot_act_is_noted_and_the_others_fire():
    fight = begun([gunner("Pirate", 2)], [gunner("Bo")])
    fight = act(fight, ["Pirate.2"], lambda now, _: add_condition(now, "stunned", 2), Rolls())
    result = fire(fight, Volley(["Pirate.1", "Pirate.2"], ["Bo.1"], attack_with(RIFLE)), Rolls(seed=1))
    assert len(result.landings) == 1
    assert result.fight.saved.log[-1].lines[-1] == "Pirate 2: Stunned allows no actions."


def test_a_die_that_cannot_show_what_was_typed_is_refused():
    with pytest.raises(RollError, match="The strike roll is 21"):
        fire(
            begun([gunner("Ann")], [gunner("Bo")]),
            Volley(["Ann.1"], ["Bo.1"], attack_with(RIFLE)),
            typed({"strike": 21}),
        )


def test_initiative_is_rolled_once_for_a_squad_and_what_was_called_out_stands():
    fight = set_initiative(fight_of([gunner("Ann"), gunner("Cy")], [gunner("Pirate", 6)]), "Cy", 12)
    fight = roll_initiative(fight, typed({"initiative 1": 3, "initiative 2": 17}))
    assert fight.saved.initiative == {"Cy": (12,), "Ann": (7,), "Pirate": (21,)}
    assert fight.acting.key == "Pirate"
    assert turns(fight, 3)[1] == [(1, "Cy"), (1, "Ann"), (2, "Pirate")]


def test_those_who_are_down_are_passed_over_and_the_last_side_standing_has_won():
    fight = begun([gunner("Ann"), gunner("Cy")], [gunner("Bo")])
    fight = act(fight, ["Cy.1"], lambda now, _: lose(now, 45), Rolls())
    assert turns(fight, 2)[1] == [(1, "Bo"), (2, "Ann")]
    assert fight.winner is None
    assert act(fight, ["Bo.1"], lambda now, _: lose(now, 45), Rolls()).winner == 0


def test_one_who_holds_back_has_one_turn_in_the_round():
    fight, _ = turns(begun([gunner("Ann"), gunner("Cy")], [gunner("Bo")]), 1)
    assert turns(set_initiative(fight, "Ann", 1), 2)[1] == [(1, "Bo"), (2, "Cy")]


@pytest.mark.parametrize(("victim", "able"), [("Bo.1", [False, True, True]), ("Ann.1", [False, False, True])])
def test_a_stun_of_one_round_costs_one_turn_whether_it_comes_before_or_after_it(victim, able):
    fight, _ = turns(begun([gunner("Ann"), gunner("Cy")], [gunner("Bo")]), 1)
    fight, seen = act(fight, [victim], lambda now, _: add_condition(now, "stunned", 1), Rolls()), []
    for _ in range(3):
        seen.append(fight.combatants[victim].now.can_act)
        fight, _ = turns(fight, 3)
    assert seen == able


def test_one_who_holds_back_on_its_own_turn_takes_it_later():
    fight, _ = turns(begun([gunner("Ann"), gunner("Cy")], [gunner("Bo")]), 1)
    held = set_initiative(fight, "Cy", 1)
    assert (held.acting.key, turns(held, 2)[1]) == ("Bo", [(1, "Cy"), (2, "Ann")])
    fired = fire(fight, Volley(["Cy.1"], ["Bo.1"], attack_with(RIFLE)), Rolls(seed=1)).fight
    assert turns(set_initiative(fired, "Cy", 1), 2)[1] == [(1, "Bo"), (2, "Ann")]


@pytest.mark.parametrize(("first", "second", "left"), [(1, 1, 1), (2, 2, 2), (3, 1, 2), (1, 3, 3)])
def test_a_stun_that_comes_again_after_the_turn_costs_its_whole_time(first, second, left):
    def stunned(fight, rounds):
        return act(fight, ["Ann.1"], lambda now, _: add_condition(now, "stunned", rounds), Rolls())

    fight, _ = turns(stunned(begun([gunner("Ann")], [gunner("Bo")]), first), 1)
    fight, _ = turns(stunned(fight, second), 1)
    assert [each.rounds for each in fight.combatants["Ann.1"].now.state.conditions] == [left]


def test_a_wild_shot_among_several_attacks_is_in_the_log():
    volley = Volley(["Ann.1"], ["Bo.1"], attack_with(RIFLE), every_action=True)
    dice = typed({"attack 1: strike": 1, "attack 1: defense": 10, "attack 1: weapon": 7})
    lines = fire(begun([gunner("Ann")], [gunner("Bo")]), volley, dice).fight.saved.log[-1].lines
    assert [line for line in lines if "Ann: Wild Shot" in line and "takes 7" in line]


def test_one_who_rams_takes_the_crash_too():
    """6 on the speed die and 6 for 60 ft, less half of DR 8 and Toughness 1."""
    ram = attack_with("innate.fists", Situation(ram={"stage": 1, "speed": 60}))
    dice = typed({"strike": 19, "defense": 2, "speed": 6})
    fight = fire(
        begun([gunner("Ann", items=[])], [gunner("Bo")]), Volley(["Ann.1"], ["Bo.1"], ram), dice
    ).fight
    assert health(fight)["Ann"] == 45 - 7


def test_one_who_leaves_takes_its_wounds_along_and_its_turn_passes_on():
    fight = begun([gunner("1"), gunner("Cy")], [gunner("Bo")])
    fight = act(fight, ["1.1"], lambda now, _: lose(now, 10), Rolls())
    encounter = edits.add_entrants(
        edits.remove_entrant(fight.encounter, "1"), 1, [Entrant(name="New", npc=GUNNER)]
    )
    after = fight.at(encounter)
    assert (after.acting.key, after.order[-1].key, health(after)["New"]) == ("Cy", "1", 45)


def test_more_fighters_than_the_limit_are_refused():
    encounter = fight_of([gunner("Ann")], [gunner("Pirate", MOST_FIGHTERS - 1)]).encounter
    with pytest.raises(Refusal, match="201 fighters, and the limit is 200"):
        edits.change_entrant(encounter, "Ann", count=2)


def test_a_character_and_its_companion_enter_with_their_wounds_and_fight_apart():
    rex = {"name": "Rex", "kind": "companion", "build": {"form": "predator", "function": "guardian"}}
    kira = plain(name="Kira", **TROOPER, companions=[rex])
    key = fight_of([{"character": kira}], []).combatants["1.1"].now.evaluation.companions[0].key
    state = PlayState(health_lost=4, acted=1, companions={key: PlayState(health_lost=7)})
    party = [edits.character_entrant(kira, state), edits.character_entrant(kira, state, companion=key)]
    fight = act(fight_of(party, [gunner("Bo")]), ["2.1"], lambda now, _: lose(now, 2), Rolls())
    lost = {each.name: (each.now.state.health_lost, each.now.state.acted) for each in fight.on_side(0)}
    assert lost == {"Kira": (4, 0), "Rex": (9, 0)}


def test_a_fight_comes_back_from_its_file_as_it_stood():
    fight = begun(
        [{"character": plain(name="Kira", **TROOPER)}, gunner("Ann", items=[])], [gunner("Pirate", 3)]
    )
    volley = Volley(["Pirate.1", "Pirate.2"], ["1.1"], attack_with(RIFLE), every_action=True)
    fight, _ = turns(fire(fight, volley, Rolls(seed=3)).fight, 1)
    assert fight.saved.states
    assert parse_encounter(dump_encounter(fight.encounter), "file") == fight.encounter
