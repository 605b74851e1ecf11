"""Ruling A17, through the sheet's row, the odds, the duel and Play. A die counts -10, 2 to 19, or 30."""

from fractions import Fraction

import pytest

from tangent_builder.combat.fighter.fighter import Fighter, scenario_for, side
from tangent_builder.combat.odds.duel import duel
from tangent_builder.combat.odds.endings import Side
from tangent_builder.combat.odds.exact import odds
from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.scenario import Target
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.play import checks, strikes
from tangent_builder.play.character_in_play import CharacterInPlay
from tangent_builder.play.checks import Attempt
from tangent_builder.play.outcome import Refusal
from tangent_builder.play.state import SavedStance
from tangent_builder.rules import evaluate
from tangent_builder.rules.stats.effects.active import BOOST
from tangent_builder.rules.stats.effects.extras import power_results
from tests.combat.scenes import BOOK
from tests.play.seats import dice, pools, seat
from tests.support import fault, features


def caster(**invocations):
    """Attune +9, so save CR 19. Each Discipline skill is +9 at stage 2, and Essence is 3 + 6 + 24 = 33."""
    return seat(
        {
            "abilities": {"intellect": 3},
            "key_ability": "intellect",
            "features": features(*(("awakened", each) for each in ("energy", "mental", "entropy"))),
            "skills": {"bp": dict.fromkeys(("attune", "elemental", "projection", "sense", "chaos"), 6)},
            "invocations": {name.replace("_", "-"): rank for name, rank in invocations.items()},
        }
    )


def down_by_round(attacker, attack, health, target=None, rounds=2, **keys):
    mine = side(attacker.fighter, attack, Fighter("Dummy", (), 0, target or Target(), Wounds.fresh(health)))
    return duel(BOOK, mine, Side(mine.attack, 0, 0, 1), rounds, **keys).second_down


def test_casting_time_limits_the_actions():
    attacks = {each.name: each for each in evaluate(fault("slow-power")).attacks}
    assert "Dream Manipulation" not in attacks
    assert attacks["Storm"].save_crs == (21,)
    assert attacks["Bolt"].save_crs == (21, 16, 11)


def test_a_save_for_half_takes_the_place_of_the_strike_and_the_defense_score():
    attack = caster(burst=1).attack("invocation.burst")
    target = Target(defense=30, armor=2, saves={"reflex": 4})
    assert attack.damage_text == "3d6+9"
    made, failed = (resolve(BOOK, scenario_for(attack, target), dice(defense=n, weapon=12)) for n in (15, 14))
    assert (made.damage, failed.damage) == (21 // 2 - 2, 21 - 2)
    found = odds(BOOK, scenario_for(attack, target))
    assert (found.hit, found.halved, found.critical) == pytest.approx((14 / 20, 6 / 20, 0))
    # 3d6+9 has a mean of 19.5, and is odd half of the time.
    assert found.mean == pytest.approx(0.7 * 17.5 + 0.3 * (19 / 2 - 2))


@pytest.mark.parametrize(
    ("taken", "made", "failed"), [((), 10, 21), (["evasiveness"], 0, 21), (["improved-evasiveness"], 0, 10)]
)
def test_evasiveness(taken, made, failed):
    target = seat({"features": features(*((name, "reflex") for name in taken))}).target
    scenario = scenario_for(caster(burst=1).attack("invocation.burst"), target)
    assert [resolve(BOOK, scenario, dice(defense=n, weapon=12)).damage for n in (17, 16)] == [made, failed]


def test_kill_passes_armor_and_must_reach_its_own_cr():
    attack = CharacterInPlay(evaluate(fault("kill"))).attack("invocation.kill")
    scenario = scenario_for(attack, Target(armor=100))
    assert resolve(BOOK, scenario, dice(casting=18, defense=2, weapon=20)).damage == 22
    assert not resolve(BOOK, scenario, dice(casting=17)).hit
    assert odds(BOOK, scenario).hit == pytest.approx(3 / 20)
    assert attack.essence == 3


def test_a_save_against_kill_leaves_the_target_alive():
    table = caster(kill=10)  # +19 takes 10 against CR 25, for 12d6+9.
    attack, target = table.attack("invocation.kill"), Target(saves={"fortitude": 8})
    account = resolve(BOOK, scenario_for(attack, target), dice(defense=11, weapon=40))
    assert aftermath(account, dice(), Wounds.fresh(5)).wounds.health == 1
    # It saves on 11 and up against the first action, and on 6 and up against the second.
    alive = Fraction(10, 20) * Fraction(15, 20)
    assert down_by_round(table, attack, 5, target) == pytest.approx((1 - alive, 1 - alive**2))
    assert down_by_round(table, attack, 5, target, trials=4000)[0] == pytest.approx(1 - alive, abs=0.03)


def test_a_failed_save_brings_the_condition():
    scenario = scenario_for(caster(stun=1).attack("invocation.stun"), Target())
    [rider] = resolve(BOOK, scenario, dice(defense=16)).riders
    assert (rider.condition, rider.rounds) == ("stunned", 3)
    assert resolve(BOOK, scenario, dice(defense=17)).riders == []


@pytest.mark.parametrize(("surroundings", "needed", "essence"), [(None, 20, 2), (5, 20, 2), (25, 25, 3)])
def test_the_higher_cr_sets_the_check_and_the_essence(surroundings, needed, essence):
    table = caster(mind_probe=1)
    outcome = checks.roll(table, Attempt("power.invocation.mind-probe", surroundings), dice(check=10))
    assert outcome.title.startswith(f"Mind Probe 20, needing {needed}")
    assert pools(table.at(outcome.state))["essence"] == 33 - essence


def test_free_casting_is_an_attack_that_rolls_both_checks():
    table = caster()
    attack = table.attack("free.elemental")
    assert (attack.actions, attack.damage_text, attack.essence) == ((9, 4), "2d6+9", 1)
    assert odds(BOOK, scenario_for(attack, Target())).hit == pytest.approx((15 / 20) ** 2)
    outcome = strikes.attack(table, strikes.Shot(attack), dice(casting=1))
    assert outcome.title.endswith("miscast")
    after = pools(table.at(outcome.state))
    assert (after["essence"], after["vitality"]) == (32, 30 - 16 // 5)


def test_so_mote_it_be_counts_a_stage_higher():
    table = caster(burst=1)
    assert table.switched([BOOST]).attack("invocation.burst").damage_text == "4d6+9"
    outcome = checks.roll(table, Attempt("power.invocation.burst", so_mote_it_be=True), dice(check=10))
    assert "Radius: 35 ft" in outcome.lines


@pytest.mark.parametrize(
    ("power", "results"),
    [
        ("command", {"Save": "CR 21 Willpower negates", "Range": "500 ft", "Targets": "2"}),
        (
            "fear",
            {"Save": "CR 19 Willpower negates", "Brings": "shaken for 2 rounds", "Duration": "2 rounds"},
        ),
        ("lights", {"Lights": "2", "Radius": "40 ft", "Duration": "2 hours"}),
        ("memory_edit", {"Rewrites the last": "3 minutes"}),
    ],
)
def test_amounts_by_stage_and_rank(power, results):
    assert dict(power_results(BOOK, caster(**{power: 3}).powers[0])) == results


def test_taking_ten_needs_something_that_allows_it():
    sure = Attempt("check.reason", 14, take_ten=True)
    with pytest.raises(Refusal, match="take 10"):
        checks.roll(seat(), sure, dice())
    logical = seat({"features": features("logical")})
    assert checks.roll(logical, sure, dice(check=1)).total == 14
    assert checks.chance(logical, sure) == 1


def test_skill_mastery_is_for_focused_skills_of_rank_11():
    taken = features("skill-mastery", ("skill-focus", "stealth"), ("skill-focus", "bluff"))
    table = seat({"features": taken, "skills": {"bp": {"stealth": 11, "bluff": 10, "survival": 11}}})
    assert [table.stat(f"skill.{each}").take_ten for each in ("stealth", "bluff", "survival")] == [
        True,
        False,
        False,
    ]


def test_charging_a_power_adds_dice_and_takes_rounds():
    build = caster(kill=10).evaluation.character.model_dump(include={"key_ability", "skills", "invocations"})
    taken = features(("awakened", "mental"), "discipline-empower")
    table = seat(build | {"features": taken, "abilities": {"intellect": 3, "wisdom": 2}})
    charged = table.switched(
        ["feature.discipline-empower"], {"feature.discipline-empower": SavedStance(points=9)}
    )
    attack = charged.attack("invocation.kill")
    assert (attack.damage_text, attack.rounds) == ("14d6+9", 3)
    assert down_by_round(charged, attack, 5, Target(fails=("fortitude",)), 3) == pytest.approx((0, 0, 1))
