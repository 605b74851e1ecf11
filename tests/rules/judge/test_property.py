"""Technology, Wealth, items and armor, worked by hand."""

import pytest

from tangent_builder.rules.stats.armor import active_field, layers
from tangent_builder.rules.stats.wealth import wealth_level
from tests.support import codes, features, judged

# Wealth: Soldier 1 + Militaristic 0 + Mercenary 0 + Space Age 2, before any skill.
POOR = {"origin": "militaristic", "faction": "mercenary", "occupation": "soldier"}
RICH = {"species": "mekan", "faction": "mekan", "features": features(*["benefit-wealth"] * 7)}


def items(*names, **more):
    return [{"id": name, **more} for name in names]


def picks(*skills):
    return {"technology": {"skills": skills}}


@pytest.mark.parametrize(
    ("faction", "bought", "level", "faults"),
    [("syndicate", 1, 4, []), ("syndicate", 2, 5, ["tech-level"]), ("mekan", 3, 6, ["out-of-range"])],
)
def test_further_tech_levels_cost_ten_each(faction, bought, level, faults):
    found = judged(faction=faction, extra_tech_levels=bought)
    assert (found.stat("tech_level").value, codes(found)) == (level, faults)
    assert found.ledger.costs["technology"] == 10 * bought


def test_tech_level_picks_raise_totals_and_not_ranks():
    found = judged(picks=picks("melee", "alertness"), skills={"bp": {"melee": 11}})
    assert [found.stat(key).value for key in ("skill.melee", "perception.default")] == [14, 3]
    assert codes(found) == []
    assert codes(judged(picks=picks("melee", "melee"))) == ["not-offered"]


def test_the_metal_age_keeps_two_picks_for_vocations():
    assert codes(judged(faction="vajar", picks=picks("melee", "bluff", "nature", "farmer", "tailor"))) == []
    found = judged(faction="vajar", picks=picks("melee", "bluff", "nature", "stealth"))
    assert (codes(found), found.stat("skill.nature").value, found.stat("skill.stealth").value) == (
        ["not-offered"],
        2,
        0,
    )


def test_the_stone_age_has_its_own_bonuses_and_bars_machine_skills():
    impaired = [{"id": "technologically-impaired", "bp": 10}]
    found = judged(faction="vajar", disadvantages=impaired, skills={"bp": {"piloting": 1}})
    assert (found.stat("skill.survival").value, codes(found)) == (2, ["tech-level"])


def test_the_printed_wealth_example():
    # Representative 6 + Spacer 1 + Alterian Enclave 3 + Space Age 2 + 1 for a living at rank 5.
    example = {"occupation": "representative", "origin": "spacer", "faction": "alterian-enclave"}
    assert judged(**example, skills={"bp": {"diplomacy": 5}}).stat("wealth").value == 13
    # Rank 6 is the second step, which lets two of the three related skills support it.
    ranks = {"diplomacy": 6, "bluff": 6, "insight": 6, "barter": 6}
    assert judged(**example, skills={"bp": ranks}).stat("wealth").value == 12 + 2 + 2
    assert judged(**example, skills={"bp": {"diplomacy": 6, "melee": 6}}).stat("wealth").value == 12 + 2 + 1


def test_pay_for_a_calling_is_listed_beside_wealth():
    wealth = judged(**POOR, skills={"bp": {"singing": 6}}).stat("wealth")
    assert (wealth.value, [(modifier.add, modifier.when) for modifier in wealth.situational]) == (
        5,
        [(2, "practised for pay")],
    )


def test_debt_is_the_lowest_band():
    found = judged(**POOR, disadvantages=[{"id": "poor", "bp": 6}])
    assert (found.stat("wealth").value, wealth_level(found.profile).id) == (-5, "indebted")


@pytest.mark.parametrize(
    ("owned", "ranks", "faults"),
    [
        (items("glow-rod", quantity=9), {}, []),
        (items("medium-rifle"), {}, ["wealth"]),
        (
            items("medium-rifle", "sword", "armored-vest", "medkit"),
            {"ballistic": 1, "melee": 1, "medicine": 1},
            [],
        ),
        (items("medium-rifle", "medium-pistol"), {"ballistic": 1}, ["wealth"]),
        (items("medium-rifle", quantity=2), {"ballistic": 1}, ["wealth"]),
        (items("heavy-rifle"), {"ballistic": 1}, ["wealth"]),
        (items("armored-vest", "helmet"), {}, ["wealth"]),
        (items("nanofiber-cloth-suit"), {}, ["tech-level"]),
        (items("personal-force-field-tl-4"), {}, ["tech-level", "wealth"]),
        (items("sword", upgrade="mono"), {"melee": 1}, []),
        (items("sword", upgrade="vibro"), {"melee": 1}, ["tech-level"]),
        (items("bow", upgrade="mono"), {"ranged": 1}, ["not-offered"]),
        (items("maul"), {"melee": 1}, ["prerequisite"]),
        (items("maul", equipped=False), {"melee": 1}, []),
        (items("riffle"), {}, ["unknown-id"]),
        ([{"name": "Locket", "custom": {"cr": 0}}], {}, ["gm-approval"]),
        ([{"custom": {"kind": "weapon", "skill": "guns"}}], {}, ["unknown-id"]),
    ],
)
def test_what_may_be_owned(owned, ranks, faults):
    assert codes(judged(**POOR, items=owned, skills={"bp": ranks})) == faults


def test_equipment_adds_to_what_wealth_covers():
    assert codes(judged(**POOR, items=items("backpack"))) == ["wealth"]
    milspec = [{"id": "milspec-gear", "from": "origin"}]
    assert codes(judged(**POOR, items=items("backpack"), traits=milspec)) == []


def test_layers_add_by_location_and_only_when_equipped():
    worn = items("armored-jacket", "infantry-plate") + items("helmet", equipped=False)
    found = judged(**RICH, items=worn)
    assert [found.stat(f"armor.{part}").value for part in ("head", "torso", "left-arm", "right-leg")] == [
        20,
        30,
        30,
        20,
    ]
    assert [(layer.kind, layer.dr) for layer in layers(found.profile, "torso")] == [
        ("outer", 15),
        ("inner", 10),
        ("body", 5),
    ]


@pytest.mark.parametrize(("strength", "stealth", "walk"), [(0, -2, 20), (3, -2, 20), (4, 0, 30)])
def test_heavy_and_layered_armor_burdens_the_weak(strength, stealth, walk):
    # The jacket is -1 mobility and the pants -5 ft; the lighter coat over both costs as much again.
    # Strength 2 would shrug off any one of them, but the sums take 4.
    worn = items("heavy-armored-jacket", "heavy-armored-pants", "armored-long-coat")
    found = judged(**RICH, items=worn, abilities={"strength": strength})
    assert (found.stat("skill.stealth").value, found.stat("speed.walk").value) == (stealth, walk)
    assert found.stat("defense").value == 0


def test_one_field_is_on_at_a_time():
    found = judged(**RICH, items=items("kinetic-barrier", "medium-force-field"))
    assert (codes(found), active_field(found.profile).item.id) == (["duplicate"], "medium-force-field")


def test_a_powered_frame_sets_strength_but_meets_no_prerequisite():
    keys = {**RICH, "features": RICH["features"] + features("blockade")}
    found = judged(**keys, items=items("utility-exoskeleton"))
    assert (found.stat("ability.strength").value, codes(found)) == (4, ["prerequisite"])


def test_custom_armor_protects():
    made = {"name": "Bark", "custom": {"kind": "armor", "dr": 7, "covers": ["head"]}}
    assert [judged(items=[made]).stat(f"armor.{part}").value for part in ("head", "torso")] == [7, 0]
