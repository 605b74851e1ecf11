import pytest

from tangent_builder.combat.advice.options import ranked_options
from tangent_builder.combat.fighter.fighter import scenario_for, side
from tangent_builder.combat.resolution.attack import resolve
from tangent_builder.combat.resolution.scenario import Situation, Target
from tangent_builder.combat.resolution.strike import Strike
from tangent_builder.combat.resolution.wounds import Wounds
from tangent_builder.dice.rolls import Rolls
from tangent_builder.rules import evaluate
from tangent_builder.rules.stats.attacks.listing import attacks
from tests.combat.scenes import BOOK, fighter, opponents, scene
from tests.play.seats import seat
from tests.support import CASES, case, features, judged


def armed(*items, on=(), **keys):
    skills = {"bp": {"melee": 6, "ballistic": 6, "heavy-weapons": 6, "defense": 2}}
    return fighter(judged(items=[{"id": item} for item in items], skills=skills, **keys), *on)


def way(who, name):
    return next(attack for attack in who.attacks if attack.name == name)


def bonus(attack, **situation):
    return Strike(BOOK, scenario_for(attack, Target(), Situation(**situation))).bonus.number


def takes(who, attack=(), **weapon):
    """What is left of a blow of 20 that it cannot dodge."""
    target = who.target.model_copy(update={"defense": None})
    scenario = scene(weapon=weapon, attack=attack).model_copy(update={"target": target})
    return resolve(BOOK, scenario, Rolls({"strike": 15, "weapon": 12})).damage


def test_the_calculator_agrees_with_the_sheet_for_every_attack():
    names = [
        path.name.removesuffix(".tangent.json") for path in (CASES / "characters").glob("*.tangent.json")
    ]
    readable = [name for name in names if "unreadable" not in name]
    mage = judged(
        size="large",
        features=features(("awakened", "entropy")),
        skills={"bp": {"attune": 6, "chaos": 2}},
        invocations={"chaotic-blast": 1, "cull": 1},
    )
    everyone = [*opponents(), fighter(mage), *(fighter(evaluate(case(name))) for name in readable)]
    assert any(attack.power for attack in fighter(mage).attacks)
    for attack in (attack for who in everyone for attack in who.attacks):
        strike = Strike(BOOK, scenario_for(attack, Target()))
        added = sum(term.amount for term in strike.precision("ordinary"))
        assert (
            strike.save.cr - 10 if strike.save else strike.bonus.number,
            str(strike.own_dice.plus(added)),
        ) == (
            attack.actions[0],
            attack.damage_text,
        )
        assert strike.critical_from == 20 - attack.critical_range


def test_armor_covers_its_own_parts_and_layers_add():
    who = armed("armored-vest", "reinforced-clothing")
    assert [takes(who, {"called": part}) for part in ("torso", "left-arm", "head")] == [5, 15, 20]
    assert takes(armed("armored-vest", "armored-vest")) == 0


def test_situational_dr_counts_against_the_type_that_it_names():
    who = armed(features=features(("energy-resistance", "fire")))
    assert (takes(who, type="fire"), takes(who, type="cold")) == (15, 20)
    assert takes(armed("inquisitors-mind-plate"), type="psychic") == 10
    # DR 10, of which a crash meets half and a fall none, and 10 more in a fall only.
    sturdy = armed(augmentations=[{"id": "fortified-skeleton"}])
    assert [takes(sturdy, type="concussive", source=source) for source in ("fall", "crash")] == [10, 15]


def test_a_parry_needs_a_weapon_and_a_shield_is_a_switch():
    who = armed("sword", "medium-shield")
    assert (who.target.defense, who.target.parry, armed().target.parry) == (2, 6, None)
    who = armed("sword", "medium-shield", on=["item.medium-shield"])
    assert (who.target.defense, who.target.parry, bonus(way(who, "Sword"))) == (4, 8, 6)


def test_a_replaced_limb_is_synthetic():
    who = armed(augmentations=[{"id": "synth-arm", "location": "left-arm"}])
    assert who.wounds == Wounds(30, 30, 30, synthetic=frozenset({"left-arm"}))


def test_sneak_dice_come_only_with_an_opening():
    sword = way(armed("sword", abilities={"intellect": 3}, features=features(*["sneak-attack"] * 2)), "Sword")
    openings = [Situation(), Situation(flanking=True), Situation(surprise=True)]
    found = [scenario_for(sword, Target(), each).attack.sneak_dice for each in openings]
    assert found == [None, "2d6+3", "2d6+3"]
    caught = scenario_for(sword, seat(conditions=[{"id": "flat-footed"}]).target)
    assert (caught.weapon.dice, caught.attack.sneak_dice) == ("2d6", "2d6+3")


def test_burst_attack_helps_bursts_once_and_says_nothing_on_a_sword():
    who = armed("sword", "light-machinegun", features=features("burst-attack"))
    gun, sword = way(who, "Light Machinegun"), way(who, "Sword")
    assert [bonus(gun, burst=rounds) for rounds in (1, 3, 10, 30)] == [6, 8, 6, 5]
    assert not (sword.situational or sword.strike.situational)


def test_a_modifier_counts_only_when_switched_on():
    off, on = (
        armed("medium-pistol", features=features("dead-aim"), on=on) for on in ([], ["feature.dead-aim"])
    )
    assert [bonus(way(who, "Medium Pistol")) for who in (off, on)] == [6, 8]


def test_anyone_can_kick_and_the_trained_have_it_listed():
    assert str(way(armed(), "Feet").dice) == "1d8"
    assert "Feet" in [attack.name for attack in attacks(judged(skills={"bp": {"unarmed": 1}}).profile)]


def test_size_scales_a_blast_radius():
    assert way(armed("plasma-cannon", size="huge"), "Plasma Cannon").weapon.blast == 50


def test_fists_have_vitality_to_get_through_in_a_duel():
    who, other = armed("sword"), armed("adaptive-matrix")
    sword, fists = (side(who, way(who, name), other) for name in ("Sword", "Fists"))
    assert (sword.actions, sword.to_fell, fists.actions, fists.to_fell) == (2, 30, 1, 60)
    assert sword.attack.target.field.adapted_to == "slashing"


def test_options_are_ranked_by_damage_per_round_and_name_their_price():
    gun = way(armed("light-machinegun"), "Light Machinegun")
    options = ranked_options(BOOK, gun, Target(), wounds=Wounds.fresh(24))
    by_label = {option.label: option for option in options}
    assert (options[0].label, options[-1].label) == ("Burst of 9", "Aim for 2 rounds")
    # 12 faces hit for 15, one of them doubles 2d8, and their margins land 60 more d8 in all.
    assert options[0].odds.mean == pytest.approx((12 * 15 + 9 + 60 * 4.5) / 20)
    assert by_label["Aim for 2 rounds"].cost == "3 rounds, 2 actions, 2 shots"
    assert by_label["Burst of 3"].cost == "2 actions, 6 shots"
    # +2 reaches 15 on 13 or more, and 2d8+6 is always a third of 24.
    assert by_label["Called shot: head"].disables == pytest.approx(0.4)
    assert by_label["Called shot: torso"].disables is None


def test_a_sword_can_charge_and_cannot_burst():
    options = {
        option.label: option for option in ranked_options(BOOK, way(armed("sword"), "Sword"), Target())
    }
    assert options["Charge at a run"].situation.charge.speed == 120
    assert not [label for label in options if label.startswith(("Burst", "Aim"))]
