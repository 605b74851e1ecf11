import pytest

from tangent_builder.combat.resolution.aftermath import aftermath
from tangent_builder.combat.resolution.guard import recharged
from tangent_builder.combat.resolution.scenario import ForceFieldState
from tangent_builder.combat.resolution.wounds import Life, Limb, Wounds
from tangent_builder.dice.rolls import Rolls
from tests.combat.scenes import BOOK, SWORD, said, told

SAVES = {"reason": 1, "fortitude": 2, "reflex": 3, "might": 4}


@pytest.mark.parametrize(
    ("damage", "harm", "vitality", "health", "life"),
    [
        (25, "nonlethal", 0, 25, Life.UP),
        (29, "lethal", 20, 1, Life.UP),
        (30, "lethal", 20, 0, Life.DEATHS_DOOR),
        (40, "lethal", 20, -10, Life.DEATHS_DOOR),
        (41, "lethal", 20, -11, Life.DEAD),
        (50, "nonlethal", 0, 0, Life.DEAD),
        (7, "shared", 16, 27, Life.UP),
        (45, "shared", 0, 5, Life.UP),
    ],
)
def test_pools_and_deaths_door(damage, harm, vitality, health, life):
    after = Wounds.fresh(30, 20).after(damage, harm)
    assert (after.vitality, after.health, after.life(BOOK)) == (vitality, health, life)


def test_structure_has_no_deaths_door():
    assert Wounds.fresh(60, 30, structure=True).after(60).life(BOOK) is Life.DESTROYED


@pytest.mark.parametrize(
    ("health", "taken", "state"),
    [
        (45, 15, Limb.DISABLED),
        (50, 16, Limb.SOUND),
        (50, 17, Limb.DISABLED),
        (50, 33, Limb.DISABLED),
        (50, 34, Limb.DESTROYED),
    ],
)
def test_limb_fractions_are_exact_and_summed_over_hits(health, taken, state):
    wounds = Wounds.fresh(health).after(1, "lethal", "left-arm").after(taken - 1, "lethal", "left-arm")
    assert (wounds.limb(BOOK, "left-arm"), wounds.limb(BOOK, "right-arm")) == (state, Limb.SOUND)


def test_a_synthetic_limb_takes_half_as_much_again():
    wounds = Wounds(30, 30, 30, synthetic=frozenset({"left-arm"}))
    states = [wounds.after(taken, "lethal", "left-arm").limb(BOOK, "left-arm") for taken in (14, 15, 29, 30)]
    assert states == [Limb.SOUND, Limb.DISABLED, Limb.DISABLED, Limb.DESTROYED]
    assert [wounds.to_disable(BOOK, part) for part in ("left-arm", "head", "torso")] == [15, 10, None]
    assert wounds.to_disable(BOOK, "head", nonlethal=True) == 40


@pytest.mark.parametrize(
    ("called", "die", "failure", "effect", "rounds"),
    [
        ("head", 19, None, "makes CR 20", 0),
        ("head", 16, "failed", "Stunned", 3),
        ("head", 9, "severe", "Unconscious", 10),
        ("torso", 17, "failed", "Winded (-2 on actions, cumulative)", 1),
        ("left-arm", 16, "failed", "Disarmed", 0),
        ("left-arm", 7, "severe", "Arm crippled", 0),
        ("left-leg", 7, "failed", "Hobbled (half speed)", 9),
    ],
)
def test_a_location_save_is_against_the_damage_of_20(called, die, failure, effect, rounds):
    after = aftermath(told(attack={"called": called}, target={"saves": SAVES}), Rolls({"save": die}))
    assert (after.failure, after.rounds) == (failure, rounds)
    assert effect in after.lines[0].text


def test_no_effect_follows_a_blow_that_armor_stops():
    assert not aftermath(told(attack={"called": "head"}, target={"armor": 20}), Rolls()).lines


@pytest.mark.parametrize(("die", "outcome"), [(18, "stays in use"), (17, "gives out")])
def test_fortitude_against_10_plus_the_damage_keeps_a_limb_going(die, outcome):
    account = told(attack={"called": "left-arm"}, target={"saves": SAVES | {"fortitude": 12}})
    after = aftermath(account, Rolls({"limb": die}, seed=0), Wounds.fresh(45))
    assert said(after)["Left arm disabled"].text.endswith(outcome)


def test_concussion_is_shared_only_if_resisted_and_strikes_no_part():
    account, fresh = told(weapon={"type": "concussive"}), Wounds.fresh(30, 30)
    assert aftermath(account, Rolls(), fresh, resisted=True).wounds == Wounds(30, 20, 20)
    assert aftermath(account, Rolls(), fresh).wounds == Wounds(30, 10, 30)


def test_a_starship_harms_what_is_near():
    account = told({"weapon": 400}, attacker={"size": "enormous", "bonus": 32})
    near = said(aftermath(account, Rolls()))["Proximity"]
    assert (near.value, "within 20 ft" in near.text) == (40, True)


def test_a_ram_hurts_the_rammer():
    account = told({"speed": 7}, weapon=SWORD, attack={"ram": {"stage": 2, "speed": 60}})
    assert said(aftermath(account, Rolls()))["Ram"].value == 13


def test_a_field_regains_its_dr_up_to_full():
    assert [recharged(ForceFieldState(dr=10, ap=50), ap) for ap in (0, 45)] == [10, 50]
