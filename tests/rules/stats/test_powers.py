import pytest

from tests.support import codes, features, judged

# An Alterian with Intellect 3 + 1, Agility 0 + 1 and Wisdom 2.
CASTER = {
    "species": "alterian",
    "picks": {"species": {"choices": {"awakened": "energy"}}},
    "abilities": {"intellect": 3, "wisdom": 2},
    "skills": {"bp": {"attune": 7, "elemental": 6, "force": 2}},
}


def caster(**keys):
    return judged(**(CASTER | keys))


def test_an_invocation_worked_by_hand():
    found = caster(invocations={"bolt": 3})
    [bolt] = found.powers
    assert (bolt.stage, bolt.check.value, bolt.aim.value, bolt.save_cr, bolt.damage) == (2, 13, 11, 21, "5d6")
    assert (found.ledger.costs["powers"], found.stat("essence").value, codes(found)) == (3, 7 + 7 + 8, [])


def test_the_die_per_rank_is_the_skills_own():
    found = caster(invocations={"force-missile": 2, "wind-gust-force": 2, "spark": 2})
    assert [power.damage for power in found.powers] == ["3d8", "1", "1d4+2d8"]


def test_only_the_awakened_have_essence():
    assert "essence" not in judged().stats


@pytest.mark.parametrize(
    ("known", "faults"),
    [
        ({"bolt": 10}, []),
        ({"bolt": 11}, ["rank-cap"]),
        ({"bolt": -1}, ["out-of-range"]),
        ({"wound": 1}, ["gm-approval", "prerequisite"]),
        ({"machine-spirit": 1}, ["prerequisite"]),
        ({"fireball": 1}, ["unknown-id"]),
    ],
)
def test_invocation_limits(known, faults):
    assert codes(caster(invocations=known)) == faults


def test_a_composite_rests_on_its_weaker_discipline():
    skills = {"bp": {"elemental": 6, "sense": 2}}
    found = caster(
        features=features(("awakened", "mental")), skills=skills, invocations={"machine-spirit": 1}
    )
    assert (codes(found), found.powers[0].check.value) == ([], 4 + 2 + 1)


def test_a_special_ability_starts_at_one_and_is_capped_like_a_skill():
    keys = {"abilities": {"charisma": 2}, "features": features(("special-ability", "Force Missile"))}
    found = judged(**keys, special_abilities={"force missile": 5})
    [power] = found.powers
    assert (power.rank, power.check.value, power.save_cr, power.damage) == (6, 8, 18, "2d8")
    assert (found.ledger.costs["powers"], codes(found)) == (5, ["gm-approval"])
    assert "rank-cap" in codes(judged(**keys, special_abilities={"Force Missile": 11}))
    assert codes(judged(special_abilities={"Blink": 1})) == ["prerequisite"]


def test_inborn_special_abilities_can_be_raised():
    varen = judged(species="varen", special_abilities={"Homing": 2})
    assert {power.name: power.rank for power in varen.powers} == {"Homing": 3, "Teleportation Portals": 1}


def test_a_specialization_adds_its_levels_and_raises_the_tier():
    taken = features(("skill-specialization", ["melee", "Swords"]), ("skill-focus", "melee"))
    keys = {"features": taken, "skills": {"bp": {"melee": 8}}}
    found = judged(**keys, specializations={"melee": {"swords": 4}})
    [swords] = found.specializations
    assert (found.stat("skill.melee").value, swords.rank, swords.total.value) == (8 + 3, 12, 12 + 4)
    assert (found.ledger.costs["skills"], codes(found)) == (12, [])
    assert codes(judged(**keys, specializations={"melee": {"Swords": 11}})) == ["rank-cap"]
    assert codes(judged(**keys, specializations={"melee": {"Axes": 1}})) == ["prerequisite"]
