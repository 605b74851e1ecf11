"""Action's damage types, worked by hand from the source."""

from collections import Counter
from itertools import product
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from tangent_builder.damage_systems import borrowed
from tangent_builder.damage_systems.action.scenario import TypeName
from tangent_builder.dice.rolls import RollError, Rolls

SYSTEM = borrowed("action")
STEPS = {step.label: step.run for step in SYSTEM.steps()}
SETBACK = "Damage Setback"
HERO = {"toughness": 8, "body": 6, "reflexes": 4, "mind": 3, "dodge": 5}


def scene(attack=(), target=(), **rest):
    """10 damage against Toughness 8, Body 6, Reflexes 4, Mind 3 and Dodge 5."""
    parts = {"attack": {"damage": 10, **dict(attack)}, "target": HERO | dict(target)}
    return SYSTEM.scenario.model_validate(parts | rest)


def step(label, scenario, **rolls):
    return STEPS[label](scenario, Rolls(rolls, seed=0))


def struck(attack=(), target=(), **rest):
    return step("Hit", scene(attack, target, **rest))


def said(lines):
    return {line.label: line.value for line in lines}


def morning(shown, infection=(), **target):
    """`shown` is what the dice add to Body 6."""
    scenario = scene({}, target, infection={"dice": "1d20-10", **dict(infection)})
    return step("Fight the infection", scenario, Body=shown + 10)


SOAKED = {
    2: "physical normal blunt cutting piercing biological infection neurotoxin disruption acid caustic cold"
    " fire energy electricity radiation exposure sonic illusory",
    4: "wounding enervation impact",
    6: "concussion",
    7: "psychic mind-blast spiritual",
}


@pytest.mark.parametrize("name", get_args(TypeName))
def test_each_type_is_soaked_by_its_attribute(name):
    assert name in SOAKED[struck({"type": name}, {"supernatural": True}).damage].split()


def test_damage_is_blunt_unless_told():
    assert struck({}, {"immunities": ["blunt"]}).damage == 0


@pytest.mark.parametrize(
    ("name", "target", "hits"),
    [
        ("fire", {"resistances": {"disruption": 3}}, 9),
        ("fire", {"resistances": {"disruption": 3, "fire": 2, "cold": 5, "energy": 5}}, 7),
        ("disruption", {"resistances": {"fire": 3}}, 12),
        ("sonic", {"vulnerabilities": {"energy": 4}, "resistances": {"sonic": 1}}, 15),
        ("acid", {"resistances": {"caustic": 3}}, 9),
        ("exposure", {"resistances": {"radiation": 30}}, 0),
        ("cutting", {"immunities": ["normal"]}, 0),
        ("physical", {"immunities": ["cutting"]}, 12),
    ],
)
def test_what_holds_for_a_type_holds_for_its_subtypes_only(name, target, hits):
    assert struck({"type": name, "damage": 20}, target).damage == hits


def test_a_vulnerability_makes_no_damage_out_of_none():
    assert struck({"damage": 0}, {"vulnerabilities": {"blunt": 20}}).damage == 0


@pytest.mark.parametrize(
    ("kind", "hits"),
    [
        ("living", [4, 7, 2, 2]),
        ("mindless", [4, 0, 0, 2]),
        ("unliving", [0, 7, 2, 2]),
        ("automaton", [0, 0, 0, 2]),
        ("object", [0, 0, 0, 2]),
    ],
)
def test_kinds_of_creature_are_immune(kind, hits):
    types = ("wounding", "mind-blast", "illusory", "fire")
    assert [struck({"type": name}, {"kind": kind}).damage for name in types] == hits


def test_a_pathogen_spares_other_species():
    assert [struck({"type": name, "wrong_species": True}).damage for name in ("infection", "fire")] == [0, 2]


def test_spiritual_damage_harms_only_the_supernatural():
    assert [struck({"type": "spiritual"}, {"supernatural": on}).damage for on in (True, False)] == [7, 0]


@pytest.mark.parametrize(("armor", "hits"), [(None, 4), (4, 4), (5, 2), (6, 2)])
def test_armor_counts_against_impact_from_its_tech_level(armor, hits):
    assert struck({"type": "impact", "tech_level": 5}, {"armor_tech_level": armor}).damage == hits


@pytest.mark.parametrize(("other", "hits"), [(None, 6), (11, 6), (2, 6), (1, 2)])
def test_concussion_turns_blunt_for_the_heavier_by_five(other, hits):
    assert struck({"type": "concussion", "other_body": other}).damage == hits


def test_body_serves_as_dodge_against_concussion_if_higher():
    assert struck({"type": "blunt", "roll": 6}).damage == 2
    assert [struck({"type": "concussion", "roll": roll}).damage for roll in (6, 7)] == [0, 6]
    assert struck({"type": "concussion", "roll": 7}, {"dodge": 9}).damage == 0


def test_ties_and_the_size_of_a_hit_are_inputs():
    assert [struck({"roll": 5}, stand_ins={"ties_hit": on}).damage for on in (False, True)] == [0, 2]
    assert struck({"damage": 19}, stand_ins={"damage_per_hit": 4}).damage == 2


@pytest.mark.parametrize(
    ("roll", "target", "over", "hits", "setback"),
    [
        (8, {}, "higher", 0, False),
        (9, {}, "higher", 1, False),
        (9, {"dodge": 9}, "higher", 0, False),
        (17, {}, "higher", 1, False),
        (18, {}, "higher", 1, True),
        (15, {}, "dodge", 1, True),
        (18, {"dodge": 12}, "toughness", 1, True),
        (30, {"kind": "unliving"}, "higher", 0, False),
    ],
)
def test_neurotoxin_does_one_hit_past_dodge_and_toughness(roll, target, over, hits, setback):
    attack = {"type": "neurotoxin", "damage": 1, "roll": roll}
    result = struck(attack, target, stand_ins={"outcome_over": over})
    assert (result.damage, SETBACK in said(result.lines)) == (hits, setback)


@pytest.mark.parametrize(
    ("seems", "target", "hits"),
    [
        ("cutting", {}, 2),
        ("cutting", {"mind": 9}, 1),
        ("concussion", {}, 6),
        ("fire", {"vulnerabilities": {"disruption": 5}, "resistances": {"psychic": 1}}, 6),
        ("fire", {"immunities": ["fire"]}, 0),
        ("wounding", {"kind": "unliving"}, 0),
    ],
)
def test_an_illusion_is_both_types_and_meets_the_better_soak(seems, target, hits):
    assert struck({"type": "illusory", "seems": seems}, target).damage == hits


def test_hits_carry_over_to_a_setback_at_the_last():
    first = struck({}, {"role_hits": 3})
    second = step("Hit", first.after)
    assert [SETBACK in said(result.lines) for result in (first, second)] == [False, True]
    assert said(SYSTEM.state(second.after)) == {"Hits taken": 4, "Out of Hits": None}


def test_infection_takes_the_last_hit_without_a_setback():
    result = struck({"type": "infection"}, {"role_hits": 3, "hits": 1}, infection={"vector": True})
    assert SETBACK not in said(result.lines)
    state = {"Hits taken": 3, "Infection Hits": 2, "Infection Vector": 6, "Bed-ridden": None}
    assert said(SYSTEM.state(result.after)) == state


def test_a_soaked_infection_does_not_take_hold():
    result = struck({"type": "infection", "damage": 8})
    assert said(step("Fight the infection", result.after).lines) == {"Not infected": None}


@pytest.mark.parametrize(("outcome", "left"), [(3, 3), (4, 2), (6, 2), (7, 1), (9, 1), (10, 0)])
def test_the_morning_table(outcome, left):
    target = morning(outcome - 4, infection_hits=2).after.target
    assert (target.infection_hits, target.is_infected) == (left, left > 0)


def test_shedding_the_last_infection_hit_is_a_cure():
    assert not morning(2, infection_hits=1, infected=True).after.target.is_infected


def test_virulence_and_medic_change_the_body_roll():
    assert said(morning(0, {"virulence": 3, "medic": 1}, infection_hits=2).lines)["Body roll"] == 2


def test_infection_hits_that_match_body_bring_a_setback():
    assert [SETBACK in said(morning(0, infection_hits=hits).lines) for hits in (4, 5)] == [False, True]
    assert SETBACK in said(struck({"type": "infection", "damage": 14}).lines)


def test_cure_ailment_makes_the_hits_regular():
    target = step("Cure Ailment", scene({}, {"hits": 1, "infection_hits": 2})).after.target
    assert (target.hits, target.infection_hits, target.is_infected) == (3, 0, False)


@pytest.mark.parametrize(("healed", "left"), [(None, (0, 0)), (1, (2, 1)), (3, (1, 0)), (9, (0, 0))])
def test_heal_wounds_leaves_the_infection(healed, left):
    scenario = scene({}, {"hits": 2, "infection_hits": 2}, infection={"healed": healed})
    target = step("Heal Wounds", scenario).after.target
    assert (target.hits, target.infection_hits, target.is_infected) == (*left, True)


def test_the_course_by_hand():
    """Body 2 and a d10. At 1 Hit, faces 1-2 bring the Setback, 3-5 nothing, 6-8 shed it and 9-10 cure."""
    scenario = scene({"damage": 0}, {"body": 2, "infection_hits": 1}, infection={"dice": "1d10", "rolls": 2})
    assert SYSTEM.odds(scenario).events == pytest.approx(
        {
            "Infected": 1,
            "Next day: One more Hit": 0.2,
            "Next day: No change": 0.3,
            "Next day: One Hit fewer": 0.3,
            "Next day: Cured outright": 0.2,
            "Cured within 2 days": 0.5 + 0.3 * 0.5,
            "Damage Setback from Infection within 2 days": 0.2 + 0.3 * 0.2,
            "Still infected after 2 days": 0.09,
        }
    )


@pytest.mark.parametrize(
    "attack",
    [
        {"type": "illusory", "seems": "mind-blast"},
        {"type": "slashing"},
        {"damage": "501d2"},
        {"roll": "1d6+10000"},
        {"tech_level": True},
    ],
)
def test_impossible_attacks_are_refused(attack):
    with pytest.raises(ValidationError):
        scene(attack)


def test_a_roll_that_the_dice_cannot_show_is_refused():
    with pytest.raises(RollError, match="damage roll is 13"):
        step("Hit", scene({"damage": "2d6"}), damage=13)


def test_the_tables_print_the_tree_and_the_bands():
    rows = [tuple(row[:3]) for table in SYSTEM.tables() for row in table.rows]
    assert {("Acid (Caustic)", "Disruption", "Toughness"), ("4 to 6", "No change")} <= set(rows)


SMALL = st.integers(0, 7)
TYPES = st.sampled_from(get_args(TypeName)) | st.sampled_from(["neurotoxin", "infection", "illusory"])


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    attack=st.fixed_dictionaries(
        {"type": TYPES, "seems": st.sampled_from(["concussion", "neurotoxin", "infection", "impact"])},
        optional={"other_body": SMALL, "tech_level": SMALL},
    ),
    target=st.fixed_dictionaries(
        dict.fromkeys(HERO, SMALL),
        optional={
            "role_hits": st.integers(1, 5),
            "hits": SMALL,
            "armor_tech_level": SMALL,
            "supernatural": st.booleans(),
            "resistances": st.dictionaries(TYPES, SMALL, max_size=2),
            "vulnerabilities": st.dictionaries(TYPES, SMALL, max_size=2),
        },
    ),
    stand_ins=st.fixed_dictionaries({"damage_per_hit": st.integers(1, 3), "ties_hit": st.booleans()}),
)
def test_the_odds_are_the_account_summed_over_all_dice(attack, target, stand_ins):
    scenario = scene(attack | {"damage": "2d4-3", "roll": "1d14+1"}, target, stand_ins=stand_ins)
    hits, seen, share = Counter(), Counter(), 1 / (14 * 16)
    for roll, first, second in product(range(1, 15), range(1, 5), range(1, 5)):
        result = step("Hit", scenario, attack=roll, damage=first + second)
        hits[result.damage] += share
        for label in {*said(result.lines), *said(SYSTEM.state(result.after))}:
            seen[label] += share
    odds = SYSTEM.odds(scenario)
    assert dict(odds.damage.items()) == pytest.approx(dict(hits))
    assert odds.hit == pytest.approx(seen["Hit"])
    for event in (SETBACK, "Infected", "Bed-ridden"):
        assert odds.events.get(event, 0) == pytest.approx(seen[event])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(body=st.integers(1, 7), hits=SMALL, virulence=st.integers(-4, 3))
def test_the_course_is_the_mornings_summed_over_all_dice(body, hits, virulence):
    target = {"body": body, "infection_hits": hits, "infected": True}
    start = scene({"damage": 0}, target, infection={"dice": "1d8", "virulence": virulence, "rolls": 3})
    ends = Counter()
    for faces in product(range(1, 9), repeat=3):
        now = start
        for face in faces:
            if now.target.is_infected and now.target.infection_hits < body:
                now = step("Fight the infection", now, Body=face).after
        ends[now.target.is_infected + (now.target.infection_hits >= body)] += 1 / 512
    names = ("Cured within", "Still infected after", "Damage Setback from Infection within")
    events = SYSTEM.odds(start).events
    assert [events[f"{name} 3 days"] for name in names] == pytest.approx([ends[0], ends[1], ends[2]])
