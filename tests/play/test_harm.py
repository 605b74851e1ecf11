"""Hits, limbs, conditions, death, healing and rest, worked by hand."""

import pytest

from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.damage import Blow
from tangent_builder.combat.resolution.scenario import Scenario
from tangent_builder.combat.resolution.wounds import Life, Limb
from tangent_builder.play import rest
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.conditions import add_condition, end_condition
from tangent_builder.play.harm import lose, next_round, take_blow
from tangent_builder.play.healing import heal, replace_limb, revive
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.switches import set_switch
from tangent_builder.rulebook.packs import core_rulebook
from tests.play.seats import CASTER, TROOPER, dice, labels, pools, seat, then
from tests.support import features, judged


def test_a_blow_passes_defense_field_armor_and_toughness():
    table = then(seat(TROOPER), take_blow, Blow(40, "piercing", defended=True), dice())
    assert (pools(table)["health"], pools(table)["ap"]) == (30 - (40 - 5 - 10 - 10 - 2), 40)
    # The second defense is at 0, and penetration takes 4 off the vest.
    table = then(table, take_blow, Blow(25, "piercing", penetration=4, defended=True), dice())
    assert (pools(table)["health"], pools(table)["ap"]) == (17 - (25 - 10 - 6 - 2), 30)
    table = then(table, next_round, dice())
    assert (pools(table)["ap"], table.state.defended, table.state.round) == (40, 0, 2)


def test_a_whole_attack_meets_the_defense_that_conditions_leave():
    scenario = Scenario.model_validate(
        {"attacker": {"ability": 0, "rank": 1}, "weapon": {"dice": "1d6", "type": "blunt", "kind": "melee"}}
    )
    tables = (seat(TROOPER), then(seat(TROOPER), add_condition, "blinded"))
    accounts = [
        resolve(table.book, scenario.model_copy(update={"target": table.target}), dice(strike=12, defense=10))
        for table in tables
    ]
    assert [account.hit for account in accounts] == [False, True]


def test_nonlethal_and_resisted_concussive_damage():
    assert pools(then(seat(), take_blow, Blow(33, nonlethal=True), dice())) == {
        "vitality": 0,
        "health": 27,
        "karma": 3,
    }
    fall = Blow(11, "concussive", source="fall")
    assert pools(then(seat(), take_blow, fall, dice(), resisted=True)) == {
        "vitality": 24,
        "health": 25,
        "karma": 3,
    }


@pytest.mark.parametrize(
    ("steps", "damage", "state"),
    [(3, 15, Limb.DISABLED), (4, 16, Limb.SOUND), (4, 17, Limb.DISABLED), (3, 30, Limb.DESTROYED)],
)
def test_limb_fractions_are_exact(steps, damage, state):
    table = then(seat({"health": steps}), take_blow, Blow(damage, location="left-arm"), dice())
    assert table.parts["left-arm"].state is state


@pytest.mark.parametrize(
    ("part", "damage", "save", "expected"),
    [
        ("torso", 8, 3, ["Winded, 3 rounds"]),
        ("torso", 8, 6, []),
        ("torso", 14, 2, ["Incapacitated, 10 rounds"]),
        ("head", 5, 2, ["Stunned, 1 round"]),
        ("left-arm", 5, 2, ["Disarmed"]),
        ("left-arm", 5, 1, ["Crippled (left arm)"]),
        ("left-leg", 7, 3, ["Hobbled, 2 rounds"]),
    ],
)
def test_a_failed_location_save_becomes_a_condition(part, damage, save, expected):
    assert labels(then(seat(), take_blow, Blow(damage, location=part), dice(save=save))) == expected


def test_a_disabled_head_is_minus_4_if_kept_in_use_and_otherwise_out():
    kept = then(seat(), take_blow, Blow(10, location="head"), dice(save=20, limb=18))
    assert (labels(kept), kept.stat("skill.athletics").value) == (["Disabled Limb (head)"], -4)
    out = then(seat(), take_blow, Blow(10, location="head"), dice(save=20, limb=17))
    assert (labels(out)[-1], out.stat("defense").value) == ("Incapacitated (head)", None)
    assert labels(then(out, heal, 1)) == []


def test_a_disabled_leg_halves_the_walk_and_an_arm_is_a_switch():
    table = then(then(seat(), lose, 10, part="left-leg"), lose, 10, part="left-arm")
    assert (table.stat("speed.walk").value, table.stat("ability.strength").value) == (15, 0)
    assert "run" not in [each.pace.id for each in table.paces]
    assert then(table, set_switch, table.switches[0].key, True).stat("ability.strength").value == -4
    assert then(table, rest.full_rest).parts["left-leg"].state is Limb.DISABLED


def test_a_destroyed_limb_must_be_replaced_and_a_synthetic_one_bears_more():
    table = then(then(seat(), lose, 20, part="left-leg"), heal, 20)
    assert (pools(table)["health"], table.parts["left-leg"].state) == (30, Limb.DESTROYED)
    assert then(table, replace_limb, "left-leg", "bio").parts["left-leg"][2:-1] == (
        0,
        Limb.SOUND,
        True,
        False,
        10,
    )
    assert then(table, replace_limb, "left-leg", "synthetic").parts["left-leg"].disabled_at == 15
    with pytest.raises(Refusal, match="grows a limb back"):
        replace_limb(table, "left-leg", "regrown")


def test_deaths_door_death_and_revival():
    table = then(seat(), lose, 45)
    assert (table.life, labels(table)) == (Life.DEATHS_DOOR, ["Death's Door"])
    assert then(table, heal, 16).life is Life.UP
    dead = then(table, lose, 1)
    assert dead.life is Life.DEAD
    assert CharacterInPlay(judged(health=6), dead.state).life is Life.DEAD
    with pytest.raises(Refusal, match="must be revived"):
        heal(dead, 5)
    back = then(dead, revive)
    assert (back.life, pools(back), back.state.owed) == (
        Life.UP,
        {"vitality": 30, "health": 1, "karma": 0},
        5,
    )


def test_structure_has_no_deaths_door_and_is_repaired():
    table = then(seat({"species": "android"}), lose, 20, "nonlethal")
    assert pools(then(table, rest.full_rest))["structure"] == 40
    assert pools(then(table, heal, 5, "structure"))["structure"] == 45
    assert then(table, lose, 40).life is Life.DESTROYED


@pytest.mark.parametrize(
    ("condition", "key", "value"),
    [
        ("blinded", "defense", 0),
        ("stunned", "defense", 0),
        ("flat-footed", "defense", 3),
        ("paralyzed", "defense", None),
        ("exhausted", "check.fortitude", 4),
        ("exhausted", "speed.walk", 15),
        ("entangled", "speed.walk", 0),
        ("deafened", "initiative", 4),
    ],
)
def test_conditions_change_stats_and_say_so(condition, key, value):
    table = then(seat(TROOPER), add_condition, condition)
    assert table.stat(key).value == value
    assert table.book.conditions[condition].name in table.stat(key).formula
    assert then(table, end_condition, 0).stat(key) == table.evaluation.stat(key)


def test_only_winded_stacks_and_durations_run_down():
    table = seat()
    for condition, rounds in (("winded", 1), ("winded", 2), ("shaken", 2), ("shaken", 1)):
        table = then(table, add_condition, condition, rounds)
    assert table.stat("skill.athletics").value == -6
    assert labels(then(table, next_round, dice())) == ["Winded, 1 round", "Shaken, 1 round"]


def test_bleeding_passes_armor_burning_does_not_and_healing_ends_bleeding():
    table = then(then(seat(TROOPER), add_condition, "bleeding"), add_condition, "burning")
    table = then(table, next_round, dice(bleeding=3, burning=6))
    assert pools(table)["health"] == 27
    assert labels(then(table, heal, 1)) == ["Burning"]
    with pytest.raises(Refusal, match="before resting"):
        rest.light_rest(table)


def test_four_light_rests_a_day_and_a_full_one():
    table = seat(TROOPER, vitality_lost=28, health_lost=10)
    assert rest.OUR_RATES in rest.light_rest(table).lines
    for _ in range(4):
        table = then(table, rest.light_rest)
    assert (pools(table)["vitality"], pools(table)["health"]) == (2 + 4 * 6, 20)
    with pytest.raises(Refusal, match="All 4"):
        rest.light_rest(table)
    table = then(table, rest.full_rest)
    assert (pools(table)["vitality"], pools(table)["health"], table.light_rests_left) == (30, 22, 4)


@pytest.mark.parametrize(
    ("held", "vitality", "health"),
    [([], 12, 11), (["fast-heal"], 14, 12), (["fast-heal"] * 2, 16, 13), (["regeneration"], 12, 19)],
)
def test_features_speed_recovery(held, vitality, health):
    table = seat({"features": features(*held)}, vitality_lost=20, health_lost=20)
    assert pools(then(table, rest.light_rest))["vitality"] == vitality
    assert pools(then(table, rest.full_rest))["health"] == health


def test_essence_returns_by_the_hour():
    table = seat(CASTER, essence_spent=7)
    assert [pools(then(table, rest.light_rest, how))["essence"] for how in ("nap", "lounging")] == [3, 6]


@pytest.mark.parametrize(
    ("species", "full"), [("alterian", True), ("fey", True), ("mondi", True), ("dwerg", False)]
)
def test_a_light_rest_is_a_full_one_for_the_sleepless(species, full):
    table = then(seat({"species": species}, vitality_lost=25), rest.light_rest)
    assert (table.state.vitality_lost == 0) is full


def test_fatigue_checks_grow_harder_and_cost_a_point_for_each_5_missed():
    table = seat()
    for face in (15, 16):
        table = then(table, rest.fatigue_check, "sprint", dice(check=face))
    outcome = rest.fatigue_check(table, "sprint", dice(check=7))
    assert (outcome.total, outcome.succeeded, outcome.state.vitality_lost) == (5, False, 2)
    assert rest.fatigue_attempt(then(table, rest.slow_down), "sprint").modifier == 0


def test_the_play_data_agrees_with_the_rest_of_the_book():
    book = core_rulebook()
    play = book.play
    assert len(book.conditions) == 35
    assert all(map(book.find, play.sleepless))
    assert {name for hurt in play.hurts.values() for name in (hurt.failed, hurt.severe)} <= set(
        book.conditions
    )
    printed = {
        pace: f"{book.skills[each.skill].name} {f'at {each.modifier}' if each.modifier else each.cr}"
        for pace, each in play.strains.items()
    }
    assert printed == {pace.id: pace.check for pace in book.paces.values() if pace.check}


def test_a_pace_that_a_feature_raises_is_slowed_too():
    table = then(seat({"features": features("runner")}), add_condition, "slowed")
    assert next(each.feet for each in table.paces if each.pace.id == "run") == 5 * 15


@pytest.mark.parametrize(("face", "verdict"), [(13, "You may go on."), (12, "You must slow down.")])
def test_a_failed_fatigue_check_rolls_willpower_at_the_same_cr(face, verdict):
    assert rest.fatigue_check(seat(), "sprint", dice(check=5, willpower=face)).lines[-1] == verdict
    assert "Willpower" not in str(rest.fatigue_check(seat(), "sprint", dice(check=15)).lines)


def test_one_pace_at_a_time_hinders_subtle_work_but_not_defense_or_fatigue():
    table = seat()
    keys = {switch.modifiers[0].add: switch.key for switch in table.switches if switch.kind == "pace"}
    assert sorted(keys) == [-8, -4, -2]
    table = then(then(table, set_switch, keys[-2], True), set_switch, keys[-4], True)
    assert (table.stat("skill.stealth").value, table.stat("defense").value) == (-4, 0)
    assert rest.fatigue_check(table, "run", dice(check=10)).total == 10


def test_a_payment_for_an_earlier_revival_does_not_cover_the_next():
    table = seat({"awards": [{"points": 1, "revival": 5}]}, dead=True)
    assert then(table, revive).owed == 5
