from typing import get_args

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tangent_builder.combat.resolution.scenario import ScenarioError
from tangent_builder.damage_systems.interface import Blow
from tangent_builder.damage_systems.zones_and_stress import SYSTEM
from tangent_builder.damage_systems.zones_and_stress.charts import Kind, ZoneId
from tangent_builder.dice.rolls import RollError
from tangent_builder.rulebook.schema.weapons import DamageType
from tests.damage_systems.every_roll import assert_odds_match_the_account, run, said


def scene(attack=None, **target):
    return SYSTEM.scenario.model_validate({"attack": {"damage": 10, **(attack or {})}, "target": target})


def after(step, scenario, **typed):
    return run(SYSTEM, step, scenario, **typed).after.target


@pytest.mark.parametrize(("kind", "lost"), [("acid", 5), ("fire", 8)])
def test_typed_dr_counts_against_its_type_alone(kind, lost):
    assert after("Hit", scene({"type": kind}, dr=2, typed_dr={"acid": 3})).hp_lost == lost


def test_a_hit_that_dr_stops_calls_for_no_save():
    scenario = scene({"type": "cold", "zone": "legs", "save_dc": 15}, dr=12)
    assert after("Hit", scenario) == scenario.target


@pytest.mark.parametrize(
    ("kind", "condition"),
    [
        ("cold", "slowed"),
        ("electrical", "paralyzed"),
        ("flash", "blinded"),
        ("sound", "deafened"),
        ("stun", "stunned"),
    ],
)
def test_a_failed_save_brings_the_types_condition(kind, condition):
    scenario = scene({"type": kind}, con_modifier=2, con_save_bonus=1)
    assert after("Hit", scenario, **{f"{kind}_save": 6, f"{kind}_rounds": 3}).rounds == {condition: 3}
    assert after("Hit", scenario, **{f"{kind}_save": 7}).rounds == {}


@pytest.mark.parametrize("kind", ["poison", "radiation"])
def test_poisoned_has_no_duration_and_a_weapon_may_set_the_dc(kind):
    scenario = scene({"type": kind, "save_dc": 18})
    assert after("Hit", scenario, **{f"{kind}_save": 17}).conditions == ("poisoned",)
    assert SYSTEM.odds(scenario).events["Poisoned"] == pytest.approx(17 / 20)


def test_fire_burns_flammables_until_put_out():
    assert after("Hit", scene({"type": "fire"})).conditions == ()
    alight = run(SYSTEM, "Hit", scene({"type": "fire"}, flammable=True, conditions=["bleed"])).after
    assert said(SYSTEM.state(alight))["Conditions"] == "Bleed, Burning"
    assert after("Extinguish", alight).conditions == ("bleed",)


@pytest.mark.parametrize(("kind", "triage"), [("piercing", "red"), ("slashing", "orange")])
@pytest.mark.parametrize(
    ("face", "held"), [(25, ("major-bleed",)), (26, ("bleed",)), (75, ("bleed",)), (76, ())]
)
def test_the_bleed_roll(kind, triage, face, held):
    assert after("Hit", scene({"type": kind, "triage": triage}), bleed=face).conditions == held


@pytest.mark.parametrize("attack", [{"type": "piercing"}, {"type": "bludgeoning", "triage": "red"}])
def test_no_bleed_roll_without_both_the_type_and_the_triage(attack):
    assert after("Hit", scene(attack)).conditions == ()


@pytest.mark.parametrize(("damage", "stress"), [(17, 5), (12, 1), (3, 1)])
def test_stress_is_damage_less_wisdom_and_costs_no_hp(damage, stress):
    target = after("Hit", scene({"type": "stress", "damage": damage}, wisdom=12))
    assert (target.stress, target.hp_lost) == (stress, 0)


@pytest.mark.parametrize(
    ("stress", "dc", "condition"),
    [
        (9, 12, "Shaken 1"),
        (19, 15, "Shaken 2"),
        (29, 20, "Shaken 3"),
        (39, 25, "Shaken 4"),
        (49, 30, "Broken"),
        (59, 30, "Broken"),
    ],
)
def test_each_multiple_of_wisdom_has_its_save(stress, dc, condition):
    scenario = scene({"type": "stress"}, stress=stress, wis_modifier=4, wis_save_bonus=6)
    failed = run(SYSTEM, "Hit", scenario, stress_save=dc - 11).after
    assert said(SYSTEM.state(failed))["Conditions"] == condition
    assert after("Hit", scenario, stress_save=dc - 10).shaken == 0
    assert after("Hit", failed).stress == stress + 2


def test_several_multiples_at_once_make_one_save_and_shaken_never_eases():
    assert after("Hit", scene({"type": "stress", "damage": 42}), stress_save=19).shaken == 3
    assert after("Hit", scene({"type": "stress"}, stress=9, shaken=4), stress_save=1).shaken == 4


@pytest.mark.parametrize(
    ("step", "stress", "roll", "left"),
    [
        ("Short rest", 19, 6, 3),
        ("Short rest", 29, 4, 15),
        ("Short rest", 39, None, 38),
        ("Short rest", 49, None, 49),
        ("Short rest", 50, None, 50),
        ("Short rest", 4, 6, 0),
        ("Long rest", 19, 12, 0),
        ("Long rest", 29, 8, 11),
        ("Long rest", 39, 4, 25),
        ("Long rest", 49, None, 38),
        ("Long rest", 70, None, 70),
    ],
)
def test_rest_heals_stress_by_the_multiple_reached(step, stress, roll, left):
    scenario = scene(stress=stress, rounds={"slowed": 2})
    target = after(step, scenario, **({"rest": roll} if roll else {}))
    assert (target.stress, target.rounds) == (left, {})
    if roll:
        with pytest.raises(RollError):
            after(step, scenario, rest=roll + 1)


def test_a_rest_can_add_the_modifier_instead():
    assert after("Short rest", scene(stress=15, wis_modifier=2, rest_adds="modifier"), rest=3).stress == 10


def test_subdual_costs_no_hp_and_is_retested_at_the_failed_dc():
    club = {"type": "bludgeoning", "subdual": True}
    assert after("Hit", scene(club, con_modifier=10)) == scene(con_modifier=10).target
    out = run(SYSTEM, "Hit", scene(club, con_modifier=2), subdual_save=7).after
    assert (out.target.hp_lost, out.target.unconscious_dc) == (0, 10)
    assert after("Next round", out, subdual_save=7).unconscious_dc == 10
    assert after("Next round", out, subdual_save=8).unconscious_dc == 0


def test_force_is_both_hp_and_subdual():
    result = run(SYSTEM, "Hit", scene({"type": "force"}), subdual_save=9)
    assert (result.damage, result.after.target.hp_lost, result.after.target.unconscious_dc) == (10, 10, 10)


def test_only_bludgeoning_is_declared_subdual():
    with pytest.raises(ScenarioError, match=r"attack\.subdual: slashing"):
        SYSTEM.odds(scene({"type": "slashing", "subdual": True}))


@pytest.mark.parametrize(
    ("zone", "square", "bladed"),
    [
        ("head", 10, 10),
        ("torso", 0, 0),
        ("arms", 6, 12),
        ("hands", 8, 16),
        ("pelvis", 4, 4),
        ("legs", 5, 10),
        ("feet", 7, 14),
    ],
)
def test_zone_penalties_double_for_the_far_limb_of_a_bladed_target(zone, square, bladed):
    def faces_lost(**target):
        return round(20 - 20 * SYSTEM.odds(scene({"zone": zone, "bonus": 4}, defense=5, **target)).hit)

    assert faces_lost() == faces_lost(bladed=True, far_side="right") == square
    assert faces_lost(bladed=True) == bladed


@pytest.mark.parametrize(
    ("zone", "part"),
    [
        ("arms", "right-arm"),
        ("hands", "right-hand"),
        ("pelvis", "pelvis"),
        ("legs", "right-leg"),
        ("feet", "right-foot"),
    ],
)
def test_a_zone_saves_against_the_damage_dealt(zone, part):
    scenario = scene({"zone": zone, "side": "right", "save_dc": 20}, dr=2)
    assert after("Hit", scenario, zone_save=7, zone_rounds=4).rounds == {part: 4}
    assert after("Hit", scenario, zone_save=8).rounds == {}


@pytest.mark.parametrize(
    ("zone", "other", "effect"),
    [("legs", "right-leg", "Speed is 5 ft"), ("feet", "right-foot", "Disadvantage on DEX tests and saves")],
)
def test_both_of_a_pair_are_worse_while_both_last(zone, other, effect):
    both = run(SYSTEM, "Hit", scene({"zone": zone}, rounds={other: 1}), zone_save=1, zone_rounds=3).after
    assert said(SYSTEM.state(both))[f"Both {zone} hurt"] == effect
    later = run(SYSTEM, "Next round", both).after
    assert list(later.target.rounds.values()) == [2]
    assert f"Both {zone} hurt" not in said(SYSTEM.state(later))
    assert after("Hit", later, zone_save=1, zone_rounds=1).rounds == later.target.rounds


def test_a_head_shot_is_critical_and_a_natural_20_that_hits_triples_the_dice():
    shot = {"zone": "head", "damage": "1d6+1", "critical_dice": 2}
    odds = SYSTEM.odds(scene(shot, defense=9))
    assert (odds.hit, odds.events["Critical"]) == pytest.approx((0.1, 0.1))
    assert odds.damage.mean == pytest.approx((8 + 11.5) / 20)
    assert after("Hit", scene(shot, defense=11), attack=20).hp_lost == 0
    assert after("Hit", scene({**shot, "natural_20": True}), damage=18).hp_lost == 19
    assert SYSTEM.odds(scene({**shot, "zone": "torso", "natural_20": True})).damage.mean == pytest.approx(4.5)


@pytest.mark.parametrize("kind", get_args(DamageType))
def test_every_tangent_blow_is_mapped(kind):
    scenario, _ = SYSTEM.from_blow(Blow("20", kind, 2, 5, 1))
    assert SYSTEM.odds(scenario).damage.mean == (5 if kind == "psychic" else 15)


WORKINGS = {"Zone", "Attack", "Damage", "DR", "Unharmed", "Bleed roll", "Subdual save", "Zone save"}
WORKINGS |= {f"{kind.capitalize()} save" for kind in get_args(Kind)}


@settings(max_examples=25)
@example({"type": "slashing", "zone": "head", "damage": "1d2", "triage": "red"}, {"defense": 9, "dr": 1})
@example({"type": "stress", "zone": "head", "damage": "1d6+2"}, {"defense": 8, "wisdom": 3, "stress": 2})
@example(
    {"type": "force", "zone": "legs", "damage": "1d3+2"}, {"con_modifier": 3, "rounds": {"right-leg": 1}}
)
@given(
    st.fixed_dictionaries(
        {
            "type": st.sampled_from(get_args(Kind)),
            "zone": st.sampled_from(get_args(ZoneId)),
            "damage": st.sampled_from(["9", "1d3-2", "1d2+11"]),
            "triage": st.sampled_from(["other", "red"]),
            "save_dc": st.sampled_from([0, 14]),
            "critical_dice": st.integers(1, 2),
        }
    ),
    st.fixed_dictionaries(
        {
            "defense": st.sampled_from([0, 14]),
            "dr": st.integers(0, 2),
            "con_modifier": st.integers(-2, 9),
            "stress": st.integers(0, 60),
            "wisdom": st.integers(1, 12),
            "bladed": st.booleans(),
            "flammable": st.booleans(),
            "rounds": st.dictionaries(
                st.sampled_from(["left-foot", "right-foot", "right-leg"]), st.integers(0, 2)
            ),
        }
    ),
)
def test_the_odds_are_the_account_over_all_dice(attack, target):
    assert_odds_match_the_account(SYSTEM, scene(attack, **target), WORKINGS)
